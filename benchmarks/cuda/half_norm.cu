// sm_80: a warp normalizes a row of pairs of halves, and rounds the row through bfloats.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

struct alignas(16) Eight { half2 pairs[4]; };

extern "C" __global__ void normalize(const Eight *input, const Eight *weights, float2 *output, int eights) {
  int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32, lane = threadIdx.x % 32;
  float squares = 0;
  for (int i = lane; i < eights; i += 32) {
    Eight eight = input[row * eights + i];
    for (half2 pair : eight.pairs) {
      float2 wide = __half22float2(pair);
      squares += wide.x * wide.x + wide.y * wide.y;
    }
  }
  for (int distance = 16; distance; distance /= 2) squares += __shfl_xor_sync(~0u, squares, distance);
  half2 scale = __float2half2_rn(rsqrtf(squares / (eights * 8)));
  for (int i = lane; i < eights; i += 32) {
    Eight eight = input[row * eights + i], weight = weights[i];
    for (int j = 0; j < 4; j++) {
      float2 wide = __half22float2(eight.pairs[j] * scale * weight.pairs[j]);
      output[(row * eights + i) * 4 + j] = __bfloat1622float2(__float22bfloat162_rn(wide));
    }
  }
}
