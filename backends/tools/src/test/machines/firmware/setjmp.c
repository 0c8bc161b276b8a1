// Values that are dead on the first return of setjmp are still there on the second.

void report(unsigned long long);
int setjmp(void *) __attribute__((returns_twice));
void longjmp(void *, int) __attribute__((noreturn));

static void *buffer[16];
volatile unsigned source = 3;

__attribute__((noinline)) static void leave(unsigned value) {
  if (source) longjmp(buffer, value | 1);
}

#define EACH(F) F(0) F(1) F(2) F(3) F(4) F(5) F(6) F(7) F(8) F(9) F(10) F(11) F(12) F(13) F(14) F(15) F(16) F(17)
#define READ(n) unsigned old##n = source * (n + 2);
#define REPORT(n) report(old##n);
#define COPY(n) unsigned new##n = old##n;
#define STEP(n) new##n += source + n;
#define SUM(n) +new##n

__attribute__((noinline)) static void spills(void) {
  EACH(READ)
  if (setjmp(buffer)) {
    EACH(REPORT)
    return;
  }
  EACH(COPY)
  for (unsigned turn = 0; turn < source; turn++) {
    EACH(STEP)
    report(turn);
  }
  leave(EACH(SUM));
}

int main(void) {
  spills();
  return 0;
}
