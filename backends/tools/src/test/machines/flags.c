// Carries, overflows and comparisons, on every pair of the values at which they change.

#include <stdint.h>

#define NOINLINE __attribute__((noinline))
#define COUNT(array) (sizeof array / sizeof *array)

static uint32_t sum;

static NOINLINE void mix(uint32_t value) { sum = (sum << 5 | sum >> 27) + value + 1; }

static NOINLINE void mix64(uint64_t value) {
  mix(value);
  mix(value >> 32);
}

static const volatile uint64_t edges[] = {
    0, 1, 2, 0x7F, 0x80, 0xFF, 0x100, 0x7FFF, 0x8000, 0xFFFF, 0x10000, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF,
    0x100000000, 0x1FFFFFFFF, 0xFFFF0000FFFF, 0x7FFFFFFF00000000, 0x7FFFFFFFFFFFFFFF, 0x8000000000000000,
    0x8000000000000001, 0xFFFFFFFF00000000, 0xFFFFFFFF80000000, 0xFFFFFFFFFFFFFFFE, 0xFFFFFFFFFFFFFFFF};

// One comparison has three users: a value, a select and a branch.
#define USES(test, a, b) \
  mix(test);             \
  mix64(test ? a : b);   \
  if (test) mix(__LINE__)
#define RELATIONS(a, b)                                                                        \
  USES((a == b), a ^ 2, b); USES((a != b), a, b ^ 2); USES((a < b), a, b); USES((a <= b), b, a); \
  USES((a > b), a ^ 1, b); USES((a >= b), a, b ^ 1)

#define INTEGERS(type, name)                                                       \
  static NOINLINE void relations_##name(type a, type b) { RELATIONS(a, b); }       \
  static NOINLINE void constants_##name(type a) {                                  \
    mix((a == 0) + 2 * (a > 0) + 4 * (a < 1) + 8 * (a >= (type)0x10000) +          \
        16 * (a > (type)0xFFFFFFFF) + 32 * (a <= (type)0x7FFFFFFFFFFFFFFE) +       \
        64 * (a < (type)-2) + 128 * (a > (type)0x8000000000000080));               \
    mix64((type)((uint64_t)a + 1)); mix64((type)((uint64_t)a - 1)); mix64((type)(-(uint64_t)a));           \
    mix64((type)(a + 0x100000000u)); mix64((type)(a + 0xFFFF00FF00000100u));       \
    mix64((type)(0x100000000u - a));                                               \
    mix64((type)((uint64_t)a << 1)); mix64((type)((uint64_t)a << 3));              \
    mix64(a >> 1); mix64(a >> 2); mix64(a >> (sizeof a * 8 - 1));                  \
    mix64(a >> (sizeof a * 4 + 1));                                                \
  }                                                                                \
  static NOINLINE int order_##name(type a, type b) { return a < b ? -1 : a > b; }  \
  static NOINLINE void ladder_##name(type a, type b) {                             \
    if (a == b) sum += 3; else if (a < b) sum ^= 5; else sum -= 7;                 \
    type difference = (uint64_t)a - b;                                             \
    if (difference == 0) sum++; else if (difference < 0) sum ^= 9;                 \
    type total = (uint64_t)a + b;                                                  \
    if (total > 0) sum += total;                                                   \
    if ((a & b) <= 0) sum += 11;                                                   \
    if (a & 0x80) sum += 13;                                                       \
  }                                                                                \
  static NOINLINE void name(type a, type b) {                                      \
    relations_##name(a, b);                                                        \
    constants_##name(a);                                                           \
    ladder_##name(a, b);                                                           \
    mix(order_##name(a, b));                                                       \
    type result;                                                                   \
    mix(__builtin_add_overflow(a, b, &result));                                    \
    mix64(result);                                                                 \
    if (__builtin_sub_overflow(a, b, &result)) mix(1);                             \
    mix64(result);                                                                 \
  }
INTEGERS(int16_t, s16)
INTEGERS(uint16_t, u16)
INTEGERS(int32_t, s32)
INTEGERS(uint32_t, u32)
INTEGERS(int64_t, s64)
INTEGERS(uint64_t, u64)

// So many words are live that spill code lands inside the chains.
static NOINLINE void crowded(uint64_t a, uint64_t b) {
#ifndef NO_128_BITS
  typedef unsigned _BitInt(128) Wide;
  Wide x = (Wide)a << 64 | b, y = (Wide)b << 64 | (a ^ 1);
  Wide total = x + y, difference = x - y, next = x + 1;
  mix((x < y) + 2 * ((_BitInt(128))total >= (_BitInt(128))difference));
  Wide chosen = next > difference ? total >> 1 : difference << 1;
  mix64(chosen);
  mix64(chosen >> 64);
  mix64((total ^ next) >> 64);
#endif
}

static NOINLINE uint32_t count_down(uint32_t steps, uint32_t value) {
#pragma clang loop unroll(disable)
  do value = (value ^ value >> 3) + 7; while (--steps);
  return value;
}

#ifndef NO_FLOATS
static NOINLINE void floats(double a, double b) {
#define FLOAT_USES(test) mix(test); mix((test) ? sum : 5); if (test) mix(__LINE__); if (!(test)) sum++
  FLOAT_USES(a == b); FLOAT_USES(a < b); FLOAT_USES(a <= b); FLOAT_USES(a > b); FLOAT_USES(a >= b);
  FLOAT_USES(__builtin_isunordered(a, b)); FLOAT_USES(__builtin_islessgreater(a, b));
  sum += a < b ? 1 : a > b ? 2 : a == b ? 3 : 4;
}
#endif

uint64_t checksum(void) {
  for (unsigned i = 0; i < COUNT(edges); i++) {
    mix(count_down(i + 1, sum));
    for (unsigned j = 0; j < COUNT(edges); j++) {
      uint64_t a = edges[i], b = edges[j];
      s16(a, b), u16(a, b), s32(a, b), u32(a, b), s64(a, b), u64(a, b);
      crowded(a, b);
#ifndef NO_FLOATS
      static const volatile double numbers[] = {0.0, -0.0, 1, -1, __builtin_inf(), __builtin_nan("")};
      if (i < COUNT(numbers) && j < COUNT(numbers)) floats(numbers[i], numbers[j]);
#endif
    }
  }
  return sum;
}
