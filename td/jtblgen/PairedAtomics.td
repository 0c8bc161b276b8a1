// Atomic accesses of twice the widest register. The value travels as two words, the lower first.
// A target that has patterns for these nodes gets such loads, stores and cmpxchg, and every
// atomicrmw. The code of a pattern may ask for N.access() and N.synchronization().

#ifndef JTBLGEN_PAIRED_ATOMICS_TD
#define JTBLGEN_PAIRED_ATOMICS_TD

// A node that gives `results` words, and takes an address and `operands` words.
class PairedAtomic<string name, int results, int operands>
    : SDNode<"PairedAtomic::" # name,
             SDTypeProfile<results, !add(operands, 1), [SDTCisPtrTy<results>]>, [SDNPSideEffect]>;

def atomic_load_pair : PairedAtomic<"Load", 2, 0>;
def atomic_store_pair : PairedAtomic<"Store", 0, 2>;
def atomic_swap_pair : PairedAtomic<"Swap", 2, 2>;
def atomic_cmp_swap_pair : PairedAtomic<"CompareAndSwap", 2, 4>;

#endif
