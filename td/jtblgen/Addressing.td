// Addresses that move their pointer, and accesses that need no alignment. Include this file after
// Target.td; docs/addressing.md is the guide.

#ifndef JTBLGEN_ADDRESSING_TD
#define JTBLGEN_ADDRESSING_TD

// Each of these is the address of a load or a store, and adds a signed step to its pointer:
//
//   (load (post_inc $p, 4))          reads at p, as C's *p++ does
//   (store $v, (pre_inc $p, -2))     writes at p - 2, as C's *--p does
//
// The operand that takes the pointer is tied to an output, which receives the sum.
def _SDTIncrement : SDTypeProfile<1, 2, [SDTCisPtrTy<0>, SDTCisSameAs<0, 1>, SDTCisSameAs<0, 2>]>;
def post_inc : GenericNode<"POST_INCREMENT", _SDTIncrement>;
def pre_inc : GenericNode<"PRE_INCREMENT", _SDTIncrement>;

// The patterns that load and store these types in memory also take an address that is only a
// multiple of `alignment` bytes. Any other such access is cut into aligned pieces.
class UnalignedAccess<list<ValueType> types, int alignment = 1> {
  list<ValueType> MemoryTypes = types;
  int LeastAlignment = alignment;
  list<Predicate> Predicates = [];
}

// A load or a store that is aligned to its size, for an instruction that needs more alignment than
// an UnalignedAccess promises: (AlignedLoad<load> $address).
defvar _isAligned = "return N.access().alignment() >= N.access().type().bytes();";
class AlignedLoad<PatFrag access> : PatFrag<(ops node:$a), (access node:$a), _isAligned>;
class AlignedStore<PatFrag access>
    : PatFrag<(ops node:$v, node:$a), (access node:$v, node:$a), _isAligned>;

#endif
