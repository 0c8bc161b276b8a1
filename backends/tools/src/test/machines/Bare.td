// The fewest patterns that the tutorial promises to be enough, on five registers with no zero, tiny
// offsets and short branches. The instructions are RISC-V's, so that qemu can run them.
// With OTHER_HALF, each "either" of the tutorial goes the other way, and sums go to an accumulator.

include "llvm/Target/Target.td"
include "jtblgen/Machine.td"

def : Processor<"generic", NoItineraries, []>;

foreach name = ["A0", "A1", "A2", "S0", "S1", "SP", "RA"] in
  def name # "" : Register<!tolower(name)>;
def GPR : RegisterClass<"Bare", [i32], 32, (add A0, A1, A2, S0, S1, SP, RA)>;
def Accumulator : RegisterClass<"Bare", [i32], 32, (add A0)>;

def word : WordImmediate<i32>;
def near : BranchTarget<7, zeros = 2>;
def far : BranchTarget<12, zeros = 2>;
def anywhere : Operand<OtherVT>;
def address : BaseOffsetAddress<0, 15>;

class I<dag outputs, dag inputs, string assembly, list<dag> pattern = [], int size = 4> : Instruction {
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let AsmString = assembly;
  let Pattern = pattern;
  let Size = size;
}
class Binary<string mnemonic, SDPatternOperator operator, RegisterClass result = GPR>
    : I<(outs result:$d), (ins GPR:$a, GPR:$b), mnemonic # " $d, $a, $b", [(set i32:$d, (operator i32:$a, i32:$b))]>;
class Halving<string mnemonic, SDNode operator>
    : I<(outs GPR:$d), (ins GPR:$a), mnemonic # " $d, $a, 1", [(set i32:$d, (operator i32:$a, 1))]>;
class Branch<string mnemonic, PatFrag test>
    : I<(outs), (ins GPR:$a, GPR:$b, near:$target), mnemonic # " $a, $b, $target",
        [(brcond (i32 (test i32:$a, i32:$b)), bb:$target)]>;

let isMoveReg = true, hasSideEffects = false in
  def MV : I<(outs GPR:$d), (ins GPR:$s), "mv $d, $s">;
def LI : I<(outs GPR:$d), (ins word:$value), "li $d, $value", [(set i32:$d, imm:$value)], 8>;
def LA : I<(outs GPR:$d), (ins word:$value), "lla $d, $value", [(set i32:$d, tglobaladdr:$value)], 8>;
def LW : I<(outs GPR:$d), (ins GPR:$base, word:$offset), "lw $d, ${offset}(${base})">;
def SW : I<(outs), (ins GPR:$s, GPR:$base, word:$offset), "sw $s, ${offset}(${base})">;
def : Pat<(i32 (load address:$place)), (LW $place)>;
def : Pat<(store i32:$value, address:$place), (SW $value, $place)>;

#ifdef OTHER_HALF
def ADD : Binary<"add", add, Accumulator>;
def XOR : Binary<"xor", xor>;
def OR : Binary<"or", or>;
def SRA : Halving<"srai", sra>;
def BEQ : Branch<"beq", seteq>;
def BLT : Branch<"blt", setlt>;
def BLTU : Branch<"bltu", setult>;
#else
def ADD : Binary<"add", add>;
def SUB : Binary<"sub", sub>;
def AND : Binary<"and", and>;
def SRL : Halving<"srli", srl>;
def SLTU : Binary<"sltu", setult>;
def BNEZ : I<(outs), (ins GPR:$a, near:$target), "bnez $a, $target", [(brcond i32:$a, bb:$target)]>;
#endif

def J : I<(outs), (ins far:$target), "j $target", [(br bb:$target)]>;
def JUMP : I<(outs), (ins anywhere:$target), "jump $target, t6", [], 8>;
def CALL : I<(outs), (ins word:$target), "call $target", [(call tglobaladdr:$target)], 8>;
def JALR : I<(outs), (ins GPR:$target), "jalr $target", [(call i32:$target)]>;
def RET : I<(outs), (ins), "ret", [(return)]>;

def CC_Bare : CallingConv<[CCAssignToReg<[A0, A1]>, CCAssignToStack<4, 4>]>;
def RetCC_Bare : CallingConv<[CCAssignToReg<[A0, A1]>]>;
def Saved : CalleeSavedRegs<(add S0, S1)>;

def Bare : Target, Machine {
  let StackPointer = SP;
  let StackAlignment = 16;
  let LinkRegister = RA;
  let Arguments = CC_Bare;
  let Results = RetCC_Bare;
  let CalleeSaved = Saved;
  let FarJump = JUMP;
  let LibraryCalls = [];
}
