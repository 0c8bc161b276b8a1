// long double, C's math and long copies. Each result is reported, for comparison with clang's code.

#include <stdarg.h>

void report(unsigned long long value);

typedef long double Quad;
static volatile Quad quads[] = {0.0L, -0.0L, 1.0L / 3, -2.5L, 3.5L, 123456789012345678.75L, 1e-4940L,
                                __builtin_infl(), __builtin_nanl("")};
enum { QUADS = sizeof quads / sizeof *quads, FINITE = 7 };

static void quad(Quad value) {
  union { Quad value; unsigned long long words[2]; } bits = {value};
  report(value != value ? 1 : bits.words[0] ^ bits.words[1] * 31);
}
static void twice(double value) { quad(value); }
static void single(float value) { quad(value); }
#define SHOW(x) _Generic(x, float: single, double: twice, Quad: quad)(x)

__attribute__((noinline)) Quad sum(int count, ...) {
  va_list list;
  va_start(list, count);
  Quad total = 0;
  while (count--) total += va_arg(list, Quad);
  return total;
}

static void arithmetic(Quad x, Quad y) {
  quad(x + y), quad(x - y), quad(x * y), quad(x / y), quad(sum(3, x, y, 0.1L));
  quad(__builtin_copysignl(x, y)), quad(x < y ? x : y);
  report((x == y) | (x != y) << 1 | (x < y) << 2 | (x <= y) << 3 | (x > y) << 4 | (x >= y) << 5 |
         __builtin_isunordered(x, y) << 6 | __builtin_islessgreater(x, y) << 7 | !(x < y) << 8);
}

static void conversions(Quad x, int isFinite) {
  quad(-x), quad(__builtin_fabsl(x)), single(x), twice(x);
  report(__builtin_isinf(x) | __builtin_isnormal(x) << 1 | !!__builtin_signbit(x) << 2 |
         __builtin_issubnormal(x) << 3 | __builtin_iszero(x) << 4 | __builtin_isfinite(x) << 5);
  if (!isFinite) return;
  long long whole = x;
  report(whole), report((unsigned long long)__builtin_fabsl(x));
  quad(whole), quad((unsigned long long)whole), quad((int)whole), quad((unsigned)whole);
  quad((signed char)whole), quad((unsigned short)whole), quad((_Bool)whole);
  if (x < 100) report((int)x), report((short)x), report((unsigned)(x * x)), report((unsigned char)(x * x));
}

#define MATH(type, s)                                                                                  \
  static void math##s(type x, type y) {                                                                \
    int exponent;                                                                                      \
    type whole;                                                                                        \
    SHOW(__builtin_sin##s(x)), SHOW(__builtin_exp##s(x)), SHOW(__builtin_log2##s(y));                  \
    SHOW(__builtin_pow##s(y, x)), SHOW(__builtin_atan2##s(x, y)), SHOW(__builtin_fmod##s(x, y));       \
    SHOW(__builtin_floor##s(x)), SHOW(__builtin_ceil##s(x)), SHOW(__builtin_round##s(x));              \
    SHOW(__builtin_trunc##s(x)), SHOW(__builtin_rint##s(x)), SHOW(__builtin_sqrt##s(y));               \
    SHOW(__builtin_fma##s(x, y, y)), SHOW(__builtin_fmin##s(x, y)), SHOW(__builtin_fmax##s(x, y));     \
    SHOW(__builtin_ldexp##s(x, (int)y - 4)), SHOW(__builtin_powi##s(x, (int)y + 3));                   \
    SHOW(__builtin_frexp##s(x, &exponent)), report(exponent), report(__builtin_lround##s(x));          \
    SHOW(__builtin_modf##s(x, &whole)), SHOW(whole);                                                   \
  }
MATH(float, f)
MATH(double, )
MATH(Quad, l)

char bytes[100];

static void copies(volatile unsigned count) {
  for (unsigned at = 0; at < sizeof bytes; at++) ((volatile char *)bytes)[at] = at;
  __builtin_memcpy(bytes + 50, bytes + 1, 40);
  __builtin_memmove(bytes + 3, bytes, count);
  __builtin_memset(bytes + 70, -count, count);
  unsigned hash = 0;
  for (unsigned at = 0; at < sizeof bytes; at++) hash = hash * 33 + bytes[at];
  report(hash);
}

int main(void) {
  for (int i = 0; i < QUADS; i++) {
    conversions(quads[i], i < FINITE);
    for (int j = 0; j < QUADS; j++) arithmetic(quads[i], quads[j]);
  }
  for (int i = 2; i < 5; i++) mathf(quads[i], quads[4]), math(quads[i], quads[2]), mathl(quads[i], quads[4]);
  copies(17);
  return 0;
}
