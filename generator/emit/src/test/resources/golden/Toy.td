include "llvm/Target/Target.td"

def Mul : SubtargetFeature<"mul", "HasMul", "true", "Has a multiplier">;
def V2 : SubtargetFeature<"v2", "Version", "V2", "The second version", [Mul]>;
def : Processor<"generic", NoItineraries, []>;
def : Processor<"toy2", NoItineraries, [V2]>;
def HasMul : Predicate<"subtarget.hasMul()">;

foreach n = 0...1 in
  def R#n : Register<"r"#n> { let HWEncoding = n; }
def GPR : RegisterClass<"Toy", [i32], 32, (add R1, R0)>;

def Wrap : EnumCase<"WRAP", 0, "">;
def Clamp : EnumCase<"CLAMP", 1, ".sat">;
def Overflow : OperandEnum<[Wrap, Clamp], "What a sum does when it is too large.">;
def overflow : EnumOperand<Overflow>;
def small : Operand<i32>, ImmLeaf<i32, "return Imm >= 0 && Imm < 64;"> {
  let PrintMethod = "printSmall";
}

class Inst<dag inputs, string assembly, list<dag> pattern = []> : Instruction {
  let OutOperandList = (outs GPR:$d);
  let InOperandList = inputs;
  let AsmString = assembly;
  let Pattern = pattern;
  let hasSideEffects = false;
  bits<2> Unit = 0;
  let TSFlags{1-0} = Unit;
}

def ADDI : Inst<(ins GPR:$a, small:$i, overflow:$mode), "addi$mode $d, $a, $i">;
def : Pat<(add GPR:$a, small:$i), (ADDI $a, $i, Wrap)>;

let Unit = 2, Constraints = "$d = $a", Predicates = [HasMul] in
def MUL : Inst<(ins GPR:$a, GPR:$b), "mul $d, $b", [(set GPR:$d, (mul GPR:$a, GPR:$b))]>;

def CC_Toy : CallingConv<[CCIfType<[i32], CCAssignToReg<[R0]>>, CCAssignToStack<4, 4>]>;
def Saved : CalleeSavedRegs<(add R1)>;

def Toy : Target;
