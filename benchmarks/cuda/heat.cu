// sm_80: a stencil of thirteen points, with its arguments in a structure.
struct Grid { int width, height, depth; float weights[3]; };

extern "C" __global__ void heat(Grid grid, const float *__restrict__ from, float *__restrict__ to) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < 2 || y < 2 || x >= grid.width - 2 || y >= grid.height - 2) return;
  auto at = [&](int x, int y, int z) { return (z * grid.height + y) * grid.width + x; };
  for (int z = 2; z < grid.depth - 2; z++) {
    float sum = grid.weights[0] * from[at(x, y, z)];
    for (int d = 1; d <= 2; d++)
      sum += grid.weights[d] * (from[at(x - d, y, z)] + from[at(x + d, y, z)] + from[at(x, y - d, z)] +
                                from[at(x, y + d, z)] + from[at(x, y, z - d)] + from[at(x, y, z + d)]);
    to[at(x, y, z)] = sum;
  }
}
