// Copies and fills of every short length and offset, and numbers that are put together from bytes.
#include <stdint.h>

#define APART __attribute__((noinline))
typedef unsigned char byte;

static _Alignas(4) byte memory[48], model[48];
struct record { uint32_t words[6]; };

APART void copy(byte *to, byte *from, unsigned count) { __builtin_memcpy(to, from, count); }
APART void copy_words(uint32_t *to, uint32_t *from, unsigned count) { __builtin_memcpy(to, from, count); }
APART void copy_record(struct record *to, struct record *from) { *to = *from; }
APART void move_up(byte *at, unsigned count) { __builtin_memmove(at + 3, at, count); }
APART void move_down(byte *at, unsigned count) { __builtin_memmove(at, at + 2, count); }
APART void fill(byte *to, int value, unsigned count) { __builtin_memset(to, value, count); }
APART void clear(byte *to, unsigned count) { __builtin_memset(to, 0, count); }

APART uint32_t little(byte *p) { return p[0] | (uint32_t)p[1] << 8 | (uint32_t)p[2] << 16 | (uint32_t)p[3] << 24; }
APART uint32_t big(byte *p) { return p[3] | (uint32_t)p[2] << 8 | (uint32_t)p[1] << 16 | (uint32_t)p[0] << 24; }
APART uint32_t big_half(byte *p) { return (uint32_t)p[0] << 8 | p[1]; }
APART uint32_t with_gap(byte *p) { return p[0] | (uint32_t)p[2] << 8; }
APART uint32_t disturbed(byte *p, byte *same) {
  uint32_t low = p[0];
  *same = 0xEE;
  return low | (uint32_t)p[1] << 8;
}

static void reset(void) {
  for (unsigned at = 0; at < sizeof memory; at++) ((volatile byte *)model)[at] = memory[at] = 0x80 + at;
}

// Whether only `count` bytes at `to` have changed, to `first` and on by `step`.
static int holds(unsigned to, unsigned count, int first, int step) {
  int same = 1;
  for (unsigned at = 0; at < sizeof memory; at++) {
    same &= memory[at] == (at - to < count ? (byte)(first + step * (at - to)) : model[at]);
  }
  return reset(), same;
}

int main(void) {
  reset();
  for (unsigned at = 0; at < 4; at++) {
    for (unsigned count = 0; count < 10; count++) {
      if (copy(memory + at, memory + 21, count), !holds(at, count, 0x80 + 21, 1)) return 1;
      if (copy_words((uint32_t *)memory + at, (uint32_t *)memory + 8, count), !holds(4 * at, count, 0xA0, 1)) return 2;
      if (move_up(memory + at, count), !holds(at + 3, count, 0x80 + at, 1)) return 3;
      if (move_down(memory + at, count), !holds(at, count, 0x82 + at, 1)) return 4;
      if (fill(memory + at, -2, count), !holds(at, count, 0xFE, 0)) return 5;
      if (clear(memory + at, count), !holds(at, count, 0, 0)) return 6;
    }
  }
  if (copy_record((struct record *)memory, (struct record *)memory + 1), !holds(0, 24, 0x98, 1)) return 7;
  if (little(memory + 1) != 0x84838281 || big(memory + 1) != 0x81828384) return 8;
  if (big_half(memory + 3) != 0x8384 || with_gap(memory) != 0x8280) return 9;
  if (disturbed(memory, memory) != 0x8180 || disturbed(memory + 4, memory + 5) != 0xEE84) return 10;
  return 0;
}
