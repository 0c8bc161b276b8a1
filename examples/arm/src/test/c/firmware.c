// Inline assembly, thread-locals, atomics and computed jumps. Each result is reported.

typedef unsigned long long u64;
void report(u64);

static _Thread_local int counter;
static _Thread_local u64 totals[4];
static u64 blocks[2][16];
static volatile int seven = 7;

// Linux's system call set_tls.
static void run_as(void *block) {
  register void *r0 __asm__("r0") = block;
  register int r7 __asm__("r7") = 0xF0005;
  __asm__ volatile("svc #0" : "+r"(r0) : "r"(r7) : "memory");
}

__attribute__((noinline)) static u64 count(int step) { return totals[step & 3] += counter += step; }

__attribute__((noinline)) static int interpret(const char *code) {
  static void *const steps[] = {&&stop, &&twice, &&next};
  int value = 1;
  goto *steps[*code++];
twice: value *= 2; goto *steps[*code++];
next: value++; goto *steps[*code++];
stop: return value;
}

int main(void) {
  for (int turn = 0; turn < 5; turn++) {
    run_as(blocks[turn & 1]);
    report(count(turn + seven));
  }
  report(__builtin_thread_pointer() == blocks[0]);
  report(interpret(seven ? "\1\2\1\1\2" : "\2"));

  int word = seven, result;
  u64 product;
  __asm__("add %0, %1, %2" : "=r"(result) : "r"(word), "I"(0xFF000));
  report(result);
  __asm__("ldr %0, %1" : "=r"(result) : "m"(seven));
  report(result);
  __asm__("umull %Q0, %R0, %1, %2" : "=&r"(product) : "r"(-word), "r"(word * 99));
  report(product);
  __asm__("cmp %1, #7\n moveq %0, #1\n movne %0, #2" : "=r"(result) : "r"(word) : "cc");
  report(result);
  __asm__("ldrd %0, %H0, %1" : "=r"(product) : "m"(totals[3]));
  report(product);
  __atomic_fetch_add(&seven, 5, __ATOMIC_SEQ_CST);
  report(__atomic_load_n(&seven, __ATOMIC_ACQUIRE));
  double root = word * 1e6;
  float single = word;
  __asm__("vsqrt.f64 %P0, %P0" : "+w"(root));
  __asm__("vneg.f32 %0, %0" : "+t"(single));
  report((int)(root + single));
  return 0;
}
