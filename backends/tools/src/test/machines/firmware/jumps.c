// Computed goto, with labels in data, in code, and as differences.

void report(unsigned long long);

__attribute__((noinline)) long interpret(const unsigned char *code) {
  static const void *const table[] = {&&push, &&add, &&multiply, &&repeat, &&same, &&stop};
  const unsigned char *start = code;
  long top = 0, below = 0, count = 3;
  goto *table[*code++];
push:
  below = top, top = *code++;
  goto *table[*code++];
add:
  top += below;
same:
  goto *table[*code++];
multiply:
  top *= below;
  goto *table[*code++];
repeat:
  if (--count) {
    code = start + 4;
    goto add;
  }
  goto *table[*code++];
stop:
  return top;
}

__attribute__((noinline)) int relative(int choice) {
  static const int distances[] = {&&first - &&first, &&second - &&first, &&third - &&first};
  int sum = 0;
  goto *(&&first + distances[choice]);
first:
  sum += 1;
second:
  sum += 20;
third:
  return sum + 300;
}

__attribute__((noinline)) int alternate(int count) {
  void *volatile next = &&even;
  int sum = 0;
again:
  if (count-- == 0) return sum;
  goto *next;
even:
  sum += count, next = &&odd;
  goto again;
odd:
  sum *= 2, next = &&even;
  goto again;
}

__attribute__((noinline)) void *here(void) {
label:
  return &&label;
}

int main(void) {
  static const unsigned char program[] = {0, 2, 0, 5, 1, 4, 0, 3, 2, 3, 5};
  report(interpret(program));
  for (volatile int choice = 0; choice < 3; choice++) report(relative(choice));
  report(alternate(9));
  report(here() != 0);
  return 0;
}
