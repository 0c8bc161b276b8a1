// Constructors, destructors and aliases. support.c has the other side.

void report(unsigned long long);
void run_constructors(void), run_destructors(void), use_aliases(void);

__attribute__((constructor)) static void third(void) { report(3); }
__attribute__((constructor(2000))) static void second(void) { report(2); }
__attribute__((constructor)) static void fourth(void) { report(4); }
__attribute__((constructor(101))) static void first(void) { report(1); }
__attribute__((destructor(101))) static void last(void) { report(6); }
__attribute__((destructor)) static void next_to_last(void) { report(5); }

int usual(void) { return 10; }
int kept(void) __attribute__((weak, alias("usual")));
int replaced(void) __attribute__((weak, alias("usual")));

__attribute__((weak)) int overridden(void) { return 20; }
int original(void) __attribute__((alias("overridden")));

static int counter = 30;
extern int one_name __attribute__((alias("counter"))), other_name __attribute__((alias("counter")));

int main(void) {
  run_constructors();
  report(kept()), report(replaced()), report(overridden()), report(original());
  use_aliases();
  report(counter);
  run_destructors();
  return 0;
}
