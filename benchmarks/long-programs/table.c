// uthash-dev: a hash table of linked structures, filled, searched and sorted.
#include "inputs.h"
#include <uthash.h>

struct entry { uint32_t key, count; UT_hash_handle hh; };
static int by_count(struct entry *a, struct entry *b) { return a->count - b->count; }

static int once(void) {
  static struct entry pool[3000];
  struct entry *table = NULL, *spare = pool, *each;
  for (int i = 0; i < 20000; i++) {
    uint32_t key = next() % 3000;
    HASH_FIND(hh, table, &key, sizeof key, each);
    if (!each) {
      (each = spare++)->key = key;
      HASH_ADD(hh, table, key, sizeof key, each);
    }
    each->count++;
  }
  HASH_SORT(table, by_count);
  for (each = table; each; each = each->hh.next) mix(each, 8);
  HASH_CLEAR(hh, table);
  return 0;
}

int main(void) {
  for (int round = 0; round < 800; round++)
    if (once()) return 1;
  return report();
}
