// The little of a C library that these programs need under qemu-riscv32. clang compiles it.

typedef unsigned u32;
void report(unsigned long long);

#define SAVED(op)                                                                          \
  op " ra, 0(a0)\n" op " sp, 4(a0)\n" op " s0, 8(a0)\n" op " s1, 12(a0)\n"                 \
  ".irp n, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11\n" op " s\\n, 8 + 4 * \\n(a0)\n .endr\n"
__asm__(".globl setjmp, longjmp\n"
        "setjmp:\n" SAVED("sw") "li a0, 0\n ret\n"
        "longjmp:\n" SAVED("lw") "mv a0, a1\n ret\n");

typedef void (*Function)(void);
extern Function __init_array_start[], __init_array_end[], __fini_array_start[], __fini_array_end[];
void run_constructors(void) {
  for (Function *each = __init_array_start; each < __init_array_end; each++) (*each)();
}
void run_destructors(void) {
  for (Function *each = __fini_array_end; each > __fini_array_start;) (*--each)();
}

extern int one_name __attribute__((weak)), other_name __attribute__((weak));
int replaced(void) { return 11; }
int overridden(void) { return 21; }
void use_aliases(void) {
  *(volatile int *)&one_name += 1;
  report(*(volatile int *)&other_name);
}

static _Alignas(64) char storage[2][8192];
static int current;

// Copies the segment of thread-local data when a thread first runs.
void switch_to(int thread) {
  extern const char __ehdr_start[];
  static int started[2];
  const u32 *header = (const u32 *)(__ehdr_start + *(const u32 *)(__ehdr_start + 28));
  for (int left = *(const short *)(__ehdr_start + 44); left && !started[thread]; left--, header += 8) {
    if (header[0] == 7) __builtin_memcpy(storage[thread], (void *)header[2], header[4]);
  }
  started[thread] = 1;
  current = thread;
  __asm__ volatile("mv tp, %0" : : "r"(storage[thread]));
}

struct Control { u32 size, alignment, place; const void *start; };
void *__emutls_get_address(struct Control *control) {
  static u32 used = 1;
  if (!control->place) {
    control->place = (used + control->alignment - 1) & -control->alignment;
    used = control->place + control->size;
    for (int thread = 0; thread < 2 && control->start; thread++) {
      __builtin_memcpy(storage[thread] + control->place, control->start, control->size);
    }
  }
  return storage[current] + control->place;
}

#define NAMED(name) __asm__(name)
#define UPDATE(T, n, op, value)                                                              \
  T update_##op##n(T *cell, T operand) NAMED("__atomic_fetch_" #op "_" #n);                  \
  T update_##op##n(T *cell, T operand) { T old = *cell; *cell = value; return old; }         \
  T sync_##op##n(T *cell, T operand) NAMED("__sync_fetch_and_" #op "_" #n);                  \
  T sync_##op##n(T *cell, T operand) { return update_##op##n(cell, operand); }
#define ATOMICS(T, n)                                                                        \
  UPDATE(T, n, add, old + operand) UPDATE(T, n, sub, old - operand)                          \
  UPDATE(T, n, nand, ~(old & operand)) UPDATE(T, n, xor, old ^ operand)                      \
  T load##n(T *cell) NAMED("__atomic_load_" #n);                                             \
  T load##n(T *cell) { return *cell; }                                                       \
  void store##n(T *cell, T value) NAMED("__atomic_store_" #n);                               \
  void store##n(T *cell, T value) { *cell = value; }                                         \
  T swap##n(T *cell, T value) NAMED("__atomic_exchange_" #n);                                \
  T swap##n(T *cell, T value) { T old = *cell; *cell = value; return old; }                  \
  T set##n(T *cell, T value) NAMED("__sync_lock_test_and_set_" #n);                          \
  T set##n(T *cell, T value) { return swap##n(cell, value); }                                \
  T compare##n(T *cell, T expected, T value) NAMED("__sync_val_compare_and_swap_" #n);       \
  T compare##n(T *cell, T expected, T value) { return swap##n(cell, *cell == expected ? value : *cell); } \
  _Bool exchange##n(T *cell, T *expected, T value) NAMED("__atomic_compare_exchange_" #n);   \
  _Bool exchange##n(T *cell, T *expected, T value) {                                         \
    T wanted = *expected;                                                                    \
    return (*expected = compare##n(cell, wanted, value)) == wanted;                          \
  }
ATOMICS(unsigned char, 1)
ATOMICS(unsigned short, 2)
ATOMICS(unsigned, 4)
