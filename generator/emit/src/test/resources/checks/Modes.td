// Written for the Target.td of LLVM 22.

include "llvm/Target/Target.td"

def Wide : SubtargetFeature<"wide", "IsWide", "true", "">;
def Far : SubtargetFeature<"far", "HasFar", "true", "">;
def Odd : SubtargetFeature<"odd", "HasOdd", "true", "">;
def Family : SubtargetFeature<"", "IsFamily", "true", "">;
def : Processor<"big", NoItineraries, [Family, Wide]>;

def IsWide : Predicate<"Subtarget->isWide()">, AssemblerPredicate<(all_of Wide)>;
def NotOdd : Predicate<"!Subtarget->hasOdd()">;
def WideMode : HwMode<[IsWide, NotOdd]>;
// As LLVM 19 to 21 say it.
def FarMode : HwMode<[]> { string Features = "+far,-odd"; }

def Word : ValueTypeByHwMode<[DefaultMode, WideMode], [i32, i64]>;
def Pointer : PtrValueType<i16, 0>;

let Namespace = "Toy" in {
  foreach n = 0...3 in def R#n : Register<"r"#n>;
  def low : SubRegIndex<32>;
  def high : SubRegIndex<32, 32> {
    let SubRegRanges = SubRegRangeByHwMode<[WideMode], [SubRegRange<64, 64>]>;
  }
}
def GPR : RegisterClass<"Toy", [Word, f32], 32, (sequence "R%u", 0, 3)> {
  let RegInfos = RegInfoByHwMode<[DefaultMode, WideMode], [RegInfo<32, 32, 32>, RegInfo<64, 128, 16>]>;
}
def Base : RegisterClass<"Toy", [Pointer], 16, (add R3)>;
def Address : RegClassByHwMode<[DefaultMode, FarMode], [GPR, Base]>;
def OnlyFar : RegClassByHwMode<[FarMode], [Base]>;
defm : RemapAllTargetPseudoPointerOperands<Address>;

class Inst<dag outputs, dag inputs, list<dag> pattern = []> : Instruction {
  let Namespace = "Toy";
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let Pattern = pattern;
}
def condition : PredicateOperand<i32, (ops i32imm), (ops (i32 0))>;
def flags : OptionalDefOperand<i32, (ops GPR), (ops (i32 zero_reg))>;
def bare : Operand<i32> { let MIOperandInfo = (ops OtherVT); }

let hasSideEffects = false in {
  def JUMP : Inst<(outs), (ins Address:$to, bare:$label)>;
  def MAYBE : Inst<(outs), (ins condition:$c, flags:$f)> { let usesCustomInserter = true; }
  def ALWAYS : Inst<(outs), (ins condition:$c)> { let isUnpredicable = true; }
}
def Floats : RegisterClass<"Toy", [f32], 32, (add R0)>;
def Ints : RegisterClass<"Toy", [i32], 32, (add R1)>;
def small : ImmLeaf<i32, [{ return Imm < 8; }]>;
def CAST : Inst<(outs Floats:$d), (ins Ints:$a), [(set Floats:$d, (bitconvert Ints:$a))]>;
def CONSTANT : Inst<(outs Floats:$d), (ins i32imm:$a), [(set Floats:$d, (bitconvert small:$a))]>;

def ToyInstructions : InstrInfo;
def Toy : Target {
  let InstructionSet = ToyInstructions;
  let AllowRegisterRenaming = 1;
}
