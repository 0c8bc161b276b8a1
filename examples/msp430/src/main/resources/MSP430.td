// A part of TI's MSP430. It has 16 bits, two-address instructions, flags, and calls that push the
// return address. It shifts one bit at a time, cannot multiply, and its branches reach 1 KiB.

include "llvm/Target/Target.td"
include "jtblgen/Machine.td"
include "jtblgen/ArgumentTests.td"

def : Processor<"generic", NoItineraries, []>;

// r0 is the program counter, r1 the stack pointer and r2 the flags; r3 generates constants.
foreach number = 0...15 in
  def R # number : Register<"r" # number> {
    let HWEncoding = number;
  }
def GR : RegisterClass<"MSP430", [i16], 16, (add (sequence "R%u", 12, 15), R11, (sequence "R%u", 10, 4), R1)>;

include "MSP430Instructions.td"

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

def MSP430Syntax : AssemblySyntax {
  let CommentString = ";";
}

def MSP430 : Target, Machine {
  let Syntax = MSP430Syntax;
  let StackPointer = R1;
  let Arguments = CC_MSP430;
  let Results = RetCC_MSP430;
  let CalleeSaved = CSR_MSP430;
  let FarJump = BR;
}
