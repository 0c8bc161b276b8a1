// What picolibc needs under qemu-riscv32 or jsim: a start, an exit, a heap and standard output.
#include <stdio.h>
#include <stdlib.h>

static long call(long number, long a, long b, long c) {
  register long a0 __asm__("a0") = a, a1 __asm__("a1") = b, a2 __asm__("a2") = c, a7 __asm__("a7") = number;
  __asm__ volatile("ecall" : "+r"(a0) : "r"(a1), "r"(a2), "r"(a7) : "memory");
  return a0;
}

void _exit(int status) { for (;;) call(93, status, 0, 0); }
void abort(void) { _exit(134); }
void __assert_func(const char *file, int line, const char *function, const char *text) { abort(); }

static int put(char letter, FILE *file) { return call(64, 1, (long)&letter, 1), (unsigned char)letter; }
static FILE output = FDEV_SETUP_STREAM(put, NULL, NULL, _FDEV_SETUP_WRITE);
FILE *const stdout = &output, *const stderr = &output;

void *sbrk(int size) {
  static _Alignas(16) char heap[32 << 20];
  static int used;
  return size > (int)sizeof heap - used ? (void *)-1 : heap + (used += size) - size;
}

int main(int, char **);
extern void (*__init_array_start[])(void), (*__init_array_end[])(void);

void _start(void) {
  static _Alignas(16) char thread_locals[4096];
  static char *arguments[] = {"program", 0};
  __asm__ volatile("mv tp, %0" ::"r"(thread_locals));
  for (void (**each)(void) = __init_array_start; each < __init_array_end; each++) (*each)();
  exit(main(1, arguments));
}
