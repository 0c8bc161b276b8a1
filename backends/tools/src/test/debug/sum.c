// The tests name the lines of this file by their numbers.
struct point { int x; short y; unsigned low : 3, high : 5; struct point *next; };
enum color { RED, GREEN = 5, NEGATIVE = -2 };
typedef union { char bytes[2]; const short whole; } cell;

int total = 7;
enum color hue = NEGATIVE;
static cell cells[2][2] = {{{{1, 1}}}};

static int square(int n) {
  int product = n * n;
  return product;
}

int sum(int count, struct point *p) {
  static int calls = 40;
  int s = 0;
  for (int i = 1; i <= count; i++) {
    s += square(i);
  }
  for (int i = 9; i < 10; i++) {
    calls += i / count;
  }
  return s + p->x + cells[0][0].bytes[count - 3];
}

int main(void) {
  struct point p = {3, -4, 5, 6, 0};
  total = sum(3, &p);
  return total + hue;
}
