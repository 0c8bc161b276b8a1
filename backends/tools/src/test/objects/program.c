// Needs most kinds of symbol and section, a table of jumps, and calls in both directions.
void report(unsigned long long);

int tentative;
static short zeros[100];
const char *const words[] = {"one", "two" + 1, "three"};
__attribute__((weak)) int absent(int);
__attribute__((weak)) int replaceable(void) { return 3; }
int other_name(void) __attribute__((alias("replaceable")));
int (*pointer)(void) = other_name;

__attribute__((aligned(64), noinline)) static int choose(int n) {
  switch (n) {
  case 0: return *words[n + 1];
  case 1: return replaceable();
  case 2: return zeros[7]++;
  case 3: return pointer() * 9;
  case 4: return tentative += 5;
  case 5: return absent ? absent(n) : 8;
  case 99: __builtin_trap();
  }
  return -1;
}

int main(void) {
  for (volatile int n = 0; n < 14; n++) report(choose(n % 7) * 1234567891011ull / (n + 1));
  return 0;
}
