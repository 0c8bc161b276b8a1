// A machine of the Z80's shape, made of AVR's instructions so that simavr can run its code. All
// arithmetic goes through one accumulator. There are three pairs, of which one is a pointer, and an
// index register with no halves. No instruction copies, loads or stores a pair, or multiplies.

include "llvm/Target/Target.td"
include "jtblgen/Machine.td"
include "jtblgen/Flags.td"
include "jtblgen/Frames.td"
include "jtblgen/MemorySpaces.td"
include "jtblgen/TargetProperties.td"

def : Processor<"generic", NoItineraries, []>;

def low : SubRegIndex<8, 0>;
def high : SubRegIndex<8, 8>;
foreach number = [18, 22, 23, 24, 25, 30, 31] in
  def R # number : Register<"r" # number>;
class Pair<string name, Register first, Register second> : Register<name> {
  let SubRegs = [first, second];
  let SubRegIndices = [low, high];
}
def BC : Pair<"22", R22, R23>;
def DE : Pair<"24", R24, R25>;
def HL : Pair<"30", R30, R31>;
def IX : Register<"28">;
def SP : Register<"SP">;
def F : Register<"F">;
foreach name = ["CF", "ZF"] in
  def name : Flag<F>;

class Class<ValueType type, dag members> : RegisterClass<"Pairs", [type], 8, members>;
def Byte : Class<i8, (add R18, R22, R23, R24, R25, R30, R31)>;
def A : Class<i8, (add R18)>;
def Word : Class<i16, (add HL, DE, BC, IX)>;
def Halved : Class<i16, (add HL, DE, BC)>;
def OnlyHL : Class<i16, (add HL)>;
def OnlyIX : Class<i16, (add IX)>;
def OnlySP : Class<i16, (add SP)> { let isAllocatable = false; }

def imm8 : WordImmediate<i8>;
def imm16 : WordImmediate<i16>;
def offset : UnsignedImmediate<i16, 6>;
def label : Operand<OtherVT>;

class I<dag outputs, dag inputs, string text, list<dag> pattern = []> : Instruction, KeepsFlags {
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let AsmString = text;
  let Pattern = pattern;
}

def EQ : ConditionCode<[ZF]>;
def NE : ConditionCode<[ZF]>;
def LO : ConditionCode<[CF]>;
def SH : ConditionCode<[CF]>;
def compare : Comparison<[When<SETEQ, EQ>, When<SETNE, NE>, When<SETULT, LO>, When<SETUGE, SH>]>;
foreach pair = [[EQ, NE], [NE, EQ], [LO, SH], [SH, LO]] in
  let Uses = pair[0].Flags in
    def J # pair[0] : I<(outs), (ins label:$t), "br" # !tolower(!cast<string>(pair[1])) # " 1f\njmp $t\n1:", [(brcond pair[0], bb:$t)]>;

class Alu<string mnemonic, SDNode node> : I<(outs A:$d), (ins A:$a, Byte:$b), mnemonic # " $d, $b", [(set i8:$d, (node i8:$a, i8:$b))]>;
class Shift<string mnemonic, dag value> : I<(outs A:$d), (ins A:$a), mnemonic # " $d", [(set i8:$d, value)]>;
let Defs = [F] in {
  def CP : I<(outs), (ins A:$a, Byte:$b), "cp $a, $b", [(compare i8:$a, i8:$b)]>;
  let Constraints = "$d = $a" in {
    def ADD : Alu<"add", add>;
    def SUB : Alu<"sub", sub>;
    def AND : Alu<"and", and>;
    def OR : Alu<"or", or>;
    def XOR : Alu<"eor", xor>;
    def SRL : Shift<"lsr", (srl i8:$a, 1)>;
    def SRA : Shift<"asr", (sra i8:$a, 1)>;
    let Uses = [CF] in {
      def ADC : Alu<"adc", adde>;
      def SBC : Alu<"sbc", sube>;
      def RR : Shift<"ror", (srle i8:$a)>;
    }
    def ADD_IX : I<(outs OnlyIX:$d), (ins OnlyIX:$a, Halved:$b), "add r28, $b\nadc r29, $b+1", [(set i16:$d, (add i16:$a, i16:$b))]>;
    def ADD_HL : I<(outs OnlyHL:$d), (ins OnlyHL:$a, Word:$b), "add r30, $b\nadc r31, $b+1", [(set i16:$d, (add i16:$a, i16:$b))]>;
  }
}
def : Pat<(addc i8:$a, i8:$b), (ADD $a, $b)>;
def : Pat<(subc i8:$a, i8:$b), (SUB $a, $b)>;
def : Pat<(srlc i8:$a), (SRL $a)>;
def : Pat<(srac i8:$a), (SRA $a)>;

