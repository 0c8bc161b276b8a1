// Every shape of call that the System V ABI has. This file is compiled twice, for the callers and
// for the callees, so that each side can come from another compiler.

#include <stdarg.h>

typedef unsigned long long u64;
struct small { char a; short b; };
struct large { int words[9]; char last; };
union bits { double number; u64 whole; struct { unsigned sign : 1, exponent : 11; }; };

void report(u64 value);

u64 narrow(signed char a, unsigned short b, int c, int d, int e, int f, int g, int h, char late, short last);
u64 pairs(int odd, u64 a, int b, int c, int d, u64 onStack, int afterIt);
double floats(float a, double b, int i, double c, double d, double e, double f, double g, double h, float late,
              double last);
struct small structs(struct small a, struct large b, int c);
u64 variadic(const char *kinds, ...);
u64 lateVariadic(int a, int b, int c, int d, int e, int f, int g, double x, u64 onStack, const char *kinds, ...);
u64 handOver(u64 (*next)(const char *, va_list), const char *kinds, ...);
u64 readList(const char *kinds, va_list list);
u64 growing(int count, u64 (*next)(const char *, ...));
u64 bigFrame(int index, u64 (*next)(const char *, ...));
double pressure(double (*next)(double), const volatile double *p);
u64 conversions(double x, float y, int i, unsigned u, long long l);
u64 comparisons(double x, double y);
u64 fields(union bits *number, const void *unaligned);
u64 atomics(unsigned char *bytes);

static inline u64 mix(u64 sum, u64 next) { return (sum ^ next) * 0x100000001B3 + 1; }
static inline u64 bitsOf(double value) { return (union bits){value}.whole; }

static u64 walk(const char *kinds, va_list list) {
  u64 sum = 0;
  for (; *kinds; kinds++) {
    sum = mix(sum, *kinds == 'i'   ? va_arg(list, int)
                   : *kinds == 'l' ? va_arg(list, u64)
                   : *kinds == 'd' ? bitsOf(va_arg(list, double))
                                   : va_arg(list, struct small).b);
  }
  return sum;
}

#ifdef CALLEES

