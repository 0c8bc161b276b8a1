// Runs a random program.

void random_kernel(unsigned long long *checksum);
void report(unsigned long long value);

int main(void) {
  unsigned long long checksum = 0;
  random_kernel(&checksum);
  report(checksum);
  return 0;
}
