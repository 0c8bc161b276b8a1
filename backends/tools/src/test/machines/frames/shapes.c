// Frames of many shapes. The reports must equal those of clang's code for the same machine.

#include <stdarg.h>
#include <stdint.h>

void report(unsigned long long);

#define KEEP __attribute__((noinline)) static
#define TIMES8(f, n) f(n##0) f(n##1) f(n##2) f(n##3) f(n##4) f(n##5) f(n##6) f(n##7)
#define TIMES24(f) TIMES8(f, 1) TIMES8(f, 2) TIMES8(f, 3)

// The stack of an ATmega2560 has less than 8 KiB.
enum { LARGE = sizeof(int) == 2 ? 700 : 70000 };

static volatile uint32_t source = 0x12345;
KEEP uint32_t next(void) { return source = source * 5 + 1; }

KEEP uint32_t fill(void *memory, unsigned count) {
  volatile unsigned char *bytes = memory;
  for (unsigned at = 0; at < count; at += 1 + at / 8) bytes[at] = at;
  return bytes[count > 5 ? 5 : 0];
}

#define LOAD(n) uint32_t v##n = source + n;
#define MIX(n) sum = (sum << 1 | sum >> 31) + v##n, v##n ^= sum;
#define CHURN(middle) TIMES24(LOAD) uint32_t sum = 0; \
  for (int round = 0; round < (int)(source & 1) + 2; round++) { TIMES24(MIX) middle; } \
  TIMES24(MIX)

KEEP uint32_t leaf(void) { CHURN() return sum; }

KEEP uint32_t large(uint32_t a, uint32_t b, uint32_t c, uint32_t d, uint32_t e, uint32_t f, uint32_t g,
                    uint32_t h, uint32_t i, uint32_t j) {
  char array[LARGE];
  CHURN(sum += fill(array, sizeof array))
  return sum + (a ^ b) + (c ^ d) + (e ^ f) + (g ^ h) + (i ^ j);
}

// Its outgoing arguments put every spill slot out of reach.
struct Block { uint32_t words[LARGE / 4 > 1100 ? 1100 : 40]; };
static struct Block block = {{1, 2, 3}};
__attribute__((noinline)) uint32_t take(struct Block copy) { return copy.words[source & 3]++; }
KEEP uint32_t passing(void) { CHURN(sum += take(block)) return sum; }

KEEP uint32_t variadic(int count, ...) {
  va_list list;
  va_start(list, count);
  uint32_t sum = 0;
  while (count--) sum = sum * 3 + va_arg(list, uint32_t) + next();
  va_end(list);
  return sum;
}

KEEP uint32_t growing(unsigned count) {
  uint32_t total = 0;
  for (unsigned round = 1; round < 4; round++) {
    char array[count * round];
    CHURN(sum += fill(array, sizeof array))
    total += sum + variadic(9, v10, v11, v12, v13, v14, v15, v16, v17, sum) + array[1];
  }
  return total;
}

KEEP uint32_t aligned(void) {
  _Alignas(64) char array[10];
  char *volatile address = array;
  return fill(address, sizeof array) + (sizeof(int) == 2 ? 0 : (uintptr_t)address % 64);
}

// A leaf that is too long for a short jump, where the long one may be a call.
#define STEP(n) source ^= source >> 3 ^ n * 0x10101u;
KEEP uint32_t far(void) {
  for (volatile int round = 0; round < 2; round++) { TIMES24(STEP) TIMES24(STEP) TIMES24(STEP) TIMES24(STEP) TIMES24(STEP) TIMES24(STEP) }
  return source;
}

int main(void) {
  report(leaf());
  report(large(source, source + 1, source + 2, source + 3, source + 4, source + 5, source + 6, source + 7, source + 8, source + 9));
  report(passing());
  report(growing(source % 8 + 20));
  report(aligned());
  report(far());
  return 0;
}
