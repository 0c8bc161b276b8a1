// The start, the output and the few functions of libc that the programs need, on Linux's system calls.
// Debian has no picolibc for PowerPC, and one small library keeps the machines comparable.
#include <stddef.h>
#include <stdint.h>

#if defined __riscv
enum { EXIT = 93, WRITE = 64 };
#else
enum { EXIT = 1, WRITE = 4 };
#endif

static void system_call(long number, long first, long second, long third) {
#if defined __arm__
  register long r7 __asm__("r7") = number, r0 __asm__("r0") = first, r1 __asm__("r1") = second, r2 __asm__("r2") = third;
  __asm__ volatile("svc 0" : "+r"(r0) : "r"(r7), "r"(r1), "r"(r2) : "memory");
#elif defined __powerpc__
  register long r0 __asm__("r0") = number, r3 __asm__("r3") = first, r4 __asm__("r4") = second, r5 __asm__("r5") = third;
  __asm__ volatile("sc" : "+r"(r0), "+r"(r3) : "r"(r4), "r"(r5) : "memory", "cr0");
#else
  register long a7 __asm__("a7") = number, a0 __asm__("a0") = first, a1 __asm__("a1") = second, a2 __asm__("a2") = third;
  __asm__ volatile("ecall" : "+r"(a0) : "r"(a7), "r"(a1), "r"(a2) : "memory");
#endif
}

void exit(int status) {
  for (;;) system_call(EXIT, status, 0, 0);
}

void abort(void) { exit(134); }
void __assert_func(const char *file, int line, const char *function, const char *text) { abort(); }
int raise(int signal) { return abort(), 0; }

int main(void);
void _start(void) { exit(main()); }

void print_checksum(uint32_t value) {
  char text[9] = {[8] = '\n'};
  for (int at = 7; at >= 0; at--, value >>= 4) text[at] = "0123456789abcdef"[value & 15];
  system_call(WRITE, 1, (long)text, sizeof text);
}

typedef uint32_t __attribute__((may_alias)) word;

// Copies upwards, which memmove relies on.
void *memcpy(void *destination, const void *source, size_t count) {
  char *to = destination;
  const char *from = source;
  if (((uintptr_t)to | (uintptr_t)from) % 4 == 0) {
    for (; count >= 4; count -= 4, to += 4, from += 4) *(word *)to = *(const word *)from;
  }
  while (count--) *to++ = *from++;
  return destination;
}

void *memmove(void *to, const void *from, size_t count) {
  if ((uintptr_t)to - (uintptr_t)from >= count) return memcpy(to, from, count);
  while (count--) ((char *)to)[count] = ((const char *)from)[count];
  return to;
}

void *memset(void *destination, int value, size_t count) {
  char *to = destination;
  if ((uintptr_t)to % 4 == 0) {
    for (; count >= 4; count -= 4, to += 4) *(word *)to = (unsigned char)value * 0x01010101u;
  }
  while (count--) *to++ = value;
  return destination;
}

int memcmp(const void *first, const void *second, size_t count) {
  for (const unsigned char *a = first, *b = second; count--; a++, b++) {
    if (*a != *b) return *a - *b;
  }
  return 0;
}

int bcmp(const void *first, const void *second, size_t count) { return memcmp(first, second, count); }

size_t strlen(const char *text) {
  size_t length = 0;
  while (text[length]) length++;
  return length;
}

int strcmp(const char *a, const char *b) {
  while (*a && *a == *b) a++, b++;
  return (unsigned char)*a - (unsigned char)*b;
}

// Digits alone, with no sign and no check of the range.
long strtol(const char *text, char **end, int base) {
  long value = 0;
  if (base == 16 && text[0] == '0' && (text[1] | 32) == 'x') text += 2;
  for (;; text++) {
    unsigned digit = *text <= '9' ? *text - '0' : (*text | 32) >= 'a' ? (*text | 32) - 'a' + 10 : base;
    if (digit >= base) return *end = (char *)text, value;
    value = value * base + digit;
  }
}

// No input has a number with a fraction.
double strtod(const char *text, char **end) { return abort(), 0; }

// Nothing is ever freed. The size of a block lies before it.
void *malloc(size_t size) {
  static _Alignas(16) char heap[4 << 20];
  static size_t used;
  size_t *block = (size_t *)(heap + used + 16);
  used += (size + 31) & ~15;
  if (used > sizeof heap) abort();
  block[-1] = size;
  return block;
}

void *calloc(size_t count, size_t size) { return malloc(count * size); }
void free(void *block) {}

void *realloc(void *block, size_t size) {
  size_t old = block ? ((size_t *)block)[-1] : 0;
  return size <= old ? block : memcpy(malloc(size), block, old);
}

// Shell's sort, for elements that are made of words.
void qsort(void *base, size_t count, size_t size, int (*compare)(const void *, const void *)) {
  for (size_t gap = count / 2; gap; gap = gap == 2 ? 1 : gap * 5 / 11) {
    for (size_t next = gap; next < count; next++) {
      for (size_t at = next; at >= gap; at -= gap) {
        word *a = (word *)((char *)base + (at - gap) * size), *b = (word *)((char *)base + at * size);
        if (compare(a, b) <= 0) break;
        for (size_t i = 0; i < size / 4; i++) {
          word kept = a[i];
          a[i] = b[i];
          b[i] = kept;
        }
      }
    }
  }
}

#if defined __arm__
#define ALIGNED_TO(n)                                                                             \
  void __aeabi_memcpy##n(void *to, const void *from, size_t count) { memcpy(to, from, count); }   \
  void __aeabi_memmove##n(void *to, const void *from, size_t count) { memmove(to, from, count); } \
  void __aeabi_memset##n(void *to, size_t count, int value) { memset(to, value, count); }         \
  void __aeabi_memclr##n(void *to, size_t count) { memset(to, 0, count); }
ALIGNED_TO()
ALIGNED_TO(4)
ALIGNED_TO(8)

void __aeabi_unwind_cpp_pr0(void) {}
void __aeabi_unwind_cpp_pr1(void) {}
#endif
