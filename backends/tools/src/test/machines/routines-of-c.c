// Uses what the compiler calls in C's library. Each line that is reported is 1.

#include <stdatomic.h>
#include <stddef.h>

void report(unsigned long long value);
void *memcpy(void *, const void *, size_t), *memmove(void *, const void *, size_t), *memset(void *, int, size_t);
int memcmp(const void *, const void *, size_t);
size_t strlen(const char *);
int __clzsi2(int), __clzdi2(long long), __ctzdi2(long long), __ffssi2(int), __paritysi2(int), __popcountdi2(long long);
long long __bswapdi2(long long);

static volatile double two = 2, half = 0.5;
static volatile int three = 3;
static char text[] = "abcdefgh";
static _Atomic long long wide = 5;
static _Atomic unsigned char narrow = 0xF0;

int main(void) {
  report(memmove(text + 1, text, three) == text + 1 && memcmp(text, "aabcefgh", 9) == 0);
  report(memmove(text, text + 2, three) == text && memcmp(text, "bcecefgh", 9) == 0);
  report(memset(text, 0x1FF, three) == text && memcmp(text, "\1", 1) > 0 && memcmp("\1", text, 1) < 0);
  report(memcpy(text, "xy", three) == text && strlen(text) == 2 && memcmp(text, "z", 0) == 0);

  report(__clzsi2(0x100) == 23 && __clzdi2(1) == 63 && __ctzdi2(1LL << 40) == 40 && __popcountdi2(-2) == 63);
  report(__ffssi2(0) == 0 && __ffssi2(12) == 3 && __paritysi2(7) == 1 && __bswapdi2(0x0102) == 0x0201LL << 48);

  report(__builtin_sqrt(two) == 0x1.6a09e667f3bcdp0 && __builtin_sqrtf(half) == 0x1.6a09e6p-1f);
  report(__builtin_sqrt(0x1p-1074 * two * two) == 0x1p-536 && __builtin_isnan(__builtin_sqrt(-two)));
  report(__builtin_floor(-half) == -1 && __builtin_ceilf(half) == 1 && __builtin_round(two + half) == 3);
  report(__builtin_rint(two + half) == 2 && __builtin_fmod(7.5, two) == 1.5);
  report(__builtin_fma(1 + 0x1p-30 * two, 1 - 0x1p-29, -1) == -0x1p-58);
  report(__builtin_powi(two, -three) == 0.125 && __builtin_ldexp(half, three) == 4);
  report(__builtin_fabsf(__builtin_sinf(half) - 0.47942554f) < 1e-7f);
  int exponent;
  double whole;
  report(__builtin_frexp(two, &exponent) == 0.5 && exponent == 2);
  report(__builtin_modf(two + half, &whole) == 0.5 && whole == 2);

  long long expected = 6;
  report(!atomic_compare_exchange_strong(&wide, &expected, 9) && expected == 5 && wide == 5);
  report(atomic_compare_exchange_strong(&wide, &expected, 1LL << 40) && wide-- == 1LL << 40);
  report(atomic_exchange(&wide, 3) == (1LL << 40) - 1 && (wide = 4, wide == 4));
  report(atomic_fetch_add(&narrow, 0x11) == 0xF0 && atomic_fetch_xor(&narrow, 3) == 1 && narrow == 2);
  return 0;
}
