// Reads one va_list in turns: with clang's code, and with the va_arg instructions of lists.ll.

#include <stdarg.h>

typedef unsigned long long u64;
void report(u64 value);
int nextInt(va_list list);
u64 nextLong(va_list list);
double nextDouble(va_list list);

// Fails unless each value is its position. A bit of `turns` says who reads the value.
static int check(unsigned turns, const char *kinds, ...) {
  va_list list;
  va_start(list, kinds);
  for (int at = 0; kinds[at]; at++, turns >>= 1) {
    double value = kinds[at] == 'i'   ? (turns & 1 ? nextInt(list) : va_arg(list, int))
                   : kinds[at] == 'l' ? (turns & 1 ? nextLong(list) : va_arg(list, u64)) >> 31
                                      : (turns & 1 ? nextDouble(list) : va_arg(list, double));
    if (value != at) return 0;
  }
  return 1;
}

#define L(n) n##ULL << 31

int main(void) {
  int right = 0;
  for (unsigned count = 0, turns = ~0; count < 50; count++, turns = turns * 1103515245 + 12345) {
    right += check(turns, "ilili", 0, L(1), 2, L(3), 4);
    right += check(turns, "dddddddiddlllidl", 0., 1., 2., 3., 4., 5., 6., 7, 8., 9., L(10), L(11), L(12), 13, 14., L(15));
  }
  report(right);
  return 0;
}
