// Every shift, comparison and division at each width. Any compiler must give the same reports.
#include <stdint.h>

void report(unsigned long long value);

static uint64_t sum;
__attribute__((noinline)) static void add(uint64_t value) { sum = (sum << 5 | sum >> 59) + value; }

#define EIGHT(f, n) f(n) f(n + 1) f(n + 2) f(n + 3) f(n + 4) f(n + 5) f(n + 6) f(n + 7)
#define AMOUNTS8(f) EIGHT(f, 0)
#define AMOUNTS16(f) AMOUNTS8(f) EIGHT(f, 8)
#define AMOUNTS32(f) AMOUNTS16(f) EIGHT(f, 16) EIGHT(f, 24)
#define AMOUNTS64(f) AMOUNTS8(f) EIGHT(f, 29) EIGHT(f, 56)
#define SHIFTS(n) add((U)(a << (n))); add(a >> (n)); add((S)a >> (n));

#define WIDTH(bits)                                                                                  \
  __attribute__((noinline)) void test##bits(uint##bits##_t a, uint##bits##_t b) {                    \
    typedef uint##bits##_t U;                                                                        \
    typedef int##bits##_t S;                                                                         \
    AMOUNTS##bits(SHIFTS)                                                                            \
    SHIFTS(b % bits)                                                                                 \
    add((U)(a << b % bits | a >> (U)-b % bits));                                                     \
    add((U)(a + b)); add((U)(a - b)); add((U)(1u * a * b)); add((U)(a + (U)0x1234567880FF));         \
    add(a / (b | 1)); add(a % (b | 1)); add((S)((S)a / (S)(b | 2))); add((S)((S)a % (S)(b | 2)));    \
    add(a / 10); add((S)a / 7);                                                                      \
    add((a == b) | (a < b) << 1 | (a <= b) << 2 | ((S)a < (S)b) << 3 | ((S)a <= (S)b) << 4 |         \
        ((S)a < 0) << 5 | (a > 200) << 6 | ((S)a > -2) << 7 | (a == 0) << 8);                        \
  }
WIDTH(8)
WIDTH(16)
WIDTH(32)
WIDTH(64)

volatile uint64_t values[] = {0, 1, 0x7F00FF80807F7F7F, 0x8000000080008080, 0xFEDCBA9889ABCDEF};

int main(void) {
  for (int first = 0; first < 5; first++) {
    for (int second = 0; second < 5; second++) {
      uint64_t a = values[first], b = values[second];
      test8(a, b);
      test16(a, b);
      test32(a, b);
      test64(a, b);
    }
    report(sum);
  }
  return 0;
}
