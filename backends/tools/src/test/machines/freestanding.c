// Prints the same on every machine. It needs only putchar and getchar.

#include <stdarg.h>
#include <stdint.h>

int putchar(int), getchar(void);

static void number(uint64_t value) {
  if (value > 15) number(value / 16);
  putchar("0123456789abcdef"[value % 16]);
}

struct Tiny { char a, b, c; };
struct Floats { float a, b; };
struct Bytes { char each[67]; };
struct Longs { int64_t each[9]; };

// Each letter gives the type of an argument, of which some part is printed.
static void show(const char *types, ...) {
  va_list list;
  va_start(list, types);
  for (; *types; types++) {
    switch (*types) {
      case 'i': number(va_arg(list, unsigned)); break;
      case 'l': number(va_arg(list, uint64_t)); break;
      case 'd': number(va_arg(list, double) * 1024); break;
      case 't': number(va_arg(list, struct Tiny).c); break;
      case 'f': number(va_arg(list, struct Floats).b); break;
      case 'b': number(va_arg(list, struct Bytes).each[66]); break;
      case 'L': number(va_arg(list, struct Longs).each[8]); break;
#ifdef __SIZEOF_INT128__
      case 'w': number(va_arg(list, __int128) / 3 >> 60); break;
#else
      case 'w': number(va_arg(list, uint64_t) / 3); break;
#endif
    }
    putchar(types[1] ? ' ' : '\n');
  }
  va_end(list);
}

static int next(int x) { return x + 1; }
static int twice(int x) { return 2 * x; }

int (*functions[])(int) = {next, twice};
int table[] = {3, 4, 5}, *middle = &table[1], zeros[5];
struct Bytes bytes = {.each[66] = 7};
struct Longs longs = {.each[8] = 0x123456789a};
volatile int64_t large = -123456789012345;
volatile double side = 1250;
volatile float part = 0.3f;

int main(void) {
  show("lil", large / 1000003, 1, large % 977);
  show("dd", side / 3 + 1, part * part);
  show("iiii", *middle, zeros[3], functions[0](4), functions[1](4));
  show("tfbLi", (struct Tiny){1, 2, 3}, (struct Floats){4, 5}, bytes, longs, 9);
#ifdef __SIZEOF_INT128__
  __int128 wide = (__int128)0x3000 << 60;
#else
  uint64_t wide = 0x3000;
#endif
  show("wiiiww", wide, 1, 2, 3, wide, wide);
  int status = 40;
  for (int each; (each = getchar()) >= 0; status++) putchar(each + 1);
  return status;
}
