// Moves and arithmetic. What is missing here, such as signed division and all of the 64-bit
// integers, comes from the shared expansions.

include "jtblgen/Estimates.td"
include "jtblgen/MultiplyAdd.td"
include "AMDILInstrFormats.td"

//
// Moves and selects.
//

let isMoveReg = true, isAsCheapAsAMove = true, hasSideEffects = false in {
  def MOV : ILInstruction<(outs WordOut:$d), (ins WordIn:$a), "mov $d, $a">;
  def MOV_PAIR : ILInstruction<(outs PairOut:$d), (ins PairIn:$a), "mov $d, $a">;
  def MOV_QUAD : ILInstruction<(outs QuadOut:$d), (ins QuadIn:$a), "mov $d, $a">;
}

def : Pat<(i1 imm:$value), (MOV $value)>;
def : Pat<(i32 imm:$value), (MOV $value)>;
def : Pat<(f32 fpimm:$value), (MOV $value)>;
def : Pat<(f64 fpimm:$value), (MOV_PAIR $value)>;
def : Pat<(i32 (bitconvert f32:$a)), (MOV $a)>;
def : Pat<(f32 (bitconvert i32:$a)), (MOV $a)>;
def : Pat<(i32 (sext i1:$a)), (MOV $a)>;

def JOIN_WORDS : ILInstruction<(outs PairOut:$d), (ins WordIn:$low, WordIn:$high),
                               "ior $d, ${low:a0a0}, ${high:0a0a}",
                               [(set f64:$d, (build_pair i32:$low, i32:$high))]>;
def LOW_WORD : ILInstruction<(outs WordOut:$d), (ins PairIn:$a), "mov $d, ${a:aaaa}",
                             [(set i32:$d, (extract_element f64:$a, 0))]>;
def HIGH_WORD : ILInstruction<(outs WordOut:$d), (ins PairIn:$a), "mov $d, ${a:bbbb}",
                              [(set i32:$d, (extract_element f64:$a, 1))]>;

let isSelect = true in {
  def CMOV : ILInstruction<(outs WordOut:$d), (ins WordIn:$p, WordIn:$a, WordIn:$b),
                           "cmov_logical $d, $p, $a, $b",
                           [(set WordOut:$d, (select i1:$p, WordIn:$a, WordIn:$b))]>;
  def CMOV_PAIR : ILInstruction<(outs PairOut:$d), (ins WordIn:$p, PairIn:$a, PairIn:$b),
                                "cmov_logical $d, $p, $a, $b",
                                [(set f64:$d, (select i1:$p, f64:$a, f64:$b))]>;
}

//
// Integers and truth values.
//

defm IADD : Lanewise<"iadd", add, Int, [Int, Int]>;
defm IMUL : Lanewise<"imul", mul, Int, [Int, Int]>;
defm IMUL_HIGH : Lanewise<"imul_high", mulhs, Int, [Int, Int]>;
defm UMUL_HIGH : Lanewise<"umul_high", mulhu, Int, [Int, Int]>;
defm IMIN : Lanewise<"imin", smin, Int, [Int, Int]>;
defm IMAX : Lanewise<"imax", smax, Int, [Int, Int]>;
defm UMIN : Lanewise<"umin", umin, Int, [Int, Int]>;
defm UMAX : Lanewise<"umax", umax, Int, [Int, Int]>;
defm IAND : Lanewise<"iand", and, Int, [Int, Int]>;
defm IOR : Lanewise<"ior", or, Int, [Int, Int]>;
defm IXOR : Lanewise<"ixor", xor, Int, [Int, Int]>;
defm ISUB : Lanewise<"iadd", sub, Int, [Int, Int], "_neg(xyzw)">;
defm INEGATE : Lanewise<"inegate", ineg, Int, [Int]>;
defm INOT : Lanewise<"inot", not, Int, [Int]>;
defm IMAD : Lanewise<"imad", mad, Int, [Int, Int, Int]>;
defm UDIV : Lanewise<"udiv", udiv, Int, [Int, Int]>;
defm UMOD : Lanewise<"umod", urem, Int, [Int, Int]>;
defm ISHL : Lanewise<"ishl", shl, Int, [Int, Int]>;
defm ISHR : Lanewise<"ishr", sra, Int, [Int, Int]>;
defm USHR : Lanewise<"ushr", srl, Int, [Int, Int]>;
defm IABS : Lanewise<"imax", abs, Int, [Int], ", ${a}_neg(xyzw)">;

foreach operator = [and, or, xor] in {
  defvar name = "I" # !toupper(!cast<string>(operator));
  def : Pat<(operator i1:$a, i1:$b), (!cast<Instruction>(name) $a, $b)>;
  defm : VectorPats<name, operator, Truth, [Truth, Truth]>;
}
def : Pat<(not i1:$a), (INOT $a)>;
defm : VectorPats<"INOT", not, Truth, [Truth]>;
def : Pat<(i32 (zext i1:$a)), (IAND $a, 1)>;
defm : VectorPats<"INEGATE", zext, Int, [Truth]>;

// Of zero, ffb_hi gives -1.
let Predicates = [HasHD5XXX] in {
  let hasSideEffects = false in
    def FFB_HI : Unary<"ffb_hi", null_frag, Int>;
  def : Pat<(ctlz i32:$a), (UMIN (FFB_HI $a), 32)>;
}

