// Loops over pointers, unaligned accesses, wide integers and floats. Each result is reported.

typedef unsigned long long u64;
void report(u64);

#define APART __attribute__((noinline))

static union { unsigned char bytes[256]; short halves[128]; int words[64]; u64 longs[32]; char *pointers[64]; } a, b;

APART static void reset(void) {
  for (int i = 0; i < 256; i++) a.bytes[i] = i * 37 + 11, b.bytes[i] = i * 91 + 5;
}
APART static void check(u64 result) {
  for (int i = 0; i < 256; i++) result = result * 31 + a.bytes[i] * 7 + b.bytes[i];
  report(result);
  reset();
}

APART char *copy_string(char *to, const char *from) { while ((*to++ = *from++)) {} return to; }
APART int sum(const short *p, int n) { int s = 0; for (int i = 0; i < n; i++) s += p[i]; return s; }
APART int sum_down(const signed char *p, int n) { unsigned s = 0; while (n--) s = 3 * s + *--p; return s; }
APART void pairs(unsigned *to, const unsigned *from, int n) { for (; n--; from += 2) *to++ = from[0] - from[1]; }
APART void reverse(short *to, const short *from, int n) { for (int i = 0; i != n; i++) to[-i] = from[i]; }
APART void longs(u64 *to, const u64 *from, int n) { while (n--) *to++ += *from++; }
APART int strided(const int *p, int step, int n) { int s = 0; for (; n--; p += step) s ^= *p; return s; }
APART int find(const int *p, int n, int x) { for (int i = 0; i != n; i++) if ((p[i] & 255) == x) return i; return -1; }
APART char *filter(char *to, const char *from, int n) { for (; n--; from++) if (*from & 4) *to++ = *from; return to; }
APART int rest(unsigned s, const unsigned *p, int n) { while (n--) s = 2 * s - *p++; return s; }
APART void words(int *to, const int *from, int n) { while (n--) *to++ = *from++; }
APART void link(char **p, int n) { while (n--) { *p = (char *)p; p++; } }
APART void copy(void *to, const void *from, unsigned n) { __builtin_memcpy(to, from, n); }
APART void move(void *to, const void *from, unsigned n) { __builtin_memmove(to, from, n); }
APART void fill(void *to, int value, unsigned n) { __builtin_memset(to, value, n); }

struct __attribute__((packed)) Packed { char c; int i; short h; u64 l; float f; double d; };
APART u64 packed(struct Packed *p) { p->i ^= p->h; p->h ^= 0x1234; p->f = 2.5f; p->d = p->i; return ++p->l; }

APART u64 wide(long long x, long long y) { return (x < y ? (u64)x + y : (u64)x - y) + x / 7 + x % y + (u64)x % (u64)y + (x >> (y & 63)); }
APART int narrow(int x, int y) { return (unsigned)x % y + x / y + x % y + (x > -3 ? 0xFF000000 : 0x12345678) + __builtin_ctz(y); }
APART u64 floats(double x, float y, unsigned n) {
  u64 tests = (x < y) | (x <= y) << 1 | (x == y) << 2 | (x != y) << 3 | !(x > y) << 4 | !(x >= y) << 5 | __builtin_isunordered(x, y) << 6;
  return x == x ? tests + (long long)((x * n - y / 3.25f) * 1e3) * 128 + (unsigned)(y * y) : tests;
}

int main(void) {
  char *x = (char *)a.bytes, *y = (char *)b.bytes;
  reset();
  check(copy_string(x, "post-increment") - x);
  for (volatile int n = 0; n < 23; n += 11) {
    check(sum(a.halves, n));
    check(sum_down((signed char *)x + 99, n));
    pairs((unsigned *)a.words, (unsigned *)b.words, n), check(0);
    reverse(a.halves + 50, b.halves, n), check(0);
    longs(a.longs, b.longs, n), check(0);
    check(strided(a.words + 50, -2, n));
    check(find(a.words, n, a.bytes[12]));
    check(rest(5, (unsigned *)a.words, n));
    words(a.words, b.words, n), check(0);
    check(filter(x, y, n) - x);
    copy(x + 1, y + 2, n), check(0);
    move(x + 3, x + 1, n), check(0);
    move(x + 1, x + 3, n), check(0);
    fill(x + 3, n, n), check(0);
    check(packed((struct Packed *)(x + n)));
    report(wide(a.longs[n], b.longs[n] >> n));
    report(narrow(a.words[n], b.halves[n]));
    report(floats(n * 0.5, 5.5f, 4000000000u));
  }
  report(floats(__builtin_nan(""), 1, 1));
  link(a.pointers, 9);
  report(a.pointers[8] - x);
  return 0;
}
