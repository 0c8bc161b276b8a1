// For a target whose division or square root of floats is not correctly rounded. It gives patterns
// for these nodes in place of fdiv and fsqrt. The code generator uses an estimate as it is where the
// IR allows the error, and otherwise refines it to the correctly rounded result.

#ifndef JTBLGEN_ESTIMATES_TD
#define JTBLGEN_ESTIMATES_TD

// Within 2.5 and 3 units in the last place, which are OpenCL's bounds.
def fdiv_estimate : SDNode<"fdiv_estimate", SDTFPBinOp>;
def fsqrt_estimate : SDNode<"fsqrt_estimate", SDTFPUnaryOp>;

#endif
