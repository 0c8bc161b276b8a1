// Arithmetic, comparisons, conversions and calls with floats of both widths.

#include <stdarg.h>
#include <stdint.h>

static uint64_t sum;
static void __attribute__((noinline)) note(uint64_t value) { sum = (sum ^ value) * 33 + (sum >> 40); }
static void notefloat(float value) { note(value != value ? 1 : __builtin_bit_cast(uint32_t, value)); }
static void notedouble(double value) { note(value != value ? 1 : __builtin_bit_cast(uint64_t, value)); }

static volatile double edges[] = {0, -0.0, 1.5, -7.25, 3e9, 1e19, 1e-40, __builtin_inf(), __builtin_nan("")};
static volatile int64_t wholes[] = {0, -1, 7, 0x80000000, 0x1000001000000001, INT64_MIN, INT64_MAX, 255, -32768};

#define OPERATIONS(T)                                                                          \
  static T __attribute__((noinline)) operations##T(T a, int64_t whole, T b) {                  \
    note##T(a + b); note##T(a - 0.1f); note##T(a * b); note##T(a / b); note##T(-a);            \
    note((a < b) + 2 * (a <= b) + 4 * (a > b) + 8 * (a >= b) + 16 * (a == b) + 32 * (a != b)); \
    note(__builtin_isunordered(a, b) + 2 * __builtin_islessgreater(a, b));                     \
    if (!(a >= b)) note(3);                                                                    \
    if (a > -2e9 && a < 2e9) note((int32_t)a);                                                 \
    if (a >= 0 && a < 4e9) note((uint32_t)a);                                                  \
    if (a > -9e18 && a < 9e18) note((int64_t)a);                                               \
    if (a >= 0 && a < 1.8e19) note((uint64_t)a);                                               \
    note##T(whole); note##T((uint64_t)whole); note##T((int32_t)whole);                         \
    note##T((uint32_t)whole); note##T((int8_t)whole);                                          \
    return a < b ? __builtin_elementwise_abs(a) : b;                                           \
  }
OPERATIONS(float)
OPERATIONS(double)

static double total(int count, ...) {
  va_list rest;
  va_start(rest, count);
  double result = 0;
  while (count--) result = result / 2 - va_arg(rest, double);
  va_end(rest);
  return result;
}

uint64_t checksum(void) {
  for (int left = 0; left < 9; left++) {
    for (int right = 0; right < 9; right++) {
      notedouble(operationsfloat(edges[left], wholes[right], edges[right]));
      notefloat(operationsdouble(edges[left], wholes[right], edges[right]));
    }
  }
  notedouble(total(9, edges[2], 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, edges[3]));
  return sum;
}
