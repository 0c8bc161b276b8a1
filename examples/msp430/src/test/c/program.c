// Prints nothing and needs no library, so it runs on the host and on the target alike. It brings the
// routines that the target calls.

#include <stdarg.h>
#include <stdint.h>

#ifdef __MSP430__
#define ARITHMETIC(U, S, mode)                                                \
  U __mul##mode##3(U a, U b) {                                                \
    U product = 0;                                                            \
    for (; b; a <<= 1, b >>= 1) product += b & 1 ? a : 0;                     \
    return product;                                                           \
  }                                                                           \
  U __udiv##mode##3(U a, U b) {                                               \
    U rest = 0;                                                               \
    for (unsigned step = 0; step < 8 * sizeof a; step++) {                    \
      rest = rest << 1 | ((S)a < 0);                                          \
      a <<= 1;                                                                \
      if (rest >= b) rest -= b, a++;                                          \
    }                                                                         \
    return a;                                                                 \
  }                                                                           \
  U __umod##mode##3(U a, U b) { return a - __udiv##mode##3(a, b) * b; }       \
  S __div##mode##3(S a, S b) {                                                \
    U quotient = __udiv##mode##3(a < 0 ? -(U)a : a, b < 0 ? -(U)b : b);       \
    return (a ^ b) < 0 ? -quotient : quotient;                                \
  }                                                                           \
  S __mod##mode##3(S a, S b) { return a - (U)__div##mode##3(a, b) * b; }
#define SHIFT(name, T, operator)                                              \
  T name(T a, int count) {                                                    \
    for (volatile int left = count; left; left--) a operator 1;               \
    return a;                                                                 \
  }
#define SHIFTS(U, S, mode) \
  SHIFT(__ashl##mode##3, U, <<=) SHIFT(__lshr##mode##3, U, >>=) SHIFT(__ashr##mode##3, S, >>=)
ARITHMETIC(uint16_t, int16_t, hi)
ARITHMETIC(uint32_t, int32_t, si)
ARITHMETIC(uint64_t, int64_t, di)
SHIFTS(uint32_t, int32_t, si)
SHIFTS(uint64_t, int64_t, di)
#endif

static uint64_t sum;
static void __attribute__((noinline)) note(int64_t value) { sum = (sum ^ value) * 0x100000001B3 + 1; }

static volatile int64_t edges[] = {0, 1, -1, 7, 0x7FFF, -0x8000LL, 0x80000000, -0x123456789ABC, INT64_MAX};

#define OPERATIONS(U, S, bits)                                                                  \
  static void operations##bits(U a, U b) {                                                      \
    unsigned count = b % bits;                                                                  \
    note((U)(a + b)); note((U)(a - b)); note((U)((uint64_t)a * b)); note((U)(a ^ ~b));          \
    note((U)((uint64_t)a << count)); note(a >> count); note((S)a >> count);                     \
    note((S)a >> (bits - 3)); note(a >> (bits / 2 + 1)); note((U)((uint64_t)a * 100));          \
    note((a < b) + 2 * (a <= b) + 4 * ((S)a > (S)b) + 8 * ((S)a >= 7) + 16 * (a == b));         \
    note((S)a < (S)b ? a : b);                                                                  \
    if (b != 0) note(a / b), note(a % b);                                                       \
    if (b != 0 && (S)b != -1) note((S)a / (S)b), note((S)a % (S)b);                             \
  }
OPERATIONS(uint8_t, int8_t, 8)
OPERATIONS(uint16_t, int16_t, 16)
OPERATIONS(uint32_t, int32_t, 32)
OPERATIONS(uint64_t, int64_t, 64)

struct record { int8_t small; int32_t large; int16_t list[5]; };

static struct record turn(struct record given, int16_t step) {
  for (int at = 0; at < 5; at++) given.list[at] += step * given.small;
  given.large = -given.large;
  return given;
}

static int32_t total(int count, ...) {
  va_list rest;
  va_start(rest, count);
  int32_t result = 0;
  while (count--) result = result * 3 + va_arg(rest, int32_t);
  va_end(rest);
  return result;
}

static int16_t ackermann(int16_t m, int16_t n) {
  return m == 0 ? n + 1 : ackermann(m - 1, n == 0 ? 1 : ackermann(m, n - 1));
}

static void sieve(int limit) {
  volatile char crossed[limit];
  for (int at = 0; at < limit; at++) crossed[at] = 0;
  for (int prime = 2; prime < limit; prime++) {
    if (!crossed[prime]) note(total(2, (int32_t)prime, (int32_t)limit));
    for (int at = 2 * prime; at < limit; at += prime) crossed[at] = 1;
  }
}

static struct record (*volatile turning)(struct record, int16_t) = turn;

uint64_t checksum(void) {
  for (int left = 0; left < 9; left++) {
    for (int right = 0; right < 9; right++) {
      operations8(edges[left], edges[right]);
      operations16(edges[left], edges[right]);
      operations32(edges[left], edges[right]);
      operations64(edges[left], edges[right]);
    }
  }
  struct record before = {-3, 100000, {1, 2, 3, 4, 5}};
  struct record after = turning(before, edges[3]);
  note(after.list[4] + before.list[4]);
  note(after.large);
  note(ackermann(2, edges[3]));
  sieve(edges[3] * 10);
  return sum;
}

#ifndef __MSP430__
int printf(const char *, ...);
int main(void) { printf("%llx", (unsigned long long)checksum()); }
#endif
