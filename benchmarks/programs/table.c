// uthash-dev: a hash table of linked structures, filled, searched and sorted.
#include "inputs.h"
#include <uthash.h>

struct entry { uint32_t key, count; UT_hash_handle hh; };
static int by_count(struct entry *a, struct entry *b) { return a->count - b->count; }

int main(void) {
  static struct entry pool[600];
  struct entry *table = NULL, *spare = pool, *each;
  for (int i = 0; i < 4000; i++) {
    uint32_t key = next() % 600;
    HASH_FIND(hh, table, &key, sizeof key, each);
    if (!each) {
      (each = spare++)->key = key;
      HASH_ADD(hh, table, key, sizeof key, each);
    }
    each->count++;
  }
  HASH_SORT(table, by_count);
  for (each = table; each; each = each->hh.next) mix(each, 8);
  return report();
}
