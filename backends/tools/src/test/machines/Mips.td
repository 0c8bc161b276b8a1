// MIPS32, little-endian: delay slots, slt with beq and bne, and HI and LO. The ABI is o32, and
// the FPU only moves floats.

include "llvm/Target/Target.td"
include "jtblgen/Conventions.td"

def : Processor<"generic", NoItineraries, []>;

foreach n = 0...31 in
  def R # n : Register<"$" # n>;
def HI : Register<"hi">;
def LO : Register<"lo">;
def GPR : RegisterClass<"Mips", [i32], 32, (sequence "R%u", 0, 31)>;
foreach n = !range(0, 32, 2) in
  def F # n : Register<"$f" # n>;
def Singles : RegisterClass<"Mips", [f32], 32, (sequence "F%u", 0, 30, 2)>;
def Doubles : RegisterClass<"Mips", [f64], 64, (add Singles)>;

def simm16 : SignedImmediate<i32, 16>;
def uimm16 : UnsignedImmediate<i32, 16>;
def uimm5 : UnsignedImmediate<i32, 5>;
def word : WordImmediate<i32>;
def near : BranchTarget<18, zeros = 2, origin = 4>;
def region : Operand<OtherVT>;
def hi : Relocation<"%hi(", ")", "Imm + 0x8000 >> 16 & 0xFFFF">;
def lo : Relocation<"%lo(", ")", "(short) Imm">;
def address : BaseOffsetAddress<-32768, 32767>;

class I<dag outputs, dag inputs, string assembly, list<dag> pattern = []> : Instruction {
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let AsmString = assembly;
  let Pattern = pattern;
  let Size = 4;
}
class Binary<string mnemonic, SDPatternOperator operator, DAGOperand right = GPR>
    : I<(outs GPR:$d), (ins GPR:$a, right:$b), mnemonic # " $d, $a, $b", [(set i32:$d, (operator i32:$a, right:$b))]>;

def ADDU : Binary<"addu", add>;
def SUBU : Binary<"subu", sub>;
def AND : Binary<"and", and>;
def OR : Binary<"or", or>;
def XOR : Binary<"xor", xor>;
def SLLV : Binary<"sllv", shl>;
def SRLV : Binary<"srlv", srl>;
def SRAV : Binary<"srav", sra>;
def SLT : Binary<"slt", setlt>;
def SLTU : Binary<"sltu", setult>;
def ADDIU : Binary<"addiu", add, simm16>;
def ANDI : Binary<"andi", and, uimm16>;
def SLL : Binary<"sll", shl, uimm5>;
def SRL : Binary<"srl", srl, uimm5>;
def SRA : Binary<"sra", sra, uimm5>;
def SLTI : Binary<"slti", setlt, simm16>;
def SLTIU : Binary<"sltiu", setult, simm16>;
let Constraints = "$d = $old" in
  def MOVN : I<(outs GPR:$d), (ins GPR:$s, GPR:$test, GPR:$old), "movn $d, $s, $test",
               [(set i32:$d, (select i32:$test, i32:$s, i32:$old))]>;

let hasSideEffects = false in {
  def LUI : I<(outs GPR:$d), (ins uimm16:$value), "lui $d, $value">;
  let isMoveReg = true in
    def MOVE : I<(outs GPR:$d), (ins GPR:$s), "move $d, $s">;
}
def : Pat<(i32 simm16:$value), (ADDIU R0, $value)>;
def : Pat<(i32 imm:$value), (ADDIU (LUI (hi $value)), (lo $value))>;
def : Pat<(i32 tglobaladdr:$symbol), (ADDIU (LUI (hi $symbol)), (lo $symbol))>;

def MFLO : I<(outs GPR:$d), (ins), "mflo $d">;
def MFHI : I<(outs GPR:$d), (ins), "mfhi $d">;
multiclass Pair<string text, SDPatternOperator low, SDPatternOperator high> {
  let Defs = [HI, LO] in
    def NAME : I<(outs), (ins GPR:$a, GPR:$b), text # " $a, $b">;
  let Size = 8 in {
    def _LO : I<(outs GPR:$d), (ins GPR:$a, GPR:$b), "", [(set i32:$d, (low i32:$a, i32:$b))]>,
              Steps<[(!cast<Instruction>(NAME) $a, $b), (MFLO $d)]>;
    def _HI : I<(outs GPR:$d), (ins GPR:$a, GPR:$b), "", [(set i32:$d, (high i32:$a, i32:$b))]>,
              Steps<[(!cast<Instruction>(NAME) $a, $b), (MFHI $d)]>;
  }
}
defm MULTU : Pair<"multu", mul, mulhu>;
defm DIV : Pair<"div $$0,", sdiv, srem>;
defm DIVU : Pair<"divu $$0,", udiv, urem>;

