// Gives each routine of the library edge values and seeded random ones, and reports a hash for each.

#include <float.h>
#include <stddef.h>
#include <stdint.h>

void report(unsigned long long value);

static uint32_t state = 1, hash;

static uint32_t next(void) {
  state ^= state << 13;
  state ^= state >> 17;
  state ^= state << 5;
  return state;
}

// Runs of equal bits make the ties, the cancellations and the long carries.
static void fill(unsigned char *bytes, int count) {
  uint32_t kind = next();
  for (int at = 0; at < count; at++) {
    uint32_t choice = next();
    bytes[at] = (choice & 7) < (kind & 7) ? (kind & 8 ? 0xFF : 0) : choice & 0x30 ? choice >> 8 : 1 << (choice >> 8 & 7);
  }
}

static void mix(const void *bytes, int count) {
  for (int at = 0; at < count; at++) hash = (hash << 5 | hash >> 27) + (hash >> 3) + ((const unsigned char *)bytes)[at];
}

#define MIX(type, value) do { type result = (value); mix(&result, sizeof result); } while (0)
#define EACH(...) do { for (int trial = 0; trial < TRIALS; trial++) { __VA_ARGS__; } report(hash); } while (0)

#define INTEGER(U)                                      \
  __attribute__((noinline)) static U any_##U(void) {    \
    U value;                                            \
    fill((unsigned char *)&value, sizeof value);        \
    value >>= next() % (8 * sizeof value);              \
    return next() & 1 ? -value : value;                 \
  }
INTEGER(uint8_t) INTEGER(uint16_t) INTEGER(uint32_t) INTEGER(uint64_t)

#define INTEGERS(S, U)                                                                     \
  EACH(U a = any_##U(), b = any_##U(); MIX(U, 1u * a * b));                                \
  EACH(U a = any_##U(), b = any_##U(); if (b) { MIX(U, a / b); MIX(U, a % b); });          \
  EACH(U a = any_##U(), b = any_##U(); if (b) MIX(U, a % b));                              \
  EACH(S a = any_##U(), b = any_##U(); if (b && b != -1) { MIX(S, a / b); MIX(S, a % b); }); \
  EACH(S a = any_##U(), b = any_##U(); if (b && b != -1) MIX(S, a / b));                   \
  EACH(U a = any_##U(); int n = next() % (8 * sizeof a); MIX(U, 1u * a << n); MIX(U, a >> n); MIX(S, (S)a >> n));

// Which NaN a result is, is left open.
#define MIX_FLOAT(F, value) do { F number = (value); if (number != number) hash++; else MIX(F, number); } while (0)

#define CONVERT(F, S, U, LIMIT)                                                            \
  EACH(U a = any_##U(); MIX_FLOAT(F, a); MIX_FLOAT(F, (S)a));                              \
  EACH(F a = any_##F(); if (a >= -LIMIT && a < LIMIT) MIX(S, a); if (a > -1 && a < 2 * LIMIT) MIX(U, a));

#define FLOATS(F, GREATEST, LEAST)                                                         \
  __attribute__((noinline)) static F any_##F(void) {                                       \
    static const F edges[] = {0, 1, 0.5, 1.5, GREATEST, LEAST, __builtin_inf(), __builtin_nan("")}; \
    F value;                                                                               \
    fill((unsigned char *)&value, sizeof value);                                           \
    uint32_t kind = next();                                                                \
    if ((kind & 7) == 0) value = edges[kind >> 8 & 7];                                     \
    else if ((kind & 7) < 4) value = (F)any_uint64_t() / (kind & 16 ? 3 : 4);              \
    return kind & 8 ? -value : value;                                                      \
  }                                                                                        \
  static void test_##F(void) {                                                             \
    EACH(F a = any_##F(), b = any_##F(); MIX_FLOAT(F, a + b); MIX_FLOAT(F, a - b); MIX_FLOAT(F, a + b - a)); \
    EACH(F a = any_##F(), b = any_##F(); MIX_FLOAT(F, a * b); MIX_FLOAT(F, a * LEAST));    \
    EACH(F a = any_##F(), b = any_##F(); MIX_FLOAT(F, a / b); MIX_FLOAT(F, LEAST / b));    \
    EACH(F a = any_##F(), b = any_##F();                                                   \
         MIX(char, (a < b) | (a <= b) << 1 | (a == b) << 2 | (a >= b) << 3 | (a > b) << 4 | (a != b) << 5 | \
                   __builtin_isunordered(a, b) << 6));                                     \
    CONVERT(F, int32_t, uint32_t, 0x1p31f)                                                 \
    CONVERT(F, int64_t, uint64_t, 0x1p63f)                                                 \
    EACH(F a = any_##F(); MIX_FLOAT(float, a); MIX_FLOAT(double, a); MIX_FLOAT(long double, a)); \
  }

typedef long double quad;
FLOATS(float, FLT_MAX, FLT_MIN)
FLOATS(double, DBL_MAX, DBL_MIN)
FLOATS(quad, LDBL_MAX, LDBL_MIN)

int main(void) {
  INTEGERS(int8_t, uint8_t)
  INTEGERS(int16_t, uint16_t)
  INTEGERS(int32_t, uint32_t)
  INTEGERS(int64_t, uint64_t)
  test_float();
  test_double();
  if (sizeof(quad) > sizeof(double)) test_quad();
  return 0;
}
