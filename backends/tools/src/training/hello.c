// A program that needs start-up code, output, a long division and soft floats.
int putchar(int);

static const char text[] = "hello";
volatile double scale = 2.5;
unsigned long long total = 1000;

static void print(unsigned long long number, unsigned base) {
  if (number >= base) print(number / base, base);
  putchar('0' + number % base);
}

int main(int count, char **arguments) {
  for (const char *at = text; *at; at++) putchar(*at);
  print(total * scale, count > 1 ? 16 : 10);
  return 0;
}
