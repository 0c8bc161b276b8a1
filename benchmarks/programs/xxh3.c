// libxxhash-dev: 64-bit arithmetic on a 32-bit machine.
#include "inputs.h"
#define XXH_INLINE_ALL
#include <xxhash.h>

int main(void) {
  unsigned char *data = picture(40);
  for (size_t size = 0; size < 4000; size += 1 + size / 16) {
    uint64_t hashes[] = {XXH32(data, size, size), XXH64(data, size, size), XXH3_64bits_withSeed(data, size, size)};
    mix(hashes, sizeof hashes);
  }
  return report();
}
