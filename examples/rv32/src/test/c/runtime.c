// What a program needs to run under qemu-riscv32 with no C library. It prints what `report` is
// given, in hexadecimal, a number to a line.

typedef unsigned int u32;
typedef unsigned long long u64;

static long system_call(long number, long first, long second, long third) {
  register long a0 __asm__("a0") = first;
  register long a1 __asm__("a1") = second;
  register long a2 __asm__("a2") = third;
  register long a7 __asm__("a7") = number;
  __asm__ volatile("ecall" : "+r"(a0) : "r"(a1), "r"(a2), "r"(a7) : "memory");
  return a0;
}

void report(u64 value) {
  char text[17];
  for (int at = 15; at >= 0; at--, value >>= 4) text[at] = "0123456789abcdef"[value & 15];
  text[16] = '\n';
  system_call(64, 1, (long)text, sizeof text);
}

int main(void);
void _start(void) { system_call(93, main(), 0, 0); }

void *memcpy(void *to, const void *from, u32 count) {
  for (u32 at = 0; at < count; at++) ((volatile char *)to)[at] = ((const char *)from)[at];
  return to;
}

void *memset(void *to, int value, u32 count) {
  for (u32 at = 0; at < count; at++) ((volatile char *)to)[at] = value;
  return to;
}

#define ROUTINES(U, S, mode)                                                             \
  U __mul##mode##3(U a, U b) {                                                           \
    U product = 0;                                                                       \
    for (; b; a <<= 1, b >>= 1) product += b & 1 ? a : 0;                                \
    return product;                                                                      \
  }                                                                                      \
  static U divide##mode(U a, U b, int wantsRemainder) {                                  \
    U rest = 0;                                                                          \
    for (u32 step = 0; step < 8 * sizeof a; step++) {                                    \
      rest = rest << 1 | ((S)a < 0);                                                     \
      a <<= 1;                                                                           \
      if (rest >= b) rest -= b, a++;                                                     \
    }                                                                                    \
    return wantsRemainder ? rest : a;                                                    \
  }                                                                                      \
  U __udiv##mode##3(U a, U b) { return divide##mode(a, b, 0); }                          \
  U __umod##mode##3(U a, U b) { return divide##mode(a, b, 1); }                          \
  S __div##mode##3(S a, S b) {                                                           \
    U quotient = divide##mode(a < 0 ? -(U)a : a, b < 0 ? -(U)b : b, 0);                  \
    return (a ^ b) < 0 ? -quotient : quotient;                                           \
  }                                                                                      \
  S __mod##mode##3(S a, S b) {                                                           \
    U rest = divide##mode(a < 0 ? -(U)a : a, b < 0 ? -(U)b : b, 1);                      \
    return a < 0 ? -rest : rest;                                                         \
  }

ROUTINES(u32, int, si)
ROUTINES(u64, long long, di)
