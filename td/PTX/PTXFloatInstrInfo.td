// Floating-point instructions. With an explicit .rn, ptxas does not fuse what we left apart.

class Contractible<SDPatternOperator operator>
    : PatFrag<(ops node:$a, node:$b), (operator node:$a, node:$b), "return N.allowsContraction();">;

// The sign and the payload of a NaN that neg or abs gives are unspecified. Where the program could see
// them, the expansions work on the bits.
class AnyNaN<SDNode operator> : PatFrag<(ops node:$a), (operator node:$a), "return N.allowsAnyNaN();">;

// The same as fusable_mul_add, unless the product must flush.
def exact_mul : PatFrag<(ops node:$a, node:$b), (fusable_mul node:$a, node:$b), "return !N.flushesSubnormals();">;
def exact_mul_add
    : PatFrag<(ops node:$a, node:$b, node:$c), (Contractible<fadd> (exact_mul node:$a, node:$b), node:$c)>;

def float_one : PatLeaf<(fpimm), [{
  return N.value() == (N.hasType(ValueType.F32) ? 0x3F800000L : 0x3FF0000000000000L);
}]>;
def reciprocal : PatFrag<(ops node:$a), (fdiv float_one, node:$a)>;

foreach type = floatTypes in {
  defvar suffix = ".f" # type.Bits;

  let isCommutable = true in {
    def ADD_ # type : Binary<"add.rn" # suffix, fadd, type>;
    def MUL_ # type : Binary<"mul.rn" # suffix, fmul, type>;
    def MIN_ # type : Binary<"min" # suffix, fminnum, type>;
    def MAX_ # type : Binary<"max" # suffix, fmaxnum, type>;
  }
  def SUB_ # type : Binary<"sub.rn" # suffix, fsub, type>;
  def NEG_ # type : Unary<"neg" # suffix, AnyNaN<fneg>, type>;
  def ABS_ # type : Unary<"abs" # suffix, AnyNaN<fabs>, type>;

  // Before sm_20 these are correctly rounded only for doubles.
  defvar exact = !if(!eq(type, F32), [HasSM20], [HasDouble]);
  let Predicates = exact in {
    def DIV_ # type : Binary<"div.rn" # suffix, fdiv, type>;
    def RCP_ # type : Unary<"rcp.rn" # suffix, reciprocal, type>;
    def SQRT_ # type : Unary<"sqrt.rn" # suffix, fsqrt, type>;
    def FMA_ # type : Ternary<"fma.rn" # suffix, fma, type>;
  }
  def : Pat<(exact_mul_add type.VT:$a, type.VT:$b, type.VT:$c),
            (!cast<Instruction>("FMA_" # type) $a, $b, $c)>, Requires<exact # [MayFuse]>;

  // Without .rn, ptxas may fuse the rest: differences, and products that have several uses.
  let Predicates = exact # [MayFuse] in {
    let isCommutable = true in {
      def ADD_FUSABLE_ # type : Binary<"add" # suffix, Contractible<fadd>, type>;
      def MUL_FUSABLE_ # type : Binary<"mul" # suffix, Contractible<fmul>, type>;
    }
    def SUB_FUSABLE_ # type : Binary<"sub" # suffix, Contractible<fsub>, type>;
  }

  def CVT_RMI_ # type : Convert<Cvt_RMI, suffix # suffix, ffloor, type>;
  def CVT_RPI_ # type : Convert<Cvt_RPI, suffix # suffix, fceil, type>;
  def CVT_RZI_ # type : Convert<Cvt_RZI, suffix # suffix, ftrunc, type>;
  def CVT_RNI_ # type : Convert<Cvt_RNI, suffix # suffix, frint, type>;

  foreach integer = integerTypes in {
    defvar width = integer.Bits;
    def CVT_ # type # _S # width : Convert<Cvt_RN, suffix # ".s" # width, sint_to_fp, type, integer>;
    def CVT_ # type # _U # width : Convert<Cvt_RN, suffix # ".u" # width, uint_to_fp, type, integer>;
    def CVT_S # width # _ # type : Convert<Cvt_RZI, ".s" # width # suffix, fp_to_sint, integer, type>;
    def CVT_U # width # _ # type : Convert<Cvt_RZI, ".u" # width # suffix, fp_to_uint, integer, type>;
  }

  defvar sameSize = !cast<PTXType>("I" # type.Bits);
  let isBitcast = true in {
    def MOV_ # type # _ # sameSize : Unary<"mov.b" # type.Bits, bitconvert, type, sameSize>;
    def MOV_ # sameSize # _ # type : Unary<"mov.b" # type.Bits, bitconvert, sameSize, type>;
  }

  foreach relation = PTXCondCode.Cases in {
    defvar mode = "Cmp_" # relation.Name;
    def SETP_ # relation.Name # _ # type
        : Compare<!cast<EnumCase>(mode), "f", !cast<PatFrag>("seto" # relation.Spelling), type>;
    def SETP_ # relation.Name # U_ # type
        : Compare<!cast<EnumCase>(mode # "U"), "f", !cast<PatFrag>("setu" # relation.Spelling), type>;
  }
  def SETP_NUM_ # type : Compare<Cmp_NUM, "f", seto, type>;
  def SETP_NAN_ # type : Compare<Cmp_NotANumber, "f", setuo, type>;
}

def CVT_F64_F32 : Unary<"cvt.f64.f32", fpextend, F64, F32>;
def CVT_F32_F64 : Convert<Cvt_RN, ".f32.f64", fpround, F32, F64>;

// Before sm_20 a float is divided, and its root taken, exactly through doubles; and without those
// from the hardware's estimates.
include "jtblgen/Estimates.td"
def : Expansion<(f32 (fdiv $a, $b)), (fpround (fdiv (f64 (fpextend $a)), (fpextend $b)))>;
def : Expansion<(f32 (fsqrt $a)), (fpround (fsqrt (f64 (fpextend $a))))>;

def HasNoExactDivision
    : Predicate<"!subtarget.supportsDouble() && !subtarget.ptxTarget().isAtLeast(PTXTarget.PTX_COMPUTE_2_0)">;
let Predicates = [HasNoExactDivision] in {
  def DIV_INEXACT_F32 : Binary<"div.full.f32", fdiv_estimate, F32>;
  def SQRT_INEXACT_F32 : Unary<"sqrt.approx.f32", fsqrt_estimate, F32>;
}
