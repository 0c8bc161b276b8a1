// What a test program needs besides libgcc: a start, an end, and `report`, which prints a number in
// hexadecimal on a line of its own. The status of `main` is the last line.

#include <stddef.h>
#include <stdint.h>

#define WEAK __attribute__((weak))

#if defined __AVR__
static void print(const char *text, int length) {
  volatile char *uart = (volatile char *)0xC0;
  uart[1] = 1 << 3;  // Turns the transmitter on.
  for (int at = 0; at < length; at++) {
    while (!(uart[0] & 1 << 5)) {}
    uart[6] = text[at];
  }
}

// simavr ends at a sleep that nothing can wake from.
static void stop(void) { __asm__ volatile("cli\n sleep"); }
#else
enum { EXIT = 1, WRITE = 4 };

static void system_call(long number, long first, long second, long third) {
#if defined __arm__
  register long r0 __asm__("r0") = first, r1 __asm__("r1") = second, r2 __asm__("r2") = third;
  __asm__ volatile("push {r7}\n mov r7, %1\n svc 0\n pop {r7}" : "+r"(r0) : "r"(number), "r"(r1), "r"(r2) : "memory");
#elif defined __powerpc__
  register long r0 __asm__("r0") = number, r3 __asm__("r3") = first;
  register long r4 __asm__("r4") = second, r5 __asm__("r5") = third;
  __asm__ volatile("sc" : "+r"(r0), "+r"(r3) : "r"(r4), "r"(r5) : "memory", "cr0");
#elif defined __i386__
  __asm__ volatile("int $0x80" : "+a"(number) : "b"(first), "c"(second), "d"(third) : "memory");
#elif defined __mips__
  register long v0 __asm__("$2") = 4000 + number, a0 __asm__("$4") = first;
  register long a1 __asm__("$5") = second, a2 __asm__("$6") = third;
  __asm__ volatile("syscall" : "+r"(v0) : "r"(a0), "r"(a1), "r"(a2) : "memory", "$7");
#elif defined __riscv
  register long a7 __asm__("a7") = number == WRITE ? 64 : 93, a0 __asm__("a0") = first;
  register long a1 __asm__("a1") = second, a2 __asm__("a2") = third;
  __asm__ volatile("ecall" : "+r"(a0) : "r"(a1), "r"(a2), "r"(a7) : "memory");
#endif
}

static void print(const char *text, int length) { system_call(WRITE, 1, (long)text, length); }
static void stop(void) { system_call(EXIT, 0, 0, 0); }
#endif

void report(uint64_t value) {
  char text[17];
  for (int at = 15; at >= 0; at--, value >>= 4) text[at] = "0123456789abcdef"[value & 15];
  text[16] = '\n';
  print(text, sizeof text);
}

void exit(int status) {
  print("exit ", 5);
  report((unsigned)status);
  stop();
}

void abort(void) { exit(134); }

// avr-libc has all the rest.
#if !defined __AVR__
int main(void);
#if defined __i386__
__attribute__((force_align_arg_pointer))  // No call has pushed a return address.
#endif
void _start(void) { exit(main()); }

// libgcc calls this on a division by zero.
WEAK int raise(int signal) {
  abort();
  return 0;
}

WEAK void *memmove(void *to, const void *from, size_t count) {
  volatile char *bytes = to;
  for (size_t step = 0; step < count; step++) {
    size_t at = (uintptr_t)to < (uintptr_t)from ? step : count - 1 - step;
    bytes[at] = ((const char *)from)[at];
  }
  return to;
}

WEAK void *memcpy(void *to, const void *from, size_t count) { return memmove(to, from, count); }

WEAK void *memset(void *to, int value, size_t count) {
  for (size_t at = 0; at < count; at++) ((volatile char *)to)[at] = value;
  return to;
}
#endif

#if defined __arm__
#define ALIGNED_TO(n)                                                                                  \
  WEAK void __aeabi_memcpy##n(void *to, const void *from, size_t count) { memmove(to, from, count); }  \
  WEAK void __aeabi_memmove##n(void *to, const void *from, size_t count) { memmove(to, from, count); } \
  WEAK void __aeabi_memset##n(void *to, size_t count, int value) { memset(to, value, count); }         \
  WEAK void __aeabi_memclr##n(void *to, size_t count) { memset(to, 0, count); }
ALIGNED_TO()
ALIGNED_TO(4)
ALIGNED_TO(8)

WEAK void __aeabi_unwind_cpp_pr0(void) {}
WEAK void __aeabi_unwind_cpp_pr1(void) {}
#endif
