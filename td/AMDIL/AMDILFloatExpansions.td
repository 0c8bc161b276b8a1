// Floating-point operations that are built from the estimates of the hardware.

// The hardware only estimates a root. Each step doubles the good bits of 1 / sqrt(x), and the last
// corrects the root by its exact residual. Scaling small numbers keeps that from underflowing.
def estimate_rsqrt : SDNode<"AMDILISD::EstimateRsqrt", SDTFPUnaryOp>;
let Predicates = [HasDoubles, HasHD5XXX] in
  def DRSQ : Unary<"drsq_zeroop(infinity)", estimate_rsqrt, Double>;

class PowerOfTwo<int exponent> : OutPatFrag<(ops), (double_bits !shl(!add(exponent, 1023), 52))>;
def halved : OutPatFrag<(ops node:$x), (fmul $x, PowerOfTwo<-1>)>;
def refine_rsqrt : OutPatFrag<(ops node:$x, node:$r),
  (fma (halved $r), (fma (fneg (fmul $x, $r)), $r, PowerOfTwo<0>), $r)>;
def root_from : OutPatFrag<(ops node:$x, node:$r),
  (fma (fma (fneg (fmul $x, $r)), (fmul $x, $r), $x), (halved $r), (fmul $x, $r))>;
def refined_root : OutPatFrag<(ops node:$x),
  (root_from $x, (refine_rsqrt $x, (refine_rsqrt $x, (estimate_rsqrt $x))))>;
def is_tiny : OutPatFrag<(ops node:$x), (setolt $x, PowerOfTwo<-500>)>;
def : Expansion<(f64 (fsqrt $x)),
  (select (setoeq (fadd $x, $x), $x), (select (setolt $x, (double_bits 0)), (fsub $x, $x), $x),
          (fmul (refined_root (fmul $x, (select (is_tiny $x), PowerOfTwo<600>, PowerOfTwo<0>))),
                (select (is_tiny $x), PowerOfTwo<-300>, PowerOfTwo<0>)))>;
