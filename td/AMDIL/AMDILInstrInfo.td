// Moves and arithmetic. What is missing here, such as signed division and all of the 64-bit
// integers, comes from the shared expansions.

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

def only_mul : PatFrag<(ops node:$a, node:$b), (mul node:$a, node:$b), "return N.hasOneUse();">;
def mad : PatFrag<(ops node:$a, node:$b, node:$c), (add (only_mul node:$a, node:$b), node:$c)>;

let isCommutable = true in {
  def IADD : Binary<"iadd", add, Int>;
  def IMUL : Binary<"imul", mul, Int>;
  def IMUL_HIGH : Binary<"imul_high", mulhs, Int>;
  def UMUL_HIGH : Binary<"umul_high", mulhu, Int>;
  def IMIN : Binary<"imin", smin, Int>;
  def IMAX : Binary<"imax", smax, Int>;
  def UMIN : Binary<"umin", umin, Int>;
  def UMAX : Binary<"umax", umax, Int>;
  def IAND : Binary<"iand", and, Int>;
  def IOR : Binary<"ior", or, Int>;
  def IXOR : Binary<"ixor", xor, Int>;
}
def ISUB : Binary<"iadd", sub, Int, modifier = "_neg(xyzw)">;
def INEGATE : Unary<"inegate", ineg, Int>;
def INOT : Unary<"inot", not, Int>;
def IMAD : Ternary<"imad", mad, Int>;
def UDIV : Binary<"udiv", udiv, Int>;
def UMOD : Binary<"umod", urem, Int>;
def ISHL : Binary<"ishl", shl, Int>;
def ISHR : Binary<"ishr", sra, Int>;
def USHR : Binary<"ushr", srl, Int>;

def : Pat<(abs i32:$a), (IMAX $a, (INEGATE $a))>;
def : Pat<(and i1:$a, i1:$b), (IAND $a, $b)>;
def : Pat<(or i1:$a, i1:$b), (IOR $a, $b)>;
def : Pat<(xor i1:$a, i1:$b), (IXOR $a, $b)>;
def : Pat<(not i1:$a), (INOT $a)>;
def : Pat<(i32 (zext i1:$a)), (IAND $a, 1)>;

// Of zero, ffb_hi gives -1.
let Predicates = [HasHD5XXX] in {
  let hasSideEffects = false in
    def FFB_HI : Unary<"ffb_hi", null_frag, Int>;
  def : Pat<(ctlz i32:$a), (UMIN (FFB_HI $a), 32)>;
}

def IEQ : Compare<"ieq", seteq, Int>;
def INE : Compare<"ine", setne, Int>;
def ILT : Compare<"ilt", setlt, Int>;
def IGE : Compare<"ige", setge, Int>;
def ULT : Compare<"ult", setult, Int>;
def UGE : Compare<"uge", setuge, Int>;

//
// Floats. Division and square root are as close as OpenCL asks, not correctly rounded.
//

let isCommutable = true in {
  def ADD : Binary<"add", fadd, Float>;
  def MUL_IEEE : Binary<"mul_ieee", fmul, Float>;
}
def SUB : Binary<"sub", fsub, Float>;
let Predicates = [HasHD5XXX] in
  def DIV : Binary<"div_zeroop(infinity)", fdiv, Float>;
def SQRT_VEC : Unary<"sqrt_vec", fsqrt, Float>;
def ABS : Unary<"abs", fabs, Float>;
def NEGATE : Unary<"mov", fneg, Float, modifier = "_neg(xyzw)">;
def ROUND_NEAREST : Unary<"round_nearest", frint, Float>;
def ROUND_Z : Unary<"round_z", ftrunc, Float>;
def ROUND_NEGINF : Unary<"round_neginf", ffloor, Float>;
def ROUND_PLUSINF : Unary<"round_plusinf", fceil, Float>;
let Predicates = [HasFusedMultiplyAdd] in
  def FMA : Ternary<"fma", fma, Float>;

def ITOF : Unary<"itof", sint_to_fp, Float, Int>;
def UTOF : Unary<"utof", uint_to_fp, Float, Int>;
def FTOI : Unary<"ftoi", fp_to_sint, Int, Float>;
def FTOU : Unary<"ftou", fp_to_uint, Int, Float>;

def EQ : Compare<"eq", setoeq, Float>;
def NE : Compare<"ne", setune, Float>;
def LT : Compare<"lt", setolt, Float>;
def GE : Compare<"ge", setoge, Float>;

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

def DEQ : Compare<"deq", setoeq, Double>;
def DNE : Compare<"dne", setune, Double>;
def DLT : Compare<"dlt", setolt, Double>;
def DGE : Compare<"dge", setoge, Double>;

include "AMDILMemoryInstrInfo.td"
include "AMDILControlInstrInfo.td"
