// Values that are dead on the first return of setjmp are still there on the second.

void report(unsigned long long);

// clang has __builtin_setjmp only for some targets, so this names its intrinsics.
#ifdef BUILTIN
int setjmp(void *) __asm__("llvm.eh.sjlj.setjmp");
void resume(void *) __asm__("llvm.eh.sjlj.longjmp");
#define longjmp(buffer, value) (sink = value, resume(buffer))
#else
int setjmp(void *) __attribute__((returns_twice));
void longjmp(void *, int) __attribute__((noreturn));
#endif

static void *buffer[16];
volatile unsigned source = 3, sink;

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

__attribute__((noinline)) static void busy(void) {
  EACH(READ)
  EACH(REPORT)
  leave(0);
}

// The frame has a pointer of its own, and the last call must not take the frame's place.
__attribute__((noinline)) static void grows(void) {
  volatile unsigned array[source];
  array[1] = 8;
  if (setjmp(buffer)) return report(array[1]);
  busy();
}

__attribute__((noinline)) static void ends_in_a_call(unsigned value) {
  if (setjmp(buffer)) return report(value);
  busy();
}

int main(void) {
  EACH(READ)
  spills(), grows(), ends_in_a_call(source);
  EACH(REPORT)
  return 0;
}
