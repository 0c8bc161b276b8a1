// Idioms that have rules of their own, on edge values. The models hide their work behind `volatile`.
// The status is the line of the first check that fails.
#include <stdint.h>

#define APART __attribute__((noinline))
#define CHECK(condition) if (!(condition)) return __LINE__
#define EACH(at, end) for (unsigned at = 0; at < (end); at++)
typedef uint8_t byte;

static uint32_t hidden(uint32_t value) { volatile uint32_t kept = value; return kept; }

APART int zeros(uint32_t x) { return __builtin_ctzg(x, 32); }
APART int long_zeros(uint64_t x) { return __builtin_ctzg(x, 64); }
APART int zeros_of_nonzero(uint32_t x) { return __builtin_ctzg(x); }
APART int is_power(uint32_t x) { return __builtin_popcountg(x) == 1; }
APART int is_no_power(uint64_t x) { return __builtin_popcountg(x) != 1; }
APART int has_one_at_most(uint32_t x) { return (x & (x - 1)) == 0; }
APART int has_several(uint64_t x) { return __builtin_popcountg(x) > 1; }
APART int parity(uint64_t x) { return __builtin_popcountg(x) & 1; }

static int counts(uint64_t x) {
  int low = 64, ones = 0, ones_of_word = 0;
  for (uint64_t rest = x, at = 0; rest; rest >>= 1, at++) {
    if (hidden(rest & 1)) low = ones++ ? low : at, ones_of_word += at < 32;
  }
  CHECK(zeros(x) == (low < 32 ? low : 32) && long_zeros(x) == low);
  CHECK(low >= 32 || zeros_of_nonzero(x) == low);
  CHECK(is_power(x) == (ones_of_word == 1) && is_no_power(x) == (ones != 1));
  CHECK(has_one_at_most(x) == (ones_of_word < 2) && has_several(x) == (ones > 1));
  CHECK(parity(x) == (ones & 1));
  return 0;
}

APART int is_digit(byte c) { return c >= '0' && c <= '9'; }
APART int is_signed_digit(int8_t c) { return c >= '0' && c <= '9'; }
APART int wraps(byte c) { return (byte)(c - 100) < 157; }
APART int nearly_wraps(byte c) { return (byte)(c - 100) < 155; }
APART int signed_wraps(int8_t c) { return (byte)(c - 100) < 29; }
APART int signed_nearly_wraps(int8_t c) { return (byte)(c - 100) < 27; }

static int ranges(byte c) {
  CHECK(is_digit(c) == (hidden(c - '0') < 10) && is_signed_digit(c) == is_digit(c));
  uint32_t moved = hidden((c + 156) & 255);
  CHECK(wraps(c) == (moved < 157) && nearly_wraps(c) == (moved < 155));
  CHECK(signed_wraps(c) == (moved < 29) && signed_nearly_wraps(c) == (moved < 27));
  return 0;
}

static const uint32_t squares[] = {0, 1, 4, 9, 16, 25, 36, 49};
APART uint32_t by_field(uint32_t x) { return squares[x >> 8 & 7] + squares[x >> 1 & 7]; }
APART uint32_t by_signed_field(int32_t x) { return squares[x >> 30 & 7]; }
APART uint32_t merge(uint32_t m, uint32_t x, uint32_t y) { return (m & x) | (~m & y); }
APART int64_t mixed_product(int32_t x, uint32_t y) { return (int64_t)x * y; }
APART int16_t lowered(byte x) { return (int16_t)(x - 179) >> 1; }
APART uint16_t reversed(uint16_t x) { return __builtin_bitreverse16(x); }
APART byte reversed_byte(byte x) { return __builtin_bitreverse8(x); }
APART uint32_t placed(byte x, byte y) { return ((uint32_t)x << 8) + ((uint32_t)y << 9); }
APART byte second_byte(uint32_t *p) { return *p >> 8; }
APART uint32_t low_half(uint32_t *p) { return *p & 0xFFFF; }
APART int32_t signed_top(int32_t *p) { return *p >> 24; }
APART uint32_t straddling(uint32_t *p) { return *p >> 8 & 0xFFFF; }
APART uint32_t beyond(int32_t *p) { return *p >> 24 & 0xFFFF; }

APART uint32_t load_swapped(byte *p) {
  uint32_t x;
  __builtin_memcpy(&x, p, sizeof x);
  return __builtin_bswap32(x);
}

APART void store_swapped(byte *p, uint32_t x) {
  x = __builtin_bswap32(x);
  __builtin_memcpy(p, &x, sizeof x);
}

