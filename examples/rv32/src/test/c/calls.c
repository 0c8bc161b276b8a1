// Every shape of call that ilp32 has. This file is compiled twice, for the callers and for the
// callees, so that each side can come from another compiler.

#include <stdarg.h>

typedef unsigned long long u64;
typedef unsigned _BitInt(128) u128;
struct small { char a; short b; };
struct pair { int a; char b; };
struct large { int words[9]; char last; };
struct aligned { u64 whole; };

u64 narrow(signed char a, unsigned char b, short c, unsigned short d, _Bool e);
signed char lowByte(int value);
u64 straddling(int a, int b, int c, int d, int e, int f, int g, u64 split, char late, u64 last);
u64 floats(int odd, double a, float b, double c, double d, double e, float f);
struct pair structs(struct small a, struct pair b, struct large c, struct aligned d);
struct large largeResult(int seed);
u128 wide(int a, u128 b);
u64 variadic(const char *kinds, ...);
u64 lateVariadic(int a, int b, int c, int d, int e, int f, int g, int h, int i, ...);
u64 bigFrame(int index, int a, int b, int c, int d, int e, int f, int g, int onStack);
u64 growing(int count, u64 (*next)(const char *, ...));
u64 overAligned(int a, int b, int c, int d, int e, int f, int g, int h, int onStack);
u64 pressure(u64 (*next)(const char *, ...), const volatile int *p);

static inline u64 mix(u64 sum, u64 next) { return (sum ^ next) * 0x100000001B3 + 1; }

#ifdef CALLEES

u64 narrow(signed char a, unsigned char b, short c, unsigned short d, _Bool e) {
  return mix(mix(mix(mix(a, b), c), d), e);
}
signed char lowByte(int value) { return value; }
u64 straddling(int a, int b, int c, int d, int e, int f, int g, u64 split, char late, u64 last) {
  return mix(mix(mix(a + b * c + d * e + f * g, split), late), last);
}
static u64 bitsOf(double value) { return __builtin_bit_cast(u64, value); }
u64 floats(int odd, double a, float b, double c, double d, double e, float f) {
  u64 sum = mix(mix(odd, bitsOf(a)), __builtin_bit_cast(unsigned, b));
  return mix(mix(mix(mix(sum, bitsOf(c)), bitsOf(-d)), bitsOf(e)), __builtin_bit_cast(unsigned, f));
}
struct pair structs(struct small a, struct pair b, struct large c, struct aligned d) {
  ((volatile struct large *)&c)->words[8] += a.a;
  return (struct pair){c.words[8] * a.b + b.a + (d.whole >> 30), b.b + c.last};
}
struct large largeResult(int seed) {
  struct large result = {{seed, -seed, [8] = seed * 3}, 'z'};
  return result;
}
u128 wide(int a, u128 b) { return b * b + a; }

static u64 consume(const char *kinds, va_list rest) {
  u64 sum = 0;
  for (; *kinds; kinds++) {
    sum = mix(sum, *kinds == 'i' ? va_arg(rest, int) : *kinds == 'l' ? va_arg(rest, u64) : bitsOf(va_arg(rest, double)));
  }
  return sum;
}
u64 variadic(const char *kinds, ...) {
  va_list rest;
  va_start(rest, kinds);
  u64 sum = consume(kinds, rest);
  va_end(rest);
  return sum;
}
u64 lateVariadic(int a, int b, int c, int d, int e, int f, int g, int h, int i, ...) {
  va_list rest;
  va_start(rest, i);
  u64 sum = mix(consume("lil", rest), a + h * i);
  va_end(rest);
  return sum;
}
u64 bigFrame(int index, int a, int b, int c, int d, int e, int f, int g, int onStack) {
  volatile int table[3000];
  table[index] = onStack;
  table[2999] = g;
  return variadic("iiiiiiiiii", table[index], table[2999], a, b, c, d, e, f, g, onStack) + table[index];
}
u64 growing(int count, u64 (*next)(const char *, ...)) {
  u64 sum = 0;
  for (int size = 1; size <= count; size++) {
    volatile int numbers[size];
    for (int at = 0; at < size; at++) numbers[at] = at * size;
    sum = mix(sum, next("iiiiiiiil", 1, 2, 3, 4, 5, 6, 7, numbers[size - 1], sum));
    sum = mix(sum, numbers[0] + numbers[size / 2]);
  }
  return sum;
}
u64 overAligned(int a, int b, int c, int d, int e, int f, int g, int h, int onStack) {
  _Alignas(256) volatile int line[5] = {a, [4] = onStack};
  volatile unsigned address = (unsigned)line;
  return mix(variadic("i", h), address % 256) + line[0] * line[4];
}

#define EACH(X) X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11) X(12) X(13) X(14) X(15) X(16) X(17)
#define LOAD(n) int v##n = p[n % 4] + n; int w##n = p[n % 3] * n;
#define USE(n) sum = mix(sum, v##n - w##n);
u64 pressure(u64 (*next)(const char *, ...), const volatile int *p) {
  volatile char padding[5000];
  EACH(LOAD)
  padding[p[0]] = 1;
  u64 sum = next("i", padding[p[0]]);
  EACH(USE)
  return sum;
}

#else

void report(u64 value);

int main(void) {
  static const volatile int numbers[] = {3, -5, 70000, 11};
  int three = numbers[0];
  report(narrow(-three, -three, -300 * three, -300 * three, three));
  report(lowByte(three * 60));
  report(straddling(1, 2, three, 4, 5, 6, 7, 0x1122334455667788, -three, 0x99AABBCCDDEEFF00));
  report(floats(three, 1.5, -2.25f, 3e100, 4.0, -0.0, 6.5f));
  struct large large = largeResult(three);
  struct pair pair = structs((struct small){2, -7}, (struct pair){100, 1}, large, (struct aligned){5ULL << 40});
  report(mix(mix(mix(pair.a, pair.b), large.words[8]), large.words[1]));
  u128 square = wide(three, (u128)0x123456789 << 30 | 5);
  report(mix(square, square >> 64));
  report(variadic("lidil", -1ULL << 40, three, 2.5, 4, 5ULL << 33));
  report(variadic("iiiiiilid", 1, 2, 3, 4, 5, 6, 7ULL << 35, 8, 9.0));
  report(lateVariadic(1, 2, 3, 4, 5, 6, 7, 8, 9, 10ULL << 32, 11, 12ULL << 50));
  report(bigFrame(1500 + three, 1, 2, 3, 4, 5, 6, 7, 8));
  report(growing(9, variadic));
  report(overAligned(three, 2, 3, 4, 5, 6, 7, 8, 9));
  report(pressure(variadic, numbers));
  return 0;
}

#endif
