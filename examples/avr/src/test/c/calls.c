// Calls of many shapes. One compiler makes the callers, with -DCALLER, and another the callees.
#include <stdarg.h>
#include <stdint.h>

void report(unsigned long long value);

struct three { uint8_t a, b, c; };
struct five { uint8_t a; uint32_t b; };
struct large { uint16_t words[13]; };

int8_t bytes(int8_t a, uint8_t b, int8_t c);
uint32_t mixed(uint8_t a, uint32_t b, uint16_t c, uint8_t d);
uint64_t overflows(uint64_t a, uint64_t b, uint32_t c, uint8_t d, uint16_t e);
uint16_t fills(uint32_t a, uint32_t b, uint32_t c, uint32_t d, uint16_t e, uint8_t f);
float floats(float a, int b, float c);
struct three small(struct three x, uint8_t y);
struct five odd(uint8_t y, struct five x);
struct large big(uint8_t y, struct large x, uint16_t z);
uint32_t variadic(int count, ...);
uint32_t back(uint32_t (*function)(uint32_t, uint8_t), uint32_t a, uint32_t b, uint32_t c);

#ifdef CALLER
static uint32_t scramble(uint32_t x, uint8_t y) { return (x ^ x >> 7) + y; }

int main(void) {
  report(bytes(-100, 200, 7));
  report(mixed(0x81, 0x12345678, 0xABCD, 0xFE));
  report((int32_t)floats(1.5f, -300, 1e4f));
  report(back(scramble, 0x13572468, 0x0BADF00D, 0x600DCAFE));
#ifndef NO_SMALL_STRUCTURES
  struct three t = small((struct three){1, 2, 3}, 40);
  report(t.a | t.b << 8 | (uint32_t)t.c << 16);
  struct five f = odd(9, (struct five){7, 0xCAFEF00D});
  report(f.a | (uint64_t)f.b << 8);
#endif
#ifndef NO_STACK_ARGUMENTS
  report(overflows(0x0123456789ABCDEF, 0xFEDCBA9876543210, 0x89ABCDEF, 0x5A, 0xC3A5));
  report(fills(0x11223344, 0x55667788, 0x99AABBCC, 0xDDEEFF00, 0x1357, 0x9B));
  struct large l = big(3, (struct large){{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 0x1300}}, 0x700);
  for (int at = 0; at < 13; at += 4) report(l.words[at]);
  report(variadic(2, 1000, 0x10000000L, -7, 0x00ABCDEFL));
#endif
  return 0;
}
#else
int8_t bytes(int8_t a, uint8_t b, int8_t c) { return a / c + (b >> 3); }
uint32_t mixed(uint8_t a, uint32_t b, uint16_t c, uint8_t d) { return b * a + c % d; }
uint64_t overflows(uint64_t a, uint64_t b, uint32_t c, uint8_t d, uint16_t e) { return (a - b ^ c) + d - e; }
uint16_t fills(uint32_t a, uint32_t b, uint32_t c, uint32_t d, uint16_t e, uint8_t f) { return (a + b - c ^ d) / e + f; }
float floats(float a, int b, float c) { return a < c ? a * b + c : c / a; }
struct three small(struct three x, uint8_t y) { return (struct three){x.c + y, x.a, x.b}; }
struct five odd(uint8_t y, struct five x) { return (struct five){x.a * y, x.b >> y}; }

struct large big(uint8_t y, struct large x, uint16_t z) {
  for (int at = 0; at < 13; at++) x.words[at] = x.words[at] * y + z;
  return x;
}

uint32_t variadic(int count, ...) {
  va_list list;
  va_start(list, count);
  uint32_t sum = 0;
  while (count--) {
    sum = sum * 3 + va_arg(list, int);
    sum ^= va_arg(list, long);
  }
  va_end(list);
  return sum;
}

// These values outlive the calls, so they are in the registers that a callee must keep.
uint32_t back(uint32_t (*function)(uint32_t, uint8_t), uint32_t a, uint32_t b, uint32_t c) {
  uint32_t first = function(a, 1), second = function(b, 2);
  return function(c, 3) + (first ^ a) - (second ^ b) + c;
}
#endif
