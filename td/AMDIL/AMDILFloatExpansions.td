// Floating-point operations that the hardware does only in part. How well ddiv, dsqrt and d2f round
// is not known, so they are not used: the code generator has exact rules for all three.

// HD4XXX may multiply by the reciprocal, which is flushed to zero if the divisor is huge.
def divide_moderate : SDNode<"AMDILISD::DivideModerate", SDTFPBinOp>;
def float_bits : OutPatFrag<(ops node:$bits), (f32 (bitconvert (i32 $bits)))>;
def divisor_scale : OutPatFrag<(ops node:$y),
  (select (setolt (float_bits !shl(!add(127, 96), 23)), (fabs $y)),
          (float_bits !shl(!sub(127, 32), 23)), (float_bits !shl(127, 23)))>;

let Predicates = [IsHD4XXX] in {
  def DIV_MODERATE : Binary<"div_zeroop(infinity)", divide_moderate, Float>;
  def : Expansion<(f32 (fdiv $x, $y)),
                  (fmul (divide_moderate $x, (fmul $y, (divisor_scale $y))), (divisor_scale $y))>;
}
