// For a target with an atomic increment and decrement that wrap at a bound, as CUDA's atomicInc does.
// Without a pattern for these nodes, each is a loop around atomic_cmp_swap.

#ifndef JTBLGEN_WRAPPING_ATOMICS_TD
#define JTBLGEN_WRAPPING_ATOMICS_TD

let Properties = [SDNPMayLoad, SDNPMayStore] in {
  def atomic_load_uinc_wrap : GenericNode<"ATOMIC_LOAD_UINC_WRAP", SDTAtomic2>;
  def atomic_load_udec_wrap : GenericNode<"ATOMIC_LOAD_UDEC_WRAP", SDTAtomic2>;
}

#endif
