// Estimates pi from the share of random points that fall inside a circle.

// jcc supplies this function.
int write(int file, const void *bytes, unsigned count);

static unsigned state = 1;

unsigned next_coordinate(void) {
  state = state * 1664525 + 1013904223;
  return state >> 17;
}

unsigned count_hits(unsigned points) {
  unsigned hits = 0;
  while (points--) {
    unsigned x = next_coordinate(), y = next_coordinate();
    hits += x * x + y * y < 1u << 30;
  }
  return hits;
}

void print_number(double number) {
  char text[] = "0.000\n";
  unsigned long long digits = number * 1000 + 0.5;
  for (int at = 4; at > 1; at--, digits /= 10) text[at] = '0' + digits % 10;
  text[0] = '0' + digits;
  write(1, text, 6);
}

int main(void) {
  print_number(4.0 * count_hits(10000) / 10000);
  return 0;
}
