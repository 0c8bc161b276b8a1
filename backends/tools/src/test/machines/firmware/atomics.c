// Atomics of each width, on a machine that has no instruction for them.

void report(unsigned long long);

#define TRY(T)                                                                      \
  do {                                                                              \
    static T cells[4] = {1, 2, 3, 4};                                               \
    T *cell = &cells[1], expected = 9;                                              \
    __atomic_store_n(cell, (T)0x8877665544332211, __ATOMIC_RELEASE);                \
    report(__atomic_fetch_add(cell, 200, __ATOMIC_SEQ_CST));                        \
    report(__atomic_sub_fetch(cell, 3, __ATOMIC_RELAXED));                          \
    report(__atomic_fetch_nand(cell, 0x5A, __ATOMIC_ACQUIRE));                      \
    report(__atomic_fetch_xor(cell, 0x0F, __ATOMIC_ACQ_REL));                       \
    report(__atomic_fetch_min(cell, 77, __ATOMIC_SEQ_CST));                         \
    report(__atomic_compare_exchange_n(cell, &expected, 6, 0, __ATOMIC_SEQ_CST, 0)); \
    report(__atomic_compare_exchange_n(cell, &expected, 6, 0, __ATOMIC_SEQ_CST, 0)); \
    report(__atomic_exchange_n(cell, expected, __ATOMIC_SEQ_CST));                  \
    __atomic_thread_fence(__ATOMIC_SEQ_CST);                                        \
    report(__atomic_load_n(cell, __ATOMIC_ACQUIRE));                                \
    report(cells[0] + cells[2] + cells[3]);                                         \
  } while (0)

int main(void) {
  TRY(unsigned char);
  TRY(unsigned short);
  TRY(unsigned);
  return 0;
}
