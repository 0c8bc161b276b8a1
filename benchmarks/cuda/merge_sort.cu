// sm_80: CUB's merge sort of structures, by a comparison of our own.
#include <cub/block/block_merge_sort.cuh>

struct Pair { int key, value; };

extern "C" __global__ void sort_pairs(Pair *pairs) {
  using Sort = cub::BlockMergeSort<Pair, 128, 6>;
  __shared__ Sort::TempStorage storage;
  pairs += (blockIdx.x * 128 + threadIdx.x) * 6;
  Pair mine[6];
  for (int i = 0; i < 6; i++) mine[i] = pairs[i];
  Sort(storage).Sort(mine, [](Pair a, Pair b) { return a.key != b.key ? a.key < b.key : a.value < b.value; });
  for (int i = 0; i < 6; i++) pairs[i] = mine[i];
}