u64 narrow(signed char a, unsigned short b, int c, int d, int e, int f, int g, int h, char late, short last) {
  return mix(mix(mix(mix(a, b), c + d * e + f * g - h), late), last);
}
u64 pairs(int odd, u64 a, int b, int c, int d, u64 onStack, int afterIt) {
  return mix(mix(mix(mix(odd, a), b * c - d), onStack), afterIt);
}
double floats(float a, double b, int i, double c, double d, double e, double f, double g, double h, float late,
              double last) {
  return (a / b - i) * c + d / e - f * g + h * late - last;
}
struct small structs(struct small a, struct large b, int c) {
  ((volatile struct large *)&b)->words[8] += a.a;
  return (struct small){b.last + c, b.words[8] * a.b};
}
u64 variadic(const char *kinds, ...) {
  va_list list, copy;
  va_start(list, kinds);
  va_copy(copy, list);
  return walk(kinds, list) + 3 * walk(kinds, copy);
}
u64 lateVariadic(int a, int b, int c, int d, int e, int f, int g, double x, u64 onStack, const char *kinds, ...) {
  va_list list;
  va_start(list, kinds);
  return mix(mix(walk(kinds, list), onStack), g + x);
}
u64 handOver(u64 (*next)(const char *, va_list), const char *kinds, ...) {
  va_list list;
  va_start(list, kinds);
  return next(kinds, list);
}
u64 readList(const char *kinds, va_list list) { return walk(kinds, list); }
u64 growing(int count, u64 (*next)(const char *, ...)) {
  volatile int words[count];
  for (int at = 0; at < count; at++) words[at] = at * at;
  return mix(next("iiiiiiiiid", 1, 2, 3, 4, 5, 6, 7, 8, words[2], 0.5), words[count - 1] + words[0]);
}
u64 bigFrame(int index, u64 (*next)(const char *, ...)) {
  volatile int words[20000];
  words[index] = 7;
  words[19999] = 9;
  return mix(next("i", words[index]), words[19999]);
}
double pressure(double (*next)(double), const volatile double *p) {
#define EACH(f) f(a) f(b) f(c) f(d) f(e) f(g) f(h) f(i) f(j) f(k) f(l) f(m) f(n) f(o) f(q) f(r) f(s) f(t) f(u) f(v)
#define READ(x) double x = *p + count++;
#define USE(x) sum = next(sum) * 0.75 + x;
  double sum = 0;
  int count = 0;
  EACH(READ) EACH(USE)
  return sum;
}
u64 conversions(double x, float y, int i, unsigned u, long long l) {
  u64 sum = mix(mix(mix(mix((int)-x / 2, (unsigned)x), (int)y), (unsigned)-y), (long long)(x * y));
  sum = mix(mix(mix(mix(sum, bitsOf(i)), bitsOf(u)), bitsOf(l)), bitsOf((u64)l));
  return mix(mix(mix(mix(sum, bitsOf((float)i)), bitsOf((float)u)), bitsOf((float)l)), bitsOf((float)x));
}
u64 comparisons(double x, double y) {
  return (x < y) | (x <= y) << 1 | (x > y) << 2 | (x >= y) << 3 | (x == y) << 4 | (x != y) << 5 |
         __builtin_isunordered(x, y) << 6 | __builtin_islessgreater(x, y) << 7;
}
u64 fields(union bits *number, const void *unaligned) {
  unsigned word;
  __builtin_memcpy(&word, unaligned, sizeof word);
  number->exponent += 3;
  return mix(mix(mix(number->whole, number->sign), word), __builtin_bswap32(word));
}
u64 atomics(unsigned char *bytes) {
  unsigned char expected = 4;
  u64 sum = __atomic_fetch_add(bytes + 1, 0xFF, __ATOMIC_SEQ_CST);
  sum = mix(sum, __atomic_compare_exchange_n(bytes + 3, &expected, 9, 0, __ATOMIC_ACQUIRE, __ATOMIC_ACQUIRE));
  sum = mix(sum, __atomic_fetch_xor((unsigned short *)bytes, 0x1020, __ATOMIC_RELAXED));
  return mix(sum, __atomic_exchange_n((unsigned *)bytes, 0, __ATOMIC_RELEASE));
}

#else

static double halved(double x) { return x / 2; }

#define MANY "ildsldddddddiild", 1, 2ULL << 40, 0.5, small, 3ULL << 33, 1., 2., 3., 4., 5., 6., 7., -4, 5, 6ULL, 8.25

int main(void) {
  struct small small = {3, -400};
  struct large large = {{1, [8] = 77}, 'z'};
  report(narrow(-1, 65535, 3, 4, 5, 6, 7, 8, 'q', -2));
  report(pairs(1, 0x1122334455667788, 2, 3, 4, 0x99AABBCCDDEEFF00, 5));
  report(bitsOf(floats(1.5f, 2.25, 3, 4.5, 5.5, 6.5, 7.5, 8.5, 9.5, 10.25f, 11.125)));
  struct small result = structs(small, large, 5);
  report(mix(mix(result.a, result.b), large.words[8]));
  report(variadic("il", -7, 0x123456789));
  report(variadic(MANY));
  report(lateVariadic(1, 2, 3, 4, 5, 6, 7, 1.5, 8, MANY));
  report(handOver(walk, MANY));
  report(handOver(readList, "dld", 1.5, 5ULL, -2.5));
  report(growing(100, variadic));
  report(bigFrame(12345, variadic));
  double start = 1.25;
  report(bitsOf(pressure(halved, &start) + pressure(halved, &start) * start));
  report(conversions(2000000000.75, -3e9f / 2, -16777217, 0xFFFFFF81, -0x4000004000000001));
  report(conversions(0.75, -0.5f, 2147483647, 0x80000000, 1));
  report(comparisons(1, 2) | comparisons(2, 1) << 8 | comparisons(0, -0.) << 16 | comparisons(1, __builtin_nan("")) << 24);
  report(fields(&(union bits){-1.5}, "abcdefg" + 1));
  _Alignas(4) unsigned char bytes[] = {1, 2, 3, 4};
  report(atomics(bytes));
  return 0;
}

#endif
