include "Base.td"

def Mul : SubtargetFeature<"mul", "HasMul", "true", "">;
def HasMul : Predicate<"subtarget.hasMul()">;
def low : SubRegIndex<32>;
def high : SubRegIndex<32, 32>;
def D0 : RegisterWithSubRegs<"d0", [R0, R1]> { let SubRegIndices = [low, high]; }
def Wide : RegisterClass<"Toy", [i64], 32, (add D0)>;

def simm6 : Operand<i32>, ImmLeaf<i32, [{ return Imm >= -32 && Imm < 32; }]>;
def Log2 : SDNodeXForm<imm, [{
  int zeros = Long.numberOfTrailingZeros(Imm);
  return zeros;
}]>;
def power : PatLeaf<(i32 imm), [{ return Long.bitCount(N.value()) == 1; }], Log2>;
def Negate : SDNodeXForm<imm, "return -Imm;">;

def ADD : Binary<"add", add>;
def SUB : Binary<"sub", sub>;
def ADD64 : Inst<(outs Wide:$d), (ins Wide:$a, Wide:$b), "", [(set Wide:$d, (add $a, $b))]>;
def ADDI : Inst<(outs GPR:$d), (ins GPR:$a, simm6:$i), "", [(set GPR:$d, (add GPR:$a, simm6:$i))]>;
def SHLI : Inst<(outs GPR:$d), (ins GPR:$a, i32imm:$n), "", [(set GPR:$d, (mul GPR:$a, power:$n))]>;
def MOVI : Inst<(outs GPR:$d), (ins i32imm:$i), "", [(set GPR:$d, imm:$i)]>;
def : Pat<(sub i32:$a, simm6:$i), (ADDI $a, (Negate $i))>;
def : Pat<(i32 0), (ADD R0, R0)>;
def : Pat<(not GPR:$a), (SUB (MOVI -1), $a)>;

let Predicates = [HasMul] in {
  def MUL : Binary<"mul", mul>;
  def MAD : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b, GPR:$c), "",
                 [(set GPR:$d, (add (mul GPR:$a, GPR:$b), GPR:$c)), (implicit R7)]>;
}

def either : PatFrags<(ops node:$x, node:$y), [(umin $x, $y), (umax $y, $x)]>;
def PICK : Binary<"pick", either>;
def XOR : Binary<"xor", xor>;
def : Pat<(xor i32:$a, i32:$a), (MOVI 0)>;

// It covers less than the other, but says that it is better.
def AND : Binary<"and", and> { let AddedComplexity = 20; }
def : Pat<(and GPR:$a, 255), (XOR $a, $a)>;

def Less : EnumCase<"LESS", 3>;
def Comparison : OperandEnum<[Less]>;
def CMP : Inst<(outs GPR:$d), (ins FPR:$a, FPR:$b, EnumOperand<Comparison>:$how)>;
def : Pat<(setolt f32:$a, f32:$b), (CMP $a, $b, Less)>;

def address : BaseOffsetAddress<-8, 7>;
def memory : Operand<iPTR> { let MIOperandInfo = (ops ptr_rc, i32imm); }
def LOAD : Inst<(outs GPR:$d), (ins memory:$p), "",
                [(set GPR:$d, (UnaryIn<load, GlobalSpace> address:$p))]>;
def scaled : ComplexPattern<i32, 2, "selectScaled", [shl]>;
def LOADX : Inst<(outs FPR:$d), (ins GPR:$index, i32imm:$scale)>;
def : Pat<(f32 (load scaled:$p)), (LOADX scaled:$p)>;

def int_toy_mix : Intrinsic<[llvm_i32_ty], [llvm_i32_ty, llvm_i32_ty], [IntrNoMem]>;
def MIX : Binary<"mix", int_toy_mix>;
def int_toy_many : Intrinsic<[llvm_anyint_ty], !listsplat(llvm_i32_ty, 6), [IntrNoMem]>;
def MANY : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b, GPR:$c, simm6:$k)>;
def : Pat<(i32 (int_toy_many $a, $b, $c, 7, simm6:$k, $unused)), (MANY $a, $b, $c, $k)>;
def fetch : Intrinsic<[llvm_i32_ty], !listsplat(llvm_i32_ty, 3), [], "llvm.toy.fetch{,.a,.a.b}{.b,.c}">;
def FETCH : Inst<(outs GPR:$d), (ins GPR:$a, i32imm:$first, i32imm:$second), "",
                 [(set GPR:$d, (fetch $a, imm:$first, imm:$second))]>;
def call : SDNode<"ToyISD::Call", SDTypeProfile<0, -1, [SDTCisVT<0, i32>]>>;
def CALL : Inst<(outs), (ins GPR:$f), "", [(call GPR:$f)]>;

def always : OperandWithDefaultOps<i32, (ops (i32 14))>;
def OR : Inst<(outs GPR:$d), (ins GPR:$a, always:$if, GPR:$b), "", [(set GPR:$d, (or $a, $b))]>;
def : Pat<(smax i32:$a, i32:$b), (OR $a, $b)>;
def : Pat<(smin i32:$a, i32:$b), (OR $a, 1, $b)>;

def : Pat<(i32 (trunc i64:$a)), (EXTRACT_SUBREG $a, low)>;
def : Pat<(i64 (anyext i32:$a)), (INSERT_SUBREG (i64 (IMPLICIT_DEF)), $a, low)>;
def : Pat<(i64 (zext i32:$a)), (REG_SEQUENCE Wide, $a, low, (MOVI 0), high)>;
def : Pat<(bitconvert i32:$a), (COPY_TO_REGCLASS $a, FPR)>;

// These leave the ranges to their operands.
def scaled8 : SignedImmediate<i32, 8, 2>;
def SRLI : Inst<(outs GPR:$d), (ins GPR:$a, scaled8:$n), "", [(set GPR:$d, (srl GPR:$a, imm:$n))]>;
def SRLL : Inst<(outs GPR:$d), (ins GPR:$a, i32imm:$n), "", [(set GPR:$d, (srl GPR:$a, imm:$n))]>;
def : Pat<(sra i32:$a, imm:$n), (SRLI $a, (Negate $n))>;
def NEXT : Inst<(outs GPR:$d), (ins GPR:$a, i32imm:$n), "", [(set GPR:$d, (rotl GPR:$a, imm:$n))]>,
           Steps<[(SRLI $d, $a, (add $n, 4))]>;
def : Pat<(rotr i32:$a, imm:$how), (CMP (COPY_TO_REGCLASS $a, FPR), (COPY_TO_REGCLASS $a, FPR), $how)>;
def ORU : Inst<(outs GPR:$d), (ins GPR:$a, UnsignedImmediate<i32, 32>:$n), "", [(set GPR:$d, (udiv GPR:$a, imm:$n))]>;
def : Pat<(i32 (UnaryIn<load, PrivateSpace> address:$p)), (SRLI $p)>;