multiclass Accesses<string read, string write, PatFrag loads, PatFrag stores> {
  def _LOAD : I<(outs GPR:$d), (ins GPR:$base, simm16:$offset), read # " $d, ${offset}(${base})">;
  def _STORE : I<(outs), (ins GPR:$s, GPR:$base, simm16:$offset), write # " $s, ${offset}(${base})">;
  def : Pat<(i32 (loads address:$place)), (!cast<Instruction>(NAME # "_LOAD") $place)>;
  def : Pat<(stores i32:$value, address:$place), (!cast<Instruction>(NAME # "_STORE") $value, $place)>;
}
defm BYTE : Accesses<"lb", "sb", sextloadi8, truncstorei8>;
defm HALF : Accesses<"lh", "sh", sextloadi16, truncstorei16>;
defm WORD : Accesses<"lw", "sw", load, store>;

multiclass Floats<RegisterClass class_, ValueType type, string letter, string width> {
  let isMoveReg = true, hasSideEffects = false in
    def _MOVE : I<(outs class_:$d), (ins class_:$s), "mov." # letter # " $d, $s">;
  def _LOAD : I<(outs class_:$d), (ins GPR:$base, simm16:$offset), "l" # width # "c1 $d, ${offset}(${base})">;
  def _STORE : I<(outs), (ins class_:$s, GPR:$base, simm16:$offset), "s" # width # "c1 $s, ${offset}(${base})">;
  def : Pat<(type (load address:$place)), (!cast<Instruction>(NAME # "_LOAD") $place)>;
  def : Pat<(store type:$value, address:$place), (!cast<Instruction>(NAME # "_STORE") $value, $place)>;
}
defm SINGLE : Floats<Singles, f32, "s", "w">;
defm DOUBLE : Floats<Doubles, f64, "d", "d">;

def JR : I<(outs), (ins GPR:$target), "jr $target">;
def NOP : I<(outs), (ins), "nop">;
let hasDelaySlot = true in {
  def BEQ : I<(outs), (ins GPR:$a, GPR:$b, near:$target), "beq $a, $b, $target",
              [(brcond (i32 (seteq i32:$a, i32:$b)), bb:$target)]>;
  def BNE : I<(outs), (ins GPR:$a, GPR:$b, near:$target), "bne $a, $b, $target",
              [(brcond (i32 (setne i32:$a, i32:$b)), bb:$target)]>;
  def J : I<(outs), (ins region:$target), "j $target", [(br bb:$target)]>;
  def JAL : I<(outs), (ins word:$target), "jal $target", [(call tglobaladdr:$target)]>;
  def JALR : I<(outs), (ins GPR:$target), "jalr $target", [(call i32:$target)]>;
  def RET : I<(outs), (ins), "", [(return)]>, Steps<[(JR R31)]>;
  def TAIL : I<(outs), (ins word:$target), "j $target", [(tailcall tglobaladdr:$target)]>;
  def TAILR : I<(outs), (ins GPR:$target), "jr $target", [(tailcall i32:$target)]>;
}

// The arguments lie as in a structure, whose first four words are in registers. Two floats that
// come first are in the FPU's instead.
defvar words = CCAssignToConsecutiveRegs<i32, [R4, R5, R6, R7], aligned = true, split = true>;
def CC_Words : CallingConv<[words, CCIfByVal<CCPassByVal<4, 4>>, CCAssignToStack<0, 0>]>;
def CC_Mips : CallingConv<[
  CCIfVariadicCall<CCDelegateTo<CC_Words>>,
  CCIfType<[f32, f64], CCIfOnlyAfter<[f32, f64], CCAlsoUseUp<CCAssignToReg<[F12, F14]>, words>>>,
  CCDelegateTo<CC_Words>
]>;
def RetCC_Mips : CallingConv<[CCIfType<[f32, f64], CCAssignToReg<[F0, F2]>>, CCAssignToReg<[R2, R3]>]>;
def Saved : CalleeSavedRegs<(add (sequence "R%u", 16, 23), R30, (sequence "F%u", 20, 30, 2))>;
def : Convention<["ccc"]> {
  let HomeArea = 16;
  let ResultPointer = R2;
}

def MipsSyntax : AssemblySyntax {
  let Preamble = ".set noreorder\n.set noat";
}

def Mips : Target, Machine {
  let Syntax = MipsSyntax;
  let ZeroRegister = R0;
  let StackPointer = R29;
  let StackAlignment = 8;
  let LinkRegister = R31;
  let Reserved = [R26, R27, R28];
  let Arguments = CC_Mips;
  let Results = RetCC_Mips;
  let CalleeSaved = Saved;
  let DelaySlotFiller = NOP;
}