defm IEQ : Lanewise<"ieq", seteq, Truth, [Int, Int]>;
defm INE : Lanewise<"ine", setne, Truth, [Int, Int]>;
defm ILT : Lanewise<"ilt", setlt, Truth, [Int, Int]>;
defm IGE : Lanewise<"ige", setge, Truth, [Int, Int]>;
defm ULT : Lanewise<"ult", setult, Truth, [Int, Int]>;
defm UGE : Lanewise<"uge", setuge, Truth, [Int, Int]>;

//
// Floats. Division and square root are as close as OpenCL asks, so they are only estimates.
//

defm ADD : Lanewise<"add", fadd, Float, [Float, Float]>;
defm MUL_IEEE : Lanewise<"mul_ieee", fmul, Float, [Float, Float]>;
defm SUB : Lanewise<"sub", fsub, Float, [Float, Float]>;
let Predicates = [HasHD5XXX] in
  defm DIV : Lanewise<"div_zeroop(infinity)", fdiv_estimate, Float, [Float, Float]>;
defm SQRT_VEC : Lanewise<"sqrt_vec", fsqrt_estimate, Float, [Float]>;
defm ABS : Lanewise<"abs", fabs, Float, [Float]>;
defm NEGATE : Lanewise<"mov", fneg, Float, [Float], "_neg(xyzw)">;
defm ROUND_NEAREST : Lanewise<"round_nearest", frint, Float, [Float]>;
defm ROUND_Z : Lanewise<"round_z", ftrunc, Float, [Float]>;
defm ROUND_NEGINF : Lanewise<"round_neginf", ffloor, Float, [Float]>;
defm ROUND_PLUSINF : Lanewise<"round_plusinf", fceil, Float, [Float]>;
let Predicates = [HasFusedMultiplyAdd] in
  defm FMA : Lanewise<"fma", fma, Float, [Float, Float, Float]>;

// Whether mad_ieee rounds once or twice is not known, so it serves only where either will do.
defm MAD_IEEE : Lanewise<"mad_ieee", fusable_mul_add, Float, [Float, Float, Float]>;

// Nor is it known what these make of a NaN.
class WithoutNaNs<SDNode operator>
    : PatFrag<(ops node:$a, node:$b), (operator node:$a, node:$b), "return N.assumesNoNaNs();">;
defm MIN_IEEE : Lanewise<"min_ieee", WithoutNaNs<fminnum>, Float, [Float, Float]>;
defm MAX_IEEE : Lanewise<"max_ieee", WithoutNaNs<fmaxnum>, Float, [Float, Float]>;

defm ITOF : Lanewise<"itof", sint_to_fp, Float, [Int]>;
defm UTOF : Lanewise<"utof", uint_to_fp, Float, [Int]>;
defm FTOI : Lanewise<"ftoi", fp_to_sint, Int, [Float]>;
defm FTOU : Lanewise<"ftou", fp_to_uint, Int, [Float]>;

defm EQ : Lanewise<"eq", setoeq, Truth, [Float, Float]>;
defm NE : Lanewise<"ne", setune, Truth, [Float, Float]>;
defm LT : Lanewise<"lt", setolt, Truth, [Float, Float]>;
defm GE : Lanewise<"ge", setoge, Truth, [Float, Float]>;

//
// Doubles.
//

let isCommutable = true in {
  def DADD : Binary<"dadd", fadd, Double>;
  def DMUL : Binary<"dmul", fmul, Double>;
}
def DSUB : Binary<"dadd", fsub, Double, modifier = "_neg(yw)">;
def DNEGATE : Unary<"mov", fneg, Double, modifier = "_neg(yw)">;
let Predicates = [HasDoubles, HasFusedMultiplyAdd] in
  def DMAD : Ternary<"dmad", fma, Double>;

include "AMDILFloatExpansions.td"

def F2D : Unary<"f2d", fpextend, Double, Float>;
let Predicates = [HasDoubles, HasHD7XXX] in {
  def ITOD : Unary<"itod", sint_to_fp, Double, Int>;
  def UTOD : Unary<"utod", uint_to_fp, Double, Int>;
  def DTOI : Unary<"dtoi", fp_to_sint, Int, Double>;
  def DTOU : Unary<"dtou", fp_to_uint, Int, Double>;
}

// These are known to work only with a pair of lanes as their destination. The first has the outcome.
multiclass DoubleCompare<string mnemonic, SDPatternOperator operator> {
  let Predicates = Double.Needs in {
    let isCompare = true, hasSideEffects = false in
      def NAME : ILInstruction<(outs PairOut:$d), (ins PairIn:$a, PairIn:$b), mnemonic # " $d, $a, $b">;
    def : Pat<(i1 (operator f64:$a, f64:$b)),
              (EXTRACT_SUBREG (v2i1 (!cast<Instruction>(NAME) $a, $b)), lane_x)>;
  }
}
defm DEQ : DoubleCompare<"deq", setoeq>;
defm DNE : DoubleCompare<"dne", setune>;
defm DLT : DoubleCompare<"dlt", setolt>;
defm DGE : DoubleCompare<"dge", setoge>;

include "AMDILVectorInstrInfo.td"
include "AMDILMemoryInstrInfo.td"
include "AMDILVectorMemoryInstrInfo.td"
include "AMDILControlInstrInfo.td"
include "AMDILImageInstrInfo.td"
