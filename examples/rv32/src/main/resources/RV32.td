// RV32IM with the ilp32 calling convention: a whole back end, assembler and disassembler.

include "llvm/Target/Target.td"
include "jtblgen/Machine.td"
include "jtblgen/Conventions.td"
include "jtblgen/Frames.td"

def FeatureM : SubtargetFeature<"m", "HasM", "true", "Multiplication and division">;
def HasM : Predicate<"subtarget.hasM()">;

def : Processor<"generic", NoItineraries, [FeatureM]>;

include "RV32Registers.td"
include "RV32Formats.td"
include "RV32Instructions.td"
include "RV32Aliases.td"
include "RV32Patterns.td"
include "RV32Behaviour.td"
include "RV32Firmware.td"

defvar argumentRegisters = [X10, X11, X12, X13, X14, X15, X16, X17];

// A variadic number of two words starts in an even register, or else on the stack.
def CC_ILP32 : CallingConv<[
  CCIfVarArg<CCIfSplit<CCAssignToRegWithShadow<[X10, X12, X14, X16], [X10, X11, X13, X15]>>>,
  CCIfVarArg<CCIfSplit<CCAssignToStackWithShadow<4, 0, [X17]>>>,
  CCAssignToReg<argumentRegisters>,
  CCAssignToStack<4, 0>
]>;
def RetCC_ILP32 : CallingConv<[CCAssignToReg<[X10, X11]>]>;
def CSR_ILP32 : CalleeSavedRegs<(add X8, X9, (sequence "X%u", 18, 27))>;

// A function that is asked to keep a frame pointer has s0 point just above the saved ra and s0.
def : FrameLayout {
  let FramePointer = X8;
  let FrameRecordOffset = 8;
}

def : InterruptHandler { let Kinds = ["machine"]; let Return = MRET; }
def : InterruptHandler { let Kinds = ["supervisor"]; let Return = SRET; }

def RV32 : Target, Machine {
  let Architecture = "riscv32";
  let StackPointer = X2;
  let StackAlignment = 16;
  let LinkRegister = X1;
  let ZeroRegister = X0;
  let Reserved = [X3, X4];
  let ABI = "ilp32";
  let Arguments = CC_ILP32;
  let Results = RetCC_ILP32;
  let CalleeSaved = CSR_ILP32;
  let WidestDirectArgument = 64;
}

include "RV32Board.td"
include "RV32Debug.td"
include "RV32Objects.td"
