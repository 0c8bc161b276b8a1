// Integers of each width, calls with many arguments, and frames that are large or grow.

#include <stdint.h>

static uint64_t sum;
static void __attribute__((noinline)) note(uint32_t value) { sum = (sum ^ value) * 3 + (sum >> 62); }

static volatile int32_t edges[] = {0, 1, -1, 7, 200, -0x8000, 0x12345678, INT32_MIN};

#define OPERATIONS(U, S, bits)                                                             \
  static void __attribute__((noinline)) operations##bits(U a, U b) {                       \
    note((U)(a + b)); note((S)(a - b)); note((U)(a ^ ~b)); note((S)(a | 5)); note(a >> 3); \
    note((a < b) + 2 * ((S)a > (S)b) + 4 * ((S)a >= 7) + 8 * (a == b));                    \
    note((S)a < (S)b ? a : b);                                                             \
  }
OPERATIONS(uint8_t, int8_t, 8)
OPERATIONS(uint16_t, int16_t, 16)
OPERATIONS(uint32_t, int32_t, 32)

static void __attribute__((noinline)) costly(uint32_t a, uint32_t b) {
  note(a << b % 32);
  note((int32_t)a >> b % 32);
  note(a * b);
  if (b != 0) note(a / b);
}

static int32_t large(int a, int b, int c, int d, int e, int8_t f) {
  volatile int16_t table[20000];
  table[a] = f;
  table[19999] = e;
  for (int at = 0; at < d; at++) note(table[a] - table[19999] + b * at + c);
  return table[a];
}
static int32_t (*volatile indirect)(int, int, int, int, int, int8_t) = large;

static void __attribute__((noinline)) growing(int count) {
  volatile uint8_t bytes[count];
  for (int at = 0; at < count; at++) bytes[at] = -at;
  note(indirect(1, 2, 3, 4, 5, bytes[count - 1]) + bytes[2]);
}

uint64_t checksum(void) {
#pragma nounroll
  for (int pair = 0; pair < 64; pair++) {
    int32_t a = edges[pair / 8], b = edges[pair % 8];
    operations8(a, b);
    operations16(a, b);
    operations32(a, b);
    costly(a, b);
  }
  growing(edges[3]);
  return sum;
}
