// Reports 1 for a function that keeps to its array, and then 2 when an overflow is caught before it
// has harmed the other local.

void report(unsigned long long), exit(int);

unsigned long __stack_chk_guard = 0x5A1F00D;
static volatile int *other;
static int wasIntact;

void __stack_chk_fail(void) {
  report(1 + wasIntact);
  exit(0);
}

__attribute__((noinline)) void copy(volatile char *to, int count) {
  while (count--) to[count] = 'x';
  wasIntact = *other == 7;
}

__attribute__((noinline)) int victim(int count) {
  char array[16];
  volatile int local = 7;
  other = &local;
  copy(array, count);
  return 1;
}

int main(void) {
  report(victim(16));
  victim(40);
  return 1;
}
