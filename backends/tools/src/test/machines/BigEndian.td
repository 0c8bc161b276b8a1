// A big-endian machine of 16, 32 or 64 bits, whose instructions are macros of 64-bit PowerPC. The file
// that includes this one defines `width`, and `narrowest`, the bits of its narrowest load and store.
// A register has zeros above its width. Data lies in the first 64 KiB.

include "llvm/Target/Target.td"
include "jtblgen/Machine.td"

def : Processor<"generic", NoItineraries, []>;

defvar type = !cast<ValueType>(!strconcat("i", !cast<string>(width)));
foreach n = 0...31 in
  def R # n : Register<"" # n>;
def GPR : RegisterClass<"Big", [type], width, (add (sequence "R%u", 3, 11), (sequence "R%u", 14, 21), R1)>;

def simm15 : SignedImmediate<type, 15>;
def word : WordImmediate<type>;
def label : Operand<OtherVT>;

class I<dag outputs, dag inputs, string assembly, list<dag> pattern = []> : Instruction {
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let AsmString = !subst("SPARE", !cast<string>(!sub(64, width)), assembly);
  let Pattern = pattern;
}
// SPARE stands for the bits above the width.
class Binary<string assembly, SDNode operator, DAGOperand right = GPR>
    : I<(outs GPR:$d), (ins GPR:$a, right:$b), assembly # "; clrldi $d, $d, SPARE", [(set type:$d, (operator type:$a, right:$b))]>;

def ADD : Binary<"add $d, $a, $b", add>;
def ADDI : Binary<"addi $d, $a, $b", add, simm15>;
def SUB : Binary<"subf $d, $b, $a", sub>;
def MUL : Binary<"mulld $d, $a, $b", mul>;
def AND : Binary<"and $d, $a, $b", and>;
def OR : Binary<"or $d, $a, $b", or>;
def XOR : Binary<"xor $d, $a, $b", xor>;
def SHL : Binary<"sld $d, $a, $b", shl>;
def SRL : Binary<"srd $d, $a, $b", srl>;
def SRA : Binary<"sldi 0, $a, SPARE; sradi 0, 0, SPARE; srad $d, 0, $b", sra>;

def CONSTANT : I<(outs GPR:$d), (ins word:$v),
                 "lis $d, (($v) >> 48) & 65535; ori $d, $d, (($v) >> 32) & 65535; sldi $d, $d, 32;"
                 # "oris $d, $d, (($v) >> 16) & 65535; ori $d, $d, ($v) & 65535; clrldi $d, $d, SPARE", [(set type:$d, imm:$v)]>;
def ADDRESS : I<(outs GPR:$d), (ins word:$v), "li $d, $v@l", [(set type:$d, tglobaladdr:$v)]>;

let isMoveReg = true, hasSideEffects = false in
  def MOVE : I<(outs GPR:$d), (ins GPR:$a), "mr $d, $a">;

def address : BaseOffsetAddress<-16384, 16383>;
foreach size = !filter(each, [8, 16, 32, 64], !and(!ge(each, narrowest), !le(each, width))) in {
  defvar letter = !substr("bhwd", !sub(!logtwo(size), 3), 1);
  defvar isWhole = !eq(size, width);
  def LOAD # size : I<(outs GPR:$d), (ins GPR:$a, simm15:$i), "li 0, $i; l" # letter # !if(!eq(size, 64), "", "z") # "x $d, $a, 0">;
  def STORE # size : I<(outs), (ins GPR:$d, GPR:$a, simm15:$i), "li 0, $i; st" # letter # "x $d, $a, 0">;
  def : Pat<(type (!cast<PatFrag>(!if(isWhole, "load", "zextloadi" # size)) address:$p)),
            (!cast<Instruction>("LOAD" # size) $p)>;
  def : Pat<(!cast<PatFrag>(!if(isWhole, "store", "truncstorei" # size)) type:$v, address:$p),
            (!cast<Instruction>("STORE" # size) $v, $p)>;
}
if !eq(width, 32) then {
  let Constraints = "@earlyclobber $d" in
    def SWAP : I<(outs GPR:$d), (ins GPR:$a, GPR:$old, GPR:$new), "lwz $d, 0($a); cmplw $d, $old; bne 8; stw $new, 0($a)",
                 [(set i32:$d, (atomic_cmp_swap i32:$a, i32:$old, i32:$new))]>;
}

class Branch<PatFrag condition, string assembly>
    : I<(outs), (ins GPR:$a, GPR:$b, label:$to), assembly # " 8; b $to", [(brcond (type (condition type:$a, type:$b)), bb:$to)]>;
def IF_EQUAL : Branch<seteq, "cmpld $a, $b; bne">;
def IF_BELOW : Branch<setult, "cmpld $a, $b; bge">;
def IF_LESS : Branch<setlt, "sldi 0, $a, SPARE; sldi 12, $b, SPARE; cmpd 0, 12; bge">;
def JUMP : I<(outs), (ins label:$to), "b $to", [(br bb:$to)]>;

// A return address may not fit a register, so each call keeps its own on a second stack, at r31.
def CALL : I<(outs), (ins label:$to), "mflr 0; stdu 0, -8(31); bl $to; ld 0, 0(31); mtlr 0; addi 31, 31, 8", [(call tglobaladdr:$to)]>;
def RETURN : I<(outs), (ins), "blr", [(return)]>;

// A slot of the stack is wider than a word, unless a word has 64 bits.
def CC : CallingConv<[
  CCIfVarArg<CCIfSplit<CCAssignToStackWithShadow<!if(!eq(width, 16), 4, 8), 0, [R3, R4, R5]>>>,
  CCAssignToReg<[R3, R4, R5]>,
  CCAssignToStack<!if(!eq(width, 16), 4, 8), 0>
]>;
def RetCC : CallingConv<[CCAssignToReg<[R3, R4]>]>;
def CSR : CalleeSavedRegs<(sequence "R%u", 14, 20)>;
def OneSection : AssemblySyntax { let ReadOnlySection = ".data"; let ZeroSection = ".data"; }
def HighFirst : InstrInfo { let isBigEndian = true; }

def Big : Target, Machine {
  let InstructionSet = HighFirst;
  let Syntax = OneSection;
  let StackPointer = R1;
  let StackAlignment = 16;
  let LinkRegister = R21;
  let Arguments = CC;
  let Results = RetCC;
  let CalleeSaved = CSR;
  let LibraryCalls = [];
}
