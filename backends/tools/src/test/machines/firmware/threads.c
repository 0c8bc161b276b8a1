// Thread-local variables, as two threads see them.

void report(unsigned long long);
void switch_to(int thread);

_Thread_local int counter = 5;
static _Thread_local long long zeros[600];
_Thread_local _Alignas(32) char aligned[3] = "ab";

__attribute__((noinline)) static void work(int amount) {
  int *either = amount > 2 ? &counter : (int *)&zeros[1];
  *either += amount;
  zeros[599] += counter;
  report(counter), report(zeros[1]), report(zeros[599]), report(aligned[1]++);
  report((unsigned long)aligned % 32);
}

int main(void) {
  for (int turn = 0; turn < 5; turn++) {
#ifndef ONE_THREAD
    switch_to(turn % 2);
#else
    switch_to(0);
#endif
    work(turn);
  }
  return 0;
}
