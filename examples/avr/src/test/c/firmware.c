// What firmware does besides arithmetic. Any compiler must give the same reports.
#include <stdint.h>

void report(unsigned long long value);

#define REGISTER(type, address) (*(volatile type *)(address))
#define TCCR1B REGISTER(uint8_t, 0x81)
#define TIMSK1 REGISTER(uint8_t, 0x6F)
#define OCR1A REGISTER(uint16_t, 0x88)
#define GPIOR0 REGISTER(uint8_t, 0x3E)

struct entry { uint8_t key; uint32_t value; uint16_t more[10]; };
const __flash char text[] = "in flash";
const __flash struct entry entries[] = {{1, 0x11223344, {5}}, {2, 0x55667788, {[9] = 6}}};
const __flash char *volatile cursor = text + 3;

static int twice(int x) { return 2 * x; }
static int negate(int x) { return -x; }
int (*const __flash handlers[])(int) = {twice, negate};
int (*volatile chosen)(int) = negate;
volatile uint8_t one = 1;

// A handler that calls must save every register that its callee may change.
volatile uint16_t ticks;
__attribute__((signal)) void __vector_17(void) { ticks += chosen(-one); }

__attribute__((noinline)) static uint32_t work(void) {
  volatile uint32_t far[40];
  uint32_t sum = 1;
  for (int at = 0; at < 40; at++) far[at] = sum = sum * 69069 + at;
  for (int round = 0; round < 200; round++) sum += far[round % 40] / (round + 1) + far[39];
  return sum;
}

__attribute__((noinline)) static uint16_t sized(uint8_t count) {
  volatile uint8_t bytes[count];
  for (uint8_t at = 0; at < count; at++) bytes[at] = twice(at);
  return bytes[count - 1] + chosen(bytes[1]);
}

int main(void) {
  for (const __flash char *at = cursor; *at; at++) report(*at);
  volatile struct entry copy = entries[one];
  report(copy.value + copy.more[9] + entries[one - 1].value);
  report(handlers[one](5) + handlers[one - 1](100));
  chosen = twice;
  report(chosen(21) + (chosen == handlers[one - 1]));
  chosen = negate;
  GPIOR0 = 0x5A;
  report(GPIOR0);
  report(sized(100 + one));

  OCR1A = 0x0123;
  TIMSK1 = 1 << 1;
  TCCR1B = 1 << 3 | 1;  // Counts every cycle, up to OCR1A.
  __asm__ volatile("sei" ::: "memory");
  uint32_t sum = work();
  __asm__ volatile("cli" ::: "memory");
  report(sum);
  report(ticks > 100);

  uint16_t swapped = 0x1234;
  uint8_t letter;
  __asm__("mov __tmp_reg__, %A0\n mov %A0, %B0\n mov %B0, __tmp_reg__\n subi %A0, %1" : "+d"(swapped) : "M"(2));
  __asm__("lpm %0, Z" : "=r"(letter) : "z"(text + one));
  __asm__("ld %A0, %a1" : "+r"(swapped) : "e"(&one) : "memory");
  report(swapped + letter);
  return 0;
}
