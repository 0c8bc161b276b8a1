// What jcc supplies: data, constructors, thread-local variables, routines, input, output and the status.
// The output is the same on every machine.
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

int putchar(int);
int getchar(void);
ptrdiff_t write(int, const void *, size_t);
void *memcpy(void *, const void *, size_t);

static void text(const char *at) { while (*at) putchar(*at++); }
static void number(uint64_t value) {
  if (value > 9) number(value / 10);
  putchar('0' + value % 10);
}

__attribute__((noinline)) static void line(const char *format, ...) {
  va_list list;
  va_start(list, format);
  for (; *format; format++) {
    if (*format == 'I') number(va_arg(list, int));
    else if (*format == 'L') number(va_arg(list, uint64_t));
    else if (*format == 'D') number(va_arg(list, double));
    else putchar(*format);
  }
  va_end(list);
  putchar('\n');
}

char odd[3] = {1, 2, 3};
int cleared[40];
volatile uint64_t wide = 0x123456789ABCDEF0;
volatile float side = 12.5f;
#if __has_feature(tls)
_Thread_local
#endif
int own = 7, blank;
static void (*volatile print)(const char *) = text;

__attribute__((constructor)) static void second(void) { text("second\n"); }
__attribute__((constructor(200))) static void first(void) { text("first\n"); }
__attribute__((destructor(200))) static void last(void) { text("last\n"); }
__attribute__((destructor)) static void after(void) { text("after\n"); }

// These names are also those of sections that linkers treat specially.
__attribute__((noinline)) int start(void) { return odd[0] + odd[2]; }
void unused(void) { text("never"); }

int main(int count, char **arguments) {
  int sum = arguments[count] != NULL;
  for (int at = 0; at < 40; at++) sum += cleared[at];
  line("data I I", start(), sum);
  blank += own++;
  line("thread I I", own, blank);
  line("wide I L I L", 1, wide / 1000003, 2, wide % 1000003);
  line("float D I D", side * side, 3, 1000 / side);
  char copy[6];
  memcpy(copy, "copy\n", sum + 6);
  print(copy);
#ifndef NO_INPUT
  for (int next; (next = getchar()) >= 0;) putchar(next >= 'a' ? next - 32 : next);
#endif
  return 43 + write(-1, copy, 1);
}