static int words(uint32_t x, uint32_t y) {
  CHECK(by_field(x) == squares[hidden(x >> 8) & 7] + squares[hidden(x >> 1) & 7]);
  CHECK(by_signed_field(x) == squares[hidden((int32_t)x >> 30) & 7]);
  CHECK(merge(x, y, y << 3) == (hidden(x & y) | hidden(~x & y << 3)));
  volatile int64_t wide = (int32_t)x;
  CHECK(mixed_product(x, y) == wide * y);
  CHECK(lowered(x) == (int32_t)hidden((x & 255) - 179) >> 1);
  EACH(bit, 16) CHECK((reversed(x) >> bit & 1) == (hidden(x) >> (15 - bit) & 1));
  CHECK(reversed_byte(x) == reversed(x) >> 8);
  CHECK(placed(x, y) == hidden(x & 255) * 256 + hidden(y & 255) * 512);
  CHECK(second_byte(&x) == (hidden(x >> 8) & 255) && low_half(&x) == (hidden(x) & 0xFFFF));
  CHECK(signed_top((int32_t *)&x) == (int32_t)hidden(x) >> 24);
  CHECK(straddling(&x) == (hidden(x >> 8) & 0xFFFF));
  CHECK(beyond((int32_t *)&x) == (hidden((int32_t)x >> 24) & 0xFFFF));
  byte bytes[5];
  store_swapped(bytes + 1, x);
  EACH(at, 4) CHECK(bytes[4 - at] == ((volatile byte *)&x)[at]);
  CHECK(load_swapped(bytes + 1) == x);
  return 0;
}

struct fields { uint32_t aligned; byte a, b, c, d; uint16_t e, f; };
APART void set_all(struct fields *p) { p->d = 0x84, p->a = 0x81, p->c = 3, p->b = 2, p->f = 0x8006, p->e = 5; }
APART void set_around(struct fields *p, byte *same) { p->a = 1, *same = 9, p->b = 2; }
APART byte set_and_read(struct fields *p, byte *same) { p->c = 7; byte seen = *same; p->d = 8; return seen; }

static int stores(void) {
  struct fields it;
  set_all(&it);
  CHECK(it.a == 0x81 && it.b == 2 && it.c == 3 && it.d == 0x84 && it.e == 5 && it.f == 0x8006);
  set_around(&it, &it.a);
  CHECK(it.a == 9 && it.b == 2);
  CHECK(set_and_read(&it, &it.c) == 7 && it.d == 8);
  return 0;
}

static _Alignas(4) byte memory[44];
APART void move(byte *to, byte *from, unsigned count) { __builtin_memmove(to, from, count); }
APART void move_19(byte *to, byte *from) { __builtin_memmove(to, from, 19); }
APART void move_halves(uint16_t *to, uint16_t *from) { __builtin_memmove(to, from, 34); }
APART void fill_19(byte *to, int value) { __builtin_memset(to, value, 19); }

static int moves(unsigned to, unsigned from, unsigned count) {
  EACH(at, sizeof memory) ((volatile byte *)memory)[at] = at;
  if (count == 19) move_19(memory + to, memory + from);
  else if (count == 34 && to % 2 == 0) move_halves((uint16_t *)(memory + to), (uint16_t *)(memory + from));
  else move(memory + to, memory + from, count);
  EACH(at, sizeof memory) CHECK(memory[at] == (at - to < count ? at - to + from : at));
  fill_19(memory + to, 0xA5);
  EACH(at, sizeof memory) CHECK((memory[at] == 0xA5) == (at - to < 19));
  return 0;
}

APART uint32_t from_far_array(unsigned step) {
  volatile byte first[2100], second[8];
  EACH(at, 8) first[at * step] = at, second[at * step & 7] = 2 * at;
  uint32_t sum = 0;
  for (unsigned at = 1; at < 8; at = second[at * step & 7]) sum = 16 * sum + first[at * step];
  return sum;
}

// So many values live across a call that their slots are beyond a short offset.
#define EIGHT(step, n) step(n##0) step(n##1) step(n##2) step(n##3) step(n##4) step(n##5) step(n##6) step(n##7)
#define FORTY(step) EIGHT(step, 1) EIGHT(step, 2) EIGHT(step, 3) EIGHT(step, 4) EIGHT(step, 5)
#define MAKE(n) uint32_t v##n = hidden(x + n);
#define FOLD(n) sum = (sum ^ n) + v##n;
#define MODEL(n) expected = (expected ^ n) + hidden(x + n);
APART int crowded(uint32_t x) {
  uint32_t sum = 0, expected = 0;
  FORTY(MAKE)
  EACH(round, hidden(3)) {
    if (round == 1) fill_19(memory, 0);
    FORTY(FOLD)
  }
  EACH(round, hidden(3)) { FORTY(MODEL) }
  CHECK(sum == expected);
  return 0;
}

int main(void) {
  static const uint32_t edges[] = {0, 1, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF, 0x8180FF7F, 0x12345678};
  int line = stores() ?: crowded(hidden(0xFFFFFFE0));
  EACH(bit, 64) line = line ?: counts(1ULL << bit) ?: counts(-1ULL << bit) ?: counts((1ULL << bit) - 1);
  EACH(c, 256) line = line ?: ranges(c);
  EACH(x, 7) EACH(y, 7) line = line ?: words(edges[x], edges[y]);
  EACH(to, 9) EACH(from, 2) EACH(size, 7) line = line ?: moves(to, 4 * from, hidden("\0\1\3\4\11\23\42"[size]));
  CHECK(from_far_array(hidden(3)) == 0x124);
  return line;
}
