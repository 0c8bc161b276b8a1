// How to compute an operation that no pattern covers. Every target gets these, and may add its own.
//
// The rules that match a node are tried, the most specific first, until one needs only what the
// target can do. A rule with no types in it holds for integers of any width. Constants are folded
// as the result is built, and equal subtrees are computed once.

// Where no pattern covers `source`, it is computed as `result`, which is a tree of other nodes.
class Expansion<dag source, dag result> {
  dag PatternToMatch = source;
  dag Replacement = result;
  list<Predicate> Predicates = [];
  int AddedComplexity = 0;
}

def _bit_width : ComputedImmediate<"Width">;
def _top_bit_index : ComputedImmediate<"Width - 1">;
def _half_width : ComputedImmediate<"Width / 2">;

def _sign_bit : OutPatFrag<(ops), (shl 1, _top_bit_index)>;
def _sign_mask : OutPatFrag<(ops node:$x), (sra $x, _top_bit_index)>;
def _negate_if : OutPatFrag<(ops node:$x, node:$mask), (sub (xor $x, $mask), $mask)>;

include "jtblgen/IntegerExpansions.td"
include "jtblgen/FloatExpansions.td"
include "jtblgen/HalfExpansions.td"

def : Expansion<(atomic_load_sub $address, $x), (atomic_load_add $address, (ineg $x))>;
