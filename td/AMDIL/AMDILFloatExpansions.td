// Floating-point operations that the hardware does only in part. How well ddiv, dsqrt and d2f round
// is not known, so they are not used: the code generator has exact rules for all three.

// HD4XXX may multiply by the reciprocal, which is flushed to zero if the divisor is huge.
class PowerOfTwo<int exponent> {
  int Bits = !shl(!add(127, exponent), 23);
}
def divisor_scale : OutPatFrag<(ops node:$y),
  (f32 (CMOV (i1 (LT PowerOfTwo<96>.Bits, (f32 (ABS $y)))), PowerOfTwo<-32>.Bits, PowerOfTwo<0>.Bits))>;

let Predicates = [IsHD4XXX] in {
  let hasSideEffects = false in
    def DIV_MODERATE : Binary<"div_zeroop(infinity)", null_frag, Float>;
  def : Pat<(f32 (fdiv_estimate f32:$x, f32:$y)),
            (MUL_IEEE (f32 (DIV_MODERATE $x, (f32 (MUL_IEEE $y, (divisor_scale $y))))), (divisor_scale $y))>;
}
