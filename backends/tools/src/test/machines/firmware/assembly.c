// Inline assembly for RISC-V, with each kind of operand.

typedef unsigned long long u64;
void report(u64);

volatile int seed = 7;
int table[4] = {10, 20, 30, 40};
register unsigned global_pointer __asm__("gp");

__attribute__((noinline)) static void operands(int a, int b) {
  int sum, difference;
  __asm__("add %0, %2, %3\n sub %1, %2, %3" : "=&r"(sum), "=r"(difference) : "r"(a), "r"(b));
  report(sum), report(difference);
  __asm__("slli %0, %0, %1" : "+r"(sum) : "K"(3));
  report(sum);
  // The input stays live, so the tied output needs a copy.
  __asm__("addi %0, %0, %n2" : "=r"(sum) : "0"(a), "n"(5));
  report(sum), report(a);
  // Equal inputs may not share a register with an output that is written early.
  int twice = a;
  __asm__("addi %0, %0, 1\n add %0, %0, %1" : "+&r"(twice) : "r"(a));
  report(twice);
  __asm__("add%i2 %0, %1, %z2" : "=r"(sum) : "r"(a), "rI"(100));
  report(sum);
  __asm__("add%i2 %0, %1, %z2" : "=r"(sum) : "r"(a), "rI"(b));
  report(sum);
  __asm__("sub %0, %z1, %2" : "=r"(sum) : "rJ"(0), "r"(b));
  report(sum);
  __asm__("lui %0, %%hi(%1)\n lw %0, %%lo(%1)(%0)" : "=r"(sum) : "i"(&table[2]));
  report(sum);
  __asm__("li %0, 3\n.Lagain%=: addi %0, %0, 4\n blt %0, %1, .Lagain%=" : "=&r"(sum) : "r"(40));
  report(sum);
}

__attribute__((noinline)) static void memory(int a) {
  int local = a, old;
  __asm__("lw %0, %1\n sw %2, %1" : "=&r"(old), "+m"(local) : "r"(99));
  report(old), report(local);
  __asm__("sw %1, %0" : "=m"(table[a & 3]) : "r"(a));
  report(table[3]);
  __asm__("lw %0, %1" : "=r"(old) : "A"(table[1]));
  report(old);
  table[0] = 1;
  __asm__ volatile("sw %1, 0(%0)" : : "r"(table), "r"(2) : "memory");
  report(table[0]);
}

// No instruction names these operands, so every kind of register or memory will do.
__attribute__((noinline)) static void types(int a) {
  u64 wide = 0x123456789ULL * a;
  double number = a;
  signed char narrow = -a;
  __asm__("" : "+r"(wide), "+r"(number), "+r"(narrow), "+g"(a));
  __asm__ volatile("" : : "X"(a), "g"(wide), "m"(table));
  report(wide), report((int)number), report(narrow), report(a);
  __asm__("addi %0, %0, 1" : "+r"(wide));
  report(wide);
}

__attribute__((noinline)) static int named(int a, int b) {
  register int first __asm__("t3") = a, second __asm__("s1") = b, result __asm__("a0");
  __asm__("sub a0, t3, s1" : "=r"(result) : "r"(first), "r"(second));
  return result + a;
}

#define CLEAR(r) "li " #r ", 0\n"
// Only a0 and a1 are left, and the frame has a variable size.
__attribute__((noinline)) static int clobbers(int a) {
  volatile int array[a];
  array[a - 1] = 5;
  int b = seed * 3, c = seed * 5, d = seed + 9, copy;
  __asm__ volatile(CLEAR(a2) CLEAR(a3) CLEAR(a4) CLEAR(a5) CLEAR(a6) CLEAR(a7) CLEAR(t0) CLEAR(t1)
                   CLEAR(t2) CLEAR(t3) CLEAR(t4) CLEAR(t5) CLEAR(t6) CLEAR(s2) CLEAR(s3) CLEAR(s4)
                   CLEAR(s5) CLEAR(s6) CLEAR(s7) CLEAR(s8) CLEAR(s9) CLEAR(s10) CLEAR(s11) CLEAR(ra)
                   "mv %0, %1"
                   : "=r"(copy) : "r"(b)
                   : "a2", "a3", "a4", "a5", "a6", "a7", "t0", "t1", "t2", "t3", "t4", "t5", "t6", "s2",
                     "s3", "s4", "s5", "s6", "s7", "s8", "s9", "s10", "s11", "ra", "cc");
  return copy + b * c + d + array[a - 1];
}

__attribute__((noinline)) static int jumps(int a) {
  int shifted;
  __asm__ goto("slli %0, %1, 1\n bltz %1, %l[negative]\n beqz %1, %l[zero]"
               : "=&r"(shifted) : "r"(a) : : negative, zero);
  __asm__ goto("bgeu %0, %1, %l2" : : "r"(a), "r"(100) : : zero);
  return shifted + 1;
negative:
  return shifted - 1;
zero:
  return 1000;
}

// The branch around the text does not reach.
__attribute__((noinline)) static int far(int a) {
  if (a > 3) __asm__ volatile(".rept 1100\n addi %0, %0, 1\n .endr" : "+r"(a));
  return a;
}

int main(void) {
  int a = seed, b = seed + 4, c = seed * 6, d = seed - 1;
  operands(a, b), memory(a), types(a);
  report(named(a, c)), report(clobbers(a));
  report(jumps(a)), report(jumps(-a)), report(jumps(0)), report(jumps(200));
  report(far(a)), report(far(a - 5));
  global_pointer = a;
  report(global_pointer + b * c + d);
  return 0;
}
