// Prints what the C library gives in long double, for each pair of numbers in a file.
// The output's first line names the functions. Those that C lacks are defined as OpenCL defines them.
#define _GNU_SOURCE
#include <limits.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

typedef long double real;

static int is_odd(real n) { return fabsl(fmodl(n, 2)) == 1; }

static real sin_pi(real x) {
  real n = rintl(x), sine = sinl((x - n) * M_PIl);
  return sine == 0 ? copysignl(0, x) : is_odd(n) ? -sine : sine;
}

static real cos_pi(real x) {
  real cosine = sin_pi(0.5L - fabsl(remainderl(x, 2)));
  return cosine == 0 ? 0 : cosine;
}

static real root(real x, real n) {
  if (n == 0 || (x < 0 && !is_odd(n))) return NAN;
  real magnitude = powl(fabsl(x), 1 / n);
  return is_odd(n) ? copysignl(magnitude, x) : magnitude;
}

// C's remquo promises only three bits of the quotient, and OpenCL's seven.
static real quotient(real x, real y) {
  if (!isfinite(x) || !isfinite(y) || y == 0) return 0;
  real low = fmodl(x, 128 * y);
  return fmodl(rintl((low - remainderl(low, y)) / y), 128);
}

static real gamma_sign(real x) {
  int sign;
  lgammal_r(x, &sign);
  return x <= 0 && x == floorl(x) ? 0 : sign;
}

#define FUNCTIONS                                                                               \
  F(acosh, acoshl(x)) F(asinh, asinhl(x)) F(atanh, atanhl(x))                                   \
  F(acospi, acosl(x) / M_PIl) F(asinpi, asinl(x) / M_PIl) F(atanpi, atanl(x) / M_PIl)           \
  F(atan2pi, atan2l(x, y) / M_PIl)                                                              \
  F(sinpi, sin_pi(x)) F(cospi, cos_pi(x)) F(tanpi, sin_pi(x) / cos_pi(x))                       \
  F(erf, erfl(x)) F(erfc, erfcl(x))                                                             \
  F(tgamma, tgammal(x)) F(lgamma, lgammal(x)) F(gamma_sign, gamma_sign(x))                      \
  F(logb, logbl(x)) F(ilogb, x == 0 ? INT_MIN : isnan(x) ? INT_MAX : ilogbl(x))                 \
  F(remainder, remainderl(x, y)) F(quotient, quotient(x, y)) F(rootn, root(x, y))               \
  F(maxmag, fmaxmagl(x, y)) F(minmag, fminmagl(x, y))

int main(int count, char **arguments) {
  FILE *in = fopen(arguments[1], "r");
#define F(name, value) printf(#name " ");
  FUNCTIONS
#undef F
  for (double first, second; fscanf(in, "%la %la", &first, &second) == 2;) {
    real x = first, y = second;
    printf("\n");
#define F(name, value)                            \
  {                                               \
    double result = (value);                      \
    uint64_t bits;                                \
    memcpy(&bits, &result, sizeof bits);          \
    printf("%llx ", (unsigned long long) bits);   \
  }
    FUNCTIONS
  }
}
