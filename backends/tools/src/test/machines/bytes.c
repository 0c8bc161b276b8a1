// For Pairs.td: arithmetic at each width, with few registers for many values.
#include <stdint.h>

#ifdef ROUTINES
// The machine passes arguments in its own way, so it cannot use libgcc's routines.
#define PRODUCT(mode, U)                                  \
  U __mul##mode##3(U a, U b) {                            \
    U sum = 0;                                            \
    for (; b; b >>= 1, a <<= 1) sum += b & 1 ? a : 0;     \
    return sum;                                           \
  }
#define QUOTIENT(mode, U, S)                                                       \
  U __udiv##mode##3(U a, U b) {                                                    \
    U rest = 0;                                                                    \
    for (uint8_t bit = 0; bit < 8 * sizeof a; bit++) {                             \
      uint8_t isOver = (S)rest < 0;                                                \
      rest = rest << 1 | ((S)a < 0);                                               \
      a <<= 1;                                                                     \
      if (isOver || rest >= b) rest -= b, a |= 1;                                  \
    }                                                                              \
    return a;                                                                      \
  }                                                                                \
  U __umod##mode##3(U a, U b) { return a - __udiv##mode##3(a, b) * b; }            \
  S __div##mode##3(S a, S b) {                                                     \
    U size = __udiv##mode##3(a < 0 ? -(U)a : a, b < 0 ? -(U)b : b);                \
    return (a ^ b) < 0 ? -size : size;                                             \
  }                                                                                \
  S __mod##mode##3(S a, S b) { return a - (U)__div##mode##3(a, b) * b; }
PRODUCT(hi, uint16_t) QUOTIENT(hi, uint16_t, int16_t)
PRODUCT(si, uint32_t) QUOTIENT(si, uint32_t, int32_t)
PRODUCT(di, uint64_t) QUOTIENT(di, uint64_t, int64_t)

// The chip's bytes 0x4A and 0x4B are free for any use.
#define INTERNAL __attribute__((address_space(2)))
#else
#define INTERNAL
#endif

#ifndef ONLY_ROUTINES
static uint32_t sum;
__attribute__((noinline)) static void add(uint32_t value) { sum = (sum << 5 | sum >> 27) + value; }

#define WIDTH(U, S, name)                                                                   \
  __attribute__((noinline)) void name(U a, U b) {                                           \
    uint8_t amount = b % (8 * sizeof a);                                                    \
    add((U)(a + b)); add((U)(a - b)); add((U)(1u * a * b)); add(a / (b | 1)); add((S)a % 7); \
    add((U)(a << amount)); add((S)a >> amount); add(a >> 7); add((S)a >> 3);                \
    add((U)(a << (8 * sizeof a - 2))); add(a >> (8 * sizeof a - 5) ^ a & b);                \
    add((a == b) | (a < b) << 1 | ((S)a <= (S)b) << 2 | ((S)a < 0) << 3 | (a > 100) << 4);  \
  }
WIDTH(uint8_t, int8_t, bytes)
WIDTH(uint16_t, int16_t, words)
WIDTH(uint32_t, int32_t, longs)
WIDTH(uint64_t, int64_t, quads)

// Three pointers, and one register that can hold a pointer.
__attribute__((noinline)) void mix(uint16_t *to, const uint16_t *first, const uint8_t *second, uint8_t count) {
  while (count--) *to++ = *first++ + second[count];
}

volatile uint64_t values[] = {0, 0x7F00FF80807F7F7F, 0xFEDCBA9889ABCDEF};

void random_kernel(uint64_t *checksum) {
  uint16_t far[50];
  for (uint8_t at = 0; at < 9; at++) {
    uint64_t a = values[at / 3], b = values[at % 3];
    bytes(a, b);
    words(a, b);
    longs(a, b);
    quads(a, b);
    far[at] = sum;
  }
  mix(far + 40, far, (uint8_t *)far, 9);
  *(volatile INTERNAL uint16_t *)0x4A = far[44];
  add(*(volatile uint8_t *)0x4B + *(volatile INTERNAL uint16_t *)0x4A);
  *checksum = sum;
}
#endif
