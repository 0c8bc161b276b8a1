// Each kind of frame, and a call that is inlined.
#include <stdarg.h>
#define APART __attribute__((noinline))

volatile int sink;

APART void keep(volatile char *bytes) { bytes[0] = 1; }

APART int large(void) {
  char bytes[1500];
  keep(bytes);
  return bytes[0];
}

APART int dynamic(int count) {
  char bytes[count];
  keep(bytes);
  return bytes[0];
}

APART int variadic(int count, ...) {
  va_list list;
  va_start(list, count);
  int first = va_arg(list, int);
  va_end(list);
  return first + dynamic(count);
}

static inline int twice(int n) {
  return variadic(n, 1) + large();
}

APART int saving(int a, int b) {
  if (a == 0) return 0;
  return twice(a) + a / b + b;
}

int main(void) {
  volatile int witness = 12345;
  sink = saving(sink, 1);
  sink = saving(sink + 2, sink + 1);
  return witness - 12345;
}
