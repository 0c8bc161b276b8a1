#define OWN_TARGET
include "Base.td"

def Near : EnumCase<"NEAREST", 0, ".rn">;
def Zero : EnumCase<"ZERO", 5, ".rz">;
def Rounding : OperandEnum<[Near, Zero, EnumCase<"value", -1>], "How to round.">;
def rounding : EnumOperand<Rounding>;

def memory : Operand<i32> {
  let MIOperandInfo = (ops GPR:$base, i32imm:$offset);
  let PrintMethod = "printMemory";
}

class Flagged<dag outputs, dag inputs, string assembly, list<dag> pattern = []>
    : Inst<outputs, inputs, assembly, pattern> {
  bit IsVector = false;
  bits<3> Unit = 0;
  bits<4> Split = 0;
  bits<3> Reversed = 0;
  bits<40> Tag = 0;
  EnumCase Mode = Near;
  let TSFlags{0} = IsVector;
  let TSFlags{3-1} = Unit;
  let TSFlags{11-10, 5-4} = Split;
  let TSFlags{12-14} = Reversed;
  let TSFlags{18-16} = Mode.Value;
  let TSFlags{63-24} = Tag;
}

let Constraints = "$acc = $d, @earlyclobber $carry", Uses = [R6], Defs = [R7, F0], Size = 4,
    isCommutable = true, mayRaiseFPException = true, hasSideEffects = false,
    IsVector = true, Unit = 5, Split = 0b1001, Reversed = 0b110, Tag = 0x8000000001, Mode = Zero in
def MAC : Flagged<(outs GPR:$d, GPR:$carry), (ins FPR:$a, GPR:$acc), "mac $d, ${a}x, $carry">;

def LOAD : Flagged<(outs GPR:$d), (ins GPR:$p), "{ld|load} $d, [$p]", [(set GPR:$d, (load GPR:$p))]>;
def STORE : Inst<(outs), (ins GPR:$v, memory:$at), "st $v, $at, ${at.offset}, ${v:hex}${:end}">;
def : Pat<(store GPR:$v, GPR:$p), (STORE $v, $p, 0)>;
def CALL : Inst<(outs), (ins i32imm:$callee, variable_ops), "call $callee"> { let isCall = true; }
def ROUND : Inst<(outs FPR:$d), (ins rounding:$mode), "cvt$mode $d">;
def CAST : Inst<(outs FPR:$d), (ins GPR:$a), "", [(set FPR:$d, (bitconvert GPR:$a))]>;
def ESCAPES : Inst<(outs), (ins), "$$1 \\$ \\{a\\|b\\} \\\\ \"q\"\t{only}{|second}{a|b|c}">;
def "ADD.W" : Binary<"add.w", add>;

def Second : AsmWriter { let Variant = 1; }
def Toy : Target { let AssemblyWriters = [DefaultAsmWriter, Second]; }
