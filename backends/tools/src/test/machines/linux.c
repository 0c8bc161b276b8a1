// A program for RV32 Linux that needs no library. Its first argument chooses what it does.
static long call(long number, long a, long b, long c) {
  register long a0 __asm__("a0") = a, a1 __asm__("a1") = b, a2 __asm__("a2") = c, a7 __asm__("a7") = number;
  __asm__ volatile("ecall" : "+r"(a0) : "r"(a1), "r"(a2), "r"(a7) : "memory");
  return a0;
}

static void print(unsigned number) {
  if (number > 9) print(number / 10);
  char digit = '0' + number % 10;
  call(64, 1, (long)&digit, 1);
}

static char composite[3000];

__attribute__((noinline)) static unsigned sieve(void) {
  unsigned sum = 0;
  for (unsigned n = 2; n < sizeof composite; n++) {
    if (composite[n]) continue;
    sum = sum * 31 + n;
    for (unsigned multiple = n * n; multiple < sizeof composite; multiple += n) composite[multiple] = 1;
  }
  return sum;
}

__attribute__((noinline)) static unsigned fibonacci(unsigned n) { return n < 2 ? n : fibonacci(n - 1) ^ fibonacci(n - 2) * 3; }

__attribute__((noinline)) static int descend(volatile int *above) {
  volatile int here = *above;
  return descend(&here) + here;
}

static int echo(const char *argument) {
  char text[16];
  long size = call(63, 0, (long)text, sizeof text);
  call(64, 2, (long)argument, 4);
  call(64, 1, (long)text, size);
  return -call(64, 1, 8, 1) - call(64, 77, (long)text, 1);
}

__attribute__((used)) static void run(long *stack) {
  const char *argument = stack[0] > 1 ? (const char *)stack[2] : "";
  switch (*argument) {
  case 'e': call(93, echo(argument), 0, 0);
  case 'n': *(volatile int *)8 = 1;
  case 'c': *(volatile char *)"constant" = 1;
  case 'd': ((void (*)(void))composite)();
  case 's': call(999, 0, 0, 0);
  case 'o': descend((int *)stack);
  }
  print(sieve());
  print(fibonacci(14));
  call(93, 7, 0, 0);
}

__asm__(".globl _start\n_start: mv a0, sp\n call run");
