// For LLVM's own Target.td. Each instruction's aliases try one rule of llvm-tblgen's writer.
include "llvm/Target/Target.td"

def F : SubtargetFeature<"f", "F", "true", "">;
def G : SubtargetFeature<"g", "G", "true", "">;
def HasF : Predicate<"">, AssemblerPredicate<(all_of F)>;
def AlsoF : Predicate<"">, AssemblerPredicate<(all_of F)>;
def HasG : Predicate<"">, AssemblerPredicate<(all_of G)>;
def ForSelection : Predicate<"x">;

let Namespace = "Toy" in
  foreach n = 0...1 in def R#n : Register<"r"#n> { let HWEncoding = n; }
def GPR : RegisterClass<"Toy", [i32], 32, (add R0, R1)>;
def Twin : RegisterClass<"Toy", [i32], 32, (add R0, R1)>;
def Wrapped : RegisterOperand<GPR>;
foreach n = 1...2 in def tested#n : Operand<i32> { let MCOperandPredicate = [{ return true; }]; }
def plain : Operand<i32>;

class Op<bits<5> op, dag inputs, string text> : Instruction {
  let Namespace = "Toy";
  let Size = 1;
  let OutOperandList = (outs);
  let InOperandList = inputs;
  let AsmString = text;
  bits<1> a;
  bits<8> Inst = {0, 0, op, a};
}
foreach n = 1...15 in def I#n : Op<n, (ins GPR:$a), "i"#n#" $a">;
foreach n = 1...3 in def J#n : Op<!add(n, 16), (ins i32imm:$a, i32imm:$b), "j"#n#" $a, $b">;

// Operands are counted by blanks.
def : InstAlias<"tight 0,$a", (I1 GPR:$a)>;
def : InstAlias<"loose  $a", (I2 GPR:$a)>;
def : InstAlias<"trailing $a ", (I3 GPR:$a)>;
def : InstAlias<"{first $a|second 1 $a}", (I4 GPR:$a)>;

// Two with equal conditions are both dropped, but only if each could be printed.
def : InstAlias<"low $a", (I5 GPR:$a), 1>;
def : InstAlias<"high $a", (I5 GPR:$a), 2>;
def : InstAlias<"shown $a", (I6 GPR:$a)>;
def : InstAlias<"hidden $a", (I6 GPR:$a), 0>;
def : InstAlias<"long 0, $a", (I6 GPR:$a)>;
def : InstAlias<"f $a", (I7 GPR:$a)>, Requires<[HasF]>;
def : InstAlias<"g $a", (I7 GPR:$a)>, Requires<[HasG]>;
def : InstAlias<"f2 $a", (I8 GPR:$a)>, Requires<[HasF]>;
def : InstAlias<"alsof $a", (I8 GPR:$a)>, Requires<[AlsoF, ForSelection]>;
def : InstAlias<"fg $a", (I9 GPR:$a)>, Requires<[HasF, HasG]>;
def : InstAlias<"gf $a", (I9 GPR:$a)>, Requires<[HasG, HasF]>;
def : InstAlias<"gpr $a", (I10 GPR:$a)>;
def : InstAlias<"twin $a", (I10 Twin:$a)>;
def : InstAlias<"bare $b", (I11 GPR:$b)>;
def : InstAlias<"wrapped $a", (I11 Wrapped:$a)>;
def : InstAlias<"tested1 $a", (J1 tested1:$a, 0)>;
def : InstAlias<"tested2 $a", (J1 tested2:$a, 0)>;
def : InstAlias<"plain $a", (J2 plain:$a, 0)>;
def : InstAlias<"number $a", (J2 i32imm:$a, 0)>;
def : InstAlias<"same $a", (J3 plain:$a, plain:$a)>;
def : InstAlias<"any $a, $b", (J3 plain:$a, plain:$b)>;

// The writer prints these where the assembler might not read them.
def : InstAlias<"other $a", (I12 GPR:$a)> { let AsmVariantName = "other"; }
def : InstAlias<"onlyf $a", (I13 GPR:$a)>, Requires<[HasF]>;

defm : RemapAllTargetPseudoPointerOperands<GPR>;
def ToyInstrInfo : InstrInfo;
def Writer : AsmWriter {
#ifdef PASS_SUBTARGET
  let PassSubtarget = 1;
#endif
}
def Toy : Target {
  let InstructionSet = ToyInstrInfo;
  let AssemblyWriters = [Writer];
}
