// bin/jllc compiles program.ll for RV32, to learn which classes a C program needs. That file is
// made from this one, with:
//   clang --target=riscv32 -march=rv32im -O2 -ffreestanding -fno-ident -S -emit-llvm program.c
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

struct entry {
  struct entry *next;
  const char *name;
  int16_t kind;
  uint8_t flags : 3, depth : 5;
  union { int64_t whole; double real; float single; } value;
};

extern void report(const char *format, ...);
extern _Noreturn void fail(const char *reason);
extern int (*compare)(const struct entry *, const struct entry *);
static struct entry pool[32];
static unsigned used, misses;
const char *const kinds[] = {"whole", "real", "single"};

static uint32_t hash(const char *name) {
  uint32_t sum = 2166136261u;
  while (*name) sum = (sum ^ (uint8_t)*name++) * 16777619u;
  return sum << 7 | sum >> 25;
}

struct entry *add(const char *name, struct entry model) {
  if (used == 32) fail("the pool is full");
  struct entry *entry = &pool[used++];
  *entry = model;
  entry->name = name;
  entry->depth = hash(name) % 29;
  misses += entry->flags != 0;
  return entry;
}

void sort(struct entry *entries, size_t count) {
  for (size_t i = 1; i < count; i++) {
    struct entry moved = entries[i];
    size_t j = i;
    for (; j > 0 && compare(&moved, &entries[j - 1]) < 0; j--) entries[j] = entries[j - 1];
    entries[j] = moved;
  }
}

double evaluate(const struct entry *entry, int64_t a, uint64_t b, double x) {
  for (; entry; entry = entry->next) {
    switch (entry->kind) {
      case 0: a += entry->value.whole * a - (a >> (b & 63)); break;
      case 1: x = x < entry->value.real ? -x : x / entry->value.real + __builtin_fabs(x); break;
      case 2: x -= entry->value.single * (float)(int32_t)a; break;
      case 3: b = (b << entry->depth) / (uint64_t)x + (b >> entry->depth) % 10; break;
      case 4: a = a < (int64_t)b ? __builtin_clzll(b) : __builtin_popcount(a); break;
      case 5: b ^= __builtin_bswap32(b) + __builtin_ctz(a) + (int)x / 7; break;
      case 6: x = x != x || x >= 1e9 ? (double)b : (unsigned)x; break;
      case 90: report("%s %lld %g", kinds[entry->flags], a, x); break;
      default: return x;
    }
  }
  return x + a;
}

int format(char *out, int count, ...) {
  char digits[24] = {0};
  va_list rest;
  va_start(rest, count);
  int length = 0;
  for (int i = 0; i < count && length < 20; i++) {
    for (int n = __builtin_abs(va_arg(rest, int)); n; n /= 10) digits[length++] = '0' + n % 10;
  }
  va_end(rest);
  __builtin_memmove(out, digits, length);
  report(digits, length);
  return length;
}

void filter(int16_t *out, const int16_t *in, const int8_t *taps, int rows, int columns, int width,
            int low, int high, int shift) {
  for (int y = 0; y < rows; y++) {
    for (int x = 0; x < columns; x++) {
      int sum = 0;
      for (int k = 0; k < width; k++) sum += in[y * columns + x + k] * taps[k];
      sum >>= shift;
      out[y * columns + x] = sum < low ? low : sum > high ? high : sum;
    }
    report("row %d of %d", y, rows);
  }
}

// More values live across the calls than there are registers, and the last call is a jump.
void crowd(uint32_t *words, const char *name, double x) {
#define EACH(action) action(0) action(1) action(2) action(3) action(4) action(5) action(6) \
  action(7) action(8) action(9) action(10) action(11) action(12) action(13) action(14) action(15)
#define LOAD(n) uint32_t w##n = words[n];
#define STORE(n) words[n] += w##n;
  char buffer[4096];
  EACH(LOAD)
  for (int round = 8; round--;) {
    report(name, buffer, __builtin_floor(x));
    if (__builtin_memcmp(name, buffer, 4) == 0) break;
  }
  EACH(STORE)
}

int order(const struct entry *a, const struct entry *b) {
  if (a->kind != b->kind) return a->kind - b->kind;
  return a->next ? format(0, 1, b) : compare(b, a);
}
