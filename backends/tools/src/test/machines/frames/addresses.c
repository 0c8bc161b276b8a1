// Each function asks for its callers' frames and return addresses, and reports 1 if they agree with
// what the callers saw themselves.

void report(unsigned long long);

static void *frames[2], *returns[2];
static volatile int size = 24, after;

__attribute__((noinline)) void inner(void) {
  report(__builtin_frame_address(1) == frames[1] && __builtin_frame_address(2) == frames[0]);
  report(__builtin_return_address(1) == returns[1] && __builtin_return_address(2) == returns[0]);
  report((char *)__builtin_frame_address(0) < (char *)frames[1]);
  after++;
}

__attribute__((noinline)) void middle(void) {
  volatile char array[size];
  array[0] = 1;
  frames[1] = __builtin_frame_address(0);
  returns[1] = __builtin_return_address(0);
  inner();
  after += array[0];
}

__attribute__((noinline)) void outer(void) {
  volatile char array[40000];
  array[0] = 1;
  frames[0] = __builtin_frame_address(0);
  returns[0] = __builtin_return_address(0);
  middle();
  after += array[0];
}

__attribute__((noinline)) void *callersReturn(void) { return __builtin_return_address(1); }
__attribute__((noinline)) void *ownReturn(void) { return callersReturn(); }

int main(void) {
  report((unsigned long)ownReturn() - (unsigned long)main < 64);
  outer();
  unsigned long distance = (unsigned long)returns[0] - (unsigned long)main;
  report(distance > 0 && distance < 128);
  return 0;
}
