// Early returns, shared ends and loops of odd shapes, each run along every path.
#define APART __attribute__((noinline))
typedef unsigned char u8;

static volatile u8 sink;
static u8 data[8] = {3, 0, 7, 200, 1, 0, 255, 9};

APART u8 note(u8 x) { return sink = sink * 3 + x; }

APART u8 keeps_arguments(u8 a, u8 b, u8 c) {
  if (a == 0) return b;
  note(c);
  return a + b + note(c);
}

APART u8 keeps_what_it_loaded(const u8 *p, u8 b) {
  if (!p) return 1;
  u8 first = p[0];
  if (first == 0) return b;
  if (first > 100) return first - b;
  note(b);
  return first + note(p[1]) + b;
}

APART u8 searches_first(const u8 *p, u8 wanted) {
  for (u8 i = 0; i < 8; i++)
    if (p[i] == wanted) return note(i) + i + wanted;
  return wanted;
}

APART u8 has_a_large_frame(u8 a, u8 b) {
  if (a < 2) return b;
  volatile u8 local[300];
  local[a] = b;
  local[299] = a;
  return local[a] + local[299];
}

APART u8 recurses(u8 n) { return n < 2 ? n : recurses(n - 1) ^ recurses(n - 2) * 3; }

APART u8 ends_alike(u8 a, u8 b) {
  switch (a) {
    case 0: note(1); sink = b; sink = 5; break;
    case 1: sink = 9; sink = b; sink = 5; break;
    case 2: note(b); note(2); sink = 5; break;
    case 3: return b;
    case 4: sink = a; note(2); sink = 5; break;
    case 7: sink = 4; return note(b) + 1;
    case 9: sink = 6; return note(b) + 1;
  }
  return sink + a;
}

APART u8 enters_a_loop_twice(u8 a, u8 n) {
  if (a & 1) goto middle;
  for (;;) {
    a += note(n);
  middle:
    if (__builtin_expect(n-- == 0, 0)) return a;
    if (__builtin_expect(a > 200, 0)) sink ^= a;
    if (a & 2) continue;
    sink += 2;
  }
}

APART void spins(u8 a) {
  if (a == 99)
    for (;;) {}
}

unsigned long long checksum(void) {
  unsigned short sum = 0;
  for (u8 a = 0; a < 11; a++) {
    for (u8 b = 0; b < 7; b++) {
      sum = sum * 31u + keeps_arguments(a, b, a ^ b);
      sum = sum * 31u + keeps_what_it_loaded(a ? data + b : 0, a);
      sum = sum * 31u + searches_first(data, a + b);
      sum = sum * 31u + has_a_large_frame(a, b);
      sum = sum * 31u + recurses(b);
      sum = sum * 31u + ends_alike(a, b);
      sum = sum * 31u + enters_a_loop_twice(a, b);
      spins(a);
    }
  }
  return sum ^ sink;
}

#ifdef ALONE
int main(void) { return (unsigned)checksum() % 251; }
#endif
