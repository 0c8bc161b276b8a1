// sm_80: a softmax of each row, with CUB's reductions and libdevice's expf.
#include <cub/block/block_reduce.cuh>

extern "C" __global__ void softmax(const float *input, float *output, int width) {
  using Reduce = cub::BlockReduce<float, 256>;
  __shared__ Reduce::TempStorage storage;
  __shared__ float shared;
  input += size_t(blockIdx.x) * width, output += size_t(blockIdx.x) * width;
  float most = -INFINITY, sum = 0;
  for (int i = threadIdx.x; i < width; i += 256) most = fmaxf(most, input[i]);
  most = Reduce(storage).Reduce(most, cuda::maximum<>());
  if (threadIdx.x == 0) shared = most;
  __syncthreads();
  most = shared;
  for (int i = threadIdx.x; i < width; i += 256) sum += expf(input[i] - most);
  __syncthreads();
  sum = Reduce(storage).Sum(sum);
  if (threadIdx.x == 0) shared = sum;
  __syncthreads();
  for (int i = threadIdx.x; i < width; i += 256) output[i] = expf(input[i] - most) / shared;
}
