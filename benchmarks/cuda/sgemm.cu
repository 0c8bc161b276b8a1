// sm_80: a matrix product with tiles in shared memory and 8 by 8 sums in registers.
constexpr int TILE = 128, DEPTH = 8, MINE = 8;

extern "C" __global__ void __launch_bounds__(256) sgemm(const float *__restrict__ a, const float *__restrict__ b, float *c, int size) {
  __shared__ float left[DEPTH][TILE], right[DEPTH][TILE];
  int row = threadIdx.x / 16 * MINE, column = threadIdx.x % 16 * MINE;
  a += (blockIdx.y * TILE + threadIdx.x / 2) * size + threadIdx.x % 2 * 4;
  b += threadIdx.x / 32 * size + blockIdx.x * TILE + threadIdx.x % 32 * 4;
  float sums[MINE][MINE] = {};
  for (int k = 0; k < size; k += DEPTH) {
    float4 four = *reinterpret_cast<const float4 *>(a + k);
    float *to = &left[threadIdx.x % 2 * 4][threadIdx.x / 2];
    to[0] = four.x, to[TILE] = four.y, to[2 * TILE] = four.z, to[3 * TILE] = four.w;
    for (int i = 0; i < 4; i++) right[threadIdx.x / 32][threadIdx.x % 32 * 4 + i] = b[k * size + i];
    __syncthreads();
#pragma unroll
    for (int step = 0; step < DEPTH; step++)
      for (int i = 0; i < MINE; i++)
        for (int j = 0; j < MINE; j++) sums[i][j] += left[step][row + i] * right[step][column + j];
    __syncthreads();
  }
  for (int i = 0; i < MINE; i++)
    for (int j = 0; j < MINE; j++) c[(blockIdx.y * TILE + row + i) * size + blockIdx.x * TILE + column + j] = sums[i][j];
}
