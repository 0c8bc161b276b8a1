// Writes a checksum in hexadecimal, with no C library. It is compiled by clang.

#include <stdint.h>

uint64_t checksum(void);

static void system_call(long number, long first, long second, long third) {
#if defined __i386__
  __asm__ volatile("int $0x80" : "+a"(number) : "b"(first), "c"(second), "d"(third) : "memory");
#elif defined __mips__
  register long v0 __asm__("$2") = 4000 + number, a0 __asm__("$4") = first;
  register long a1 __asm__("$5") = second, a2 __asm__("$6") = third;
  __asm__ volatile("syscall" : "+r"(v0) : "r"(a0), "r"(a1), "r"(a2) : "memory", "$7");
#else
  register long a7 __asm__("a7") = number == 4 ? 64 : 93, a0 __asm__("a0") = first;
  register long a1 __asm__("a1") = second, a2 __asm__("a2") = third;
  __asm__ volatile("ecall" : "+r"(a0) : "r"(a1), "r"(a2), "r"(a7) : "memory");
#endif
}

void _start(void) {
  uint64_t value = checksum();
  char text[16];
  for (int at = 15; at >= 0; at--, value >>= 4) text[at] = "0123456789abcdef"[value & 15];
  system_call(4, 1, (long)text, sizeof text);
  system_call(1, 0, 0, 0);
}