let isMoveReg = true in {
  def LD : I<(outs Byte:$d), (ins Byte:$s), "mov $d, $s">;
  def TO_IX : I<(outs OnlyIX:$d), (ins Word:$s), "movw r28, r$s">;
  def FROM_IX : I<(outs Word:$d), (ins OnlyIX:$s), "movw r$d, r28">;
  def FROM_SP : I<(outs Word:$d), (ins OnlySP:$s), "in r20, 61\nin r21, 62\nmovw r$d, r20">;
  def TO_SP : I<(outs OnlySP:$d), (ins Word:$s), "movw r20, r$s\nout 61, r20\nout 62, r21">;
}
let isReMaterializable = true in {
  def LD_CONSTANT : I<(outs Byte:$d), (ins imm8:$k), "ldi $d, $k", [(set i8:$d, imm:$k)]>;
  def LD_ADDRESS : I<(outs Word:$d), (ins imm16:$k), "ldi r20, lo8($k)\nldi r21, hi8($k)\nmovw r$d, r20">;
}
def : Pat<(i16 tglobaladdr:$k), (LD_ADDRESS $k)>;

def LOAD : I<(outs Byte:$d), (ins OnlyHL:$p), "ld $d, Z", [(set i8:$d, (load i16:$p))]>;
def STORE : I<(outs), (ins Byte:$s, OnlyHL:$p), "st Z, $s", [(store i8:$s, i16:$p)]>;
def LOAD_IX : I<(outs Byte:$d), (ins OnlyIX:$p, offset:$q), "ldd $d, Y+$q">;
def STORE_IX : I<(outs), (ins Byte:$s, OnlyIX:$p, offset:$q), "std Y+$q, $s">;
def slot : BaseOffsetAddress<0, 63>;
def : Pat<(i8 (load slot:$place)), (LOAD_IX $place)>;
def : Pat<(store i8:$s, slot:$place), (STORE_IX $s, $place)>;
def PUSH : I<(outs), (ins Word:$s), "movw r20, r$s\npush r21\npush r20">;
def POP : I<(outs Word:$d), (ins), "pop r20\npop r21\nmovw r$d, r20">;

def JP : I<(outs), (ins label:$t), "jmp $t", [(br bb:$t)]>;
def CALL : I<(outs), (ins imm16:$t), "call $t", [(call tglobaladdr:$t)]>;
def RET : I<(outs), (ins), "ret", [(return)]>;

// The I/O registers stand in for a memory with short addresses, as the 8051 has.
def Internal : MemorySpace<2, ".internal"> { let PointerType = i8; }
def LOAD_INTERNAL : I<(outs A:$d), (ins Byte:$p), "mov r26, $p\nldi r27, 0\nld $d, X", [(set i8:$d, (LoadFrom<Internal, i8> i8:$p))]>;
def STORE_INTERNAL : I<(outs), (ins A:$s, Byte:$p), "mov r26, $p\nldi r27, 0\nst X, $s", [(StoreTo<Internal, i8> i8:$s, i8:$p)]>;

def : FrameLayout {
  let Pushes = [PushAndPop<PUSH, POP>];
  let FramePointer = IX;
  let StackBias = 1;
  let ReturnAddressBytes = 3;
}
def : TargetProperties { let TruthType = i8; }

def Passing : CallingConv<[CCIfByVal<CCPassByVal<1, 1>>, CCIfType<[i16], CCAssignToReg<[DE, BC]>>, CCAssignToStack<0, 1>]>;
def Returning : CallingConv<[CCIfType<[i8], CCAssignToReg<[R18]>>, CCIfType<[i16], CCAssignToReg<[DE, BC]>>]>;
def Kept : CalleeSavedRegs<(add IX)>;
def AvrSyntax : AssemblySyntax { let Preamble = ".globl __do_copy_data\n.globl __do_clear_bss"; }

def Pairs : Target, Machine {
  let Syntax = AvrSyntax;
  let StackPointer = SP;
  let StackAlignment = 1;
  let FunctionAlignment = 2;
  let Arguments = Passing;
  let Results = Returning;
  let CalleeSaved = Kept;
  let LibraryCalls = !filter(call, StandardLibrary.Integers, !not(!or(!eq(call.Operation, "SHL"), !eq(call.Operation, "SRL"), !eq(call.Operation, "SRA"))));
}
