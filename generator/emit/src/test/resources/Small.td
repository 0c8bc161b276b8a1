// A sound target, to which SmallTargetTest applies the edits in SmallMistakes.txt.
include "llvm/Target/Target.td"

def FeatureMul : SubtargetFeature<"mul", "HasMul", "true", "Multiplies">;
def FeatureFast : SubtargetFeature<"fast", "Speed", "2", "Is fast", [FeatureMul]>;
def HasMul : Predicate<"subtarget.hasMul()">;
def IsFast : Predicate<"subtarget.speed() > 1">;
def : Processor<"generic", NoItineraries, []>;
def : Processor<"big", NoItineraries, [FeatureFast]>;

foreach n = 0...7 in
  def R#n : Register<"r"#n> { let HWEncoding = n; }
def GPR : RegisterClass<"Toy", [i32], 32, (add (sequence "R%u", 0, 6), R7)>;
def low : SubRegIndex<32>;
def high : SubRegIndex<32, 32>;
def D0 : RegisterWithSubRegs<"d0", [R0, R1]> { let SubRegIndices = [low, high]; }
def Pair : RegisterClass<"Toy", [i64], 32, (add D0)>;
def simm6 : Operand<i32>, ImmLeaf<i32, [{ return Imm >= -32 && Imm < 32; }]>;
def twice : PatFrag<(ops node:$x), (add $x, $x)>;

class Format<bits<4> opcode, dag inputs, string text, list<dag> pattern> : Instruction {
  let Namespace = "Toy";
  let OutOperandList = (outs GPR:$d);
  let InOperandList = inputs;
  let AsmString = text;
  let Pattern = pattern;
  let Size = 2;
  field bits<16> Inst;
  bits<3> d;
  bits<3> a;
  let Inst{15-12} = opcode;
  let Inst{11-9} = d;
  let Inst{8-6} = a;
}
class Binary<bits<4> opcode, string text, list<dag> pattern>
    : Format<opcode, (ins GPR:$a, GPR:$b), text, pattern> {
  bits<3> b;
  let Inst{5-3} = b;
  let Inst{2-0} = 0;
}

def ADD : Binary<1, "add $d, $a, $b", [(set GPR:$d, (add GPR:$a, GPR:$b))]>;
def SUB : Binary<2, "sub $d, $a, $b", [(set GPR:$d, (sub GPR:$a, GPR:$b))]>;
let Predicates = [HasMul] in
def MUL : Binary<3, "mul $d, $a, $b", [(set GPR:$d, (mul GPR:$a, GPR:$b))]> { let isCommutable = 1; }
def ADDI : Format<4, (ins GPR:$a, simm6:$i), "addi $d, $a, $i", []> {
  bits<6> i;
  let Inst{5-0} = i;
}
def : Pat<(add GPR:$x, simm6:$n), (ADDI $x, $n)>;
def : Pat<(shl GPR:$x, (i32 1)), (ADD $x, $x)>;
def : Pat<(i32 (trunc Pair:$p)), (EXTRACT_SUBREG $p, low)>;

def Toy : Target;
