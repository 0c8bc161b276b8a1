// libstb-dev: growing arrays, and hash maps with open addressing, keyed by numbers and by strings.
#include "inputs.h"
#define STB_DS_IMPLEMENTATION
#include <stb/stb_ds.h>

int main(void) {
  struct { uint32_t key, value; } *numbers = NULL;
  struct { char *key; uint32_t value; } *words = NULL;
  uint32_t *found = NULL;
  sh_new_arena(words);
  for (uint32_t i = 0; i < 1200; i++) {
    uint32_t key = next() % 400;
    char word[] = {'k', 'e', 'y', 'a' + key % 20, 'a' + key / 20, 0};
    arrput(found, hmget(numbers, key) + shget(words, word));
    hmput(numbers, key, i);
    shput(words, word, i);
    if (i % 3 == 0) hmdel(numbers, key);
  }
  mix(found, arrlen(found) * sizeof *found);
  return report();
}
