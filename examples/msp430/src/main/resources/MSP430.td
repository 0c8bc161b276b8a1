// A part of TI's MSP430. It has 16 bits, two-address instructions, flags, and calls that push the
// return address. It shifts one bit at a time, cannot multiply, and its branches reach 1 KiB.

include "llvm/Target/Target.td"
include "jtblgen/Machine.td"
include "jtblgen/ArgumentTests.td"
include "jtblgen/Flags.td"
include "jtblgen/Frames.td"
include "jtblgen/InlineAssembly.td"

def : Processor<"generic", NoItineraries, []>;

// r0 is the program counter, r1 the stack pointer and r2 the flags; r3 generates constants.
foreach number = 0...15 in
  def R # number : Register<"r" # number>, DwarfRegNum<[number]> {
    let HWEncoding = number;
  }
def GR : RegisterClass<"MSP430", [i16], 16, (add (sequence "R%u", 12, 15), R11, (sequence "R%u", 10, 4), R1)>;

foreach flag = ["CF", "ZF", "NF", "VF"] in
  def flag : Flag<R2>;

// What the jumps test, by the numbers in their encoding.
def NE : ConditionCode<[ZF], 0, "ne">;
def EQ : ConditionCode<[ZF], 1, "eq">;
def LO : ConditionCode<[CF], 2, "lo">;
def HS : ConditionCode<[CF], 3, "hs">;
def NEGATIVE : ConditionCode<[NF], 4, "n">;
def GE : ConditionCode<[NF, VF], 5, "ge">;
def LT : ConditionCode<[NF, VF], 6, "l">;

defvar equality = [When<SETEQ, EQ>, When<SETNE, NE>];
defvar order = [When<SETULT, LO>, When<SETUGE, HS>, When<SETLT, LT>, When<SETGE, GE>];
def cmp : Comparison<equality # order>;
// After subc, the zero flag describes only the last word.
def cmp_with_carry : ChainedComparison<cmp, order>;
// A result against 0, whatever the carry and the overflow are.
def cmp_result : Comparison<equality # [When<SETLT, NEGATIVE>]>;
// A sum is below an addend exactly when there is a carry.
def cmp_sum : Comparison<[When<SETULT, HS>, When<SETUGE, LO>]>;

include "MSP430Instructions.td"
include "MSP430Constants.td"
include "MSP430Behaviour.td"
include "MSP430Memory.td"

defvar inRegisters = CCAssignToReg<[R12, R13, R14, R15]>;
defvar onStack = CCAssignToStack<2, 2>;

// TI's EABI, as clang follows it. An argument goes to the stack whole, and a later one may still take
// a register. Only a pair of words is split, and only while no other word is on the stack.
def CC_MSP430 : CallingConv<[
  CCIfByVal<CCPassByVal<2, 2>>,
  CCIfVariadicCall<onStack>,
  CCIfFitsInRegs<4, inRegisters>,
  CCIf<"call.wordCount() == 2 && !call.hasWordOnStack()", inRegisters>,
  onStack
]>;
def RetCC_MSP430 : CallingConv<[CCAssignToReg<[R12, R13, R14, R15]>]>;
def CSR_MSP430 : CalleeSavedRegs<(sequence "R%u", 4, 10)>;

def : FrameLayout {
  let Pushes = [PushAndPop<PUSH, POP>];
  let FramePointer = R4;
  let FrameRecordOffset = 0;
}

// The processor pushes the program counter and the flags. clang gives the vector as the attribute's value.
def : InterruptHandler {
  let Conventions = ["msp430_intrcc"];
  let Return = RETI;
  let PushedBytes = 4;
  let Kept = [R2];
  let VectorSection = "__interrupt_vector_$x";
}

def MSP430Syntax : AssemblySyntax {
  let CommentString = ";";
}

// Inline assembly. %A0 to %D0 are the words of a wide value.
def : MemoryConstraint<"m", "$offset($base)">;
def : OperandModifier<""> { let Constant = "#$x"; }
foreach word = 0...3 in
  def : PartModifier<!substr("ABCD", word, 1), !mul(word, 16), 16> { let Constant = "#$x"; }

def MSP430 : Target, Machine {
  let Syntax = MSP430Syntax;
  let StackPointer = R1;
  let Arguments = CC_MSP430;
  let Results = RetCC_MSP430;
  let CalleeSaved = CSR_MSP430;
  let FarJump = BR;
}

include "MSP430Board.td"
include "MSP430Objects.td"
