// Microchip's ATmega2560, with avr-gcc's ABI. Registers have 8 bits and pointers are pairs of them.
// Code and constants lie in a program memory with addresses of its own.
//
//   clang --target=avr -mmcu=atmega2560 -O2 -S -emit-llvm blink.c
//   jllc --td AVR.td blink.ll -o blink.s
//   avr-gcc -mmcu=atmega2560 blink.s -o blink.elf

include "llvm/Target/Target.td"
include "jtblgen/Machine.td"
include "jtblgen/Addressing.td"
include "jtblgen/Behaviour.td"
include "jtblgen/Conventions.td"
include "jtblgen/Dialect.td"
include "jtblgen/EncodedOperands.td"
include "jtblgen/Flags.td"
include "jtblgen/Frames.td"
include "jtblgen/InlineAssembly.td"
include "jtblgen/MemorySpaces.td"
include "jtblgen/RunTime.td"
include "jtblgen/TargetProperties.td"

def : Processor<"atmega2560", NoItineraries, []>;

include "AVRRegisters.td"
include "AVRInstructions.td"
include "AVRPatterns.td"
include "AVRBehaviour.td"

//
// Calls. Arguments fill r25 down to r8, each in an even number of registers.
//

class Row<int first> {
  list<Register> Registers = !foreach(number, !range(first, 26), !cast<Register>("R" # number));
}
def CC_AVR : CallingConv<[
  CCIfByVal<CCPassByVal<1, 1>>,
  CCIfVariadicCall<CCAssignToStack<0, 1>>,
  CCAssignToConsecutiveRegs<i8, Row<8>.Registers, downward = true, roundTo = 2>,
  CCAssignToStack<0, 1>
]>;
def RetCC_AVR : CallingConv<[
  CCIfLargerThan<4, CCAssignToConsecutiveRegs<i8, Row<18>.Registers>>,
  CCAssignToConsecutiveRegs<i8, Row<22>.Registers, downward = true, roundTo = 2>
]>;
def CSR_AVR : CalleeSavedRegs<(add (sequence "R%u", 2, 17), R28, R29)>;

// No load takes the stack pointer as its base, so a function with a frame reaches it through Y.
def : FrameLayout {
  let Pushes = [PushAndPop<PUSH, POP>];
  let FramePointer = Y;
  let StackBias = 1;
  let ReturnAddressBytes = 3;
}

// An `interrupt` differs from a `signal` in that other interrupts may break into it.
class Handler<string attribute, string convention, Instruction entry> : InterruptHandler {
  let Attribute = attribute;
  let Conventions = [convention];
  let Entry = entry;
  let Exit = LEAVE_HANDLER;
  let Return = RETI;
  let Kept = [R0, R1, SREG];
  let PushedBytes = 7;
}
def : Handler<"signal", "avr_signalcc", ENTER_SIGNAL>;
def : Handler<"interrupt", "avr_intrcc", ENTER_INTERRUPT>;

//
// The libraries: libgcc and avr-libc.
//

// One routine gives both the quotient and the remainder, and changes only a few other registers.
class Division<string mode, ValueType type, list<Register> inputs, list<Register> quotient,
               list<Register> remainder, list<Register> others> {
  defvar changed = quotient # remainder # others;
  list<LibraryCall> Calls = [
    RegisterLibraryCall<"__divmod" # mode # "4", sdiv, type, [type, type], inputs, quotient, changed>,
    RegisterLibraryCall<"__divmod" # mode # "4", srem, type, [type, type], inputs, remainder, changed>,
    RegisterLibraryCall<"__udivmod" # mode # "4", udiv, type, [type, type], inputs, quotient, changed>,
    RegisterLibraryCall<"__udivmod" # mode # "4", urem, type, [type, type], inputs, remainder, changed>];
}

// The libraries have no f64, since C's double is a float, and no shifts of 32 bits.
defvar routines =
    !filter(call, StandardLibrary.Floats, !and(!ne(call.Result, f64), !ne(call.Operands[0], f64))) #
    !filter(call, StandardLibrary.Integers, !eq(call.Result, i64)) #
    [LibraryCall<"__mulsi3", mul, i32, [i32, i32]>, LibraryCall<"sqrt", fsqrt, f32, [f32]>] #
    Division<"qi", i8, [R24, R22], [R24], [R25], [R23]>.Calls #
    Division<"hi", i16, [W24, W22], [W22], [W24], [R21, X]>.Calls #
    Division<"si", i32, [W22, W24, W18, W20], [W18, W20], [W22, W24], [X, Z]>.Calls;

def : LibraryProperties {
  let ComparisonResult = i8;
  let Double = f32;
  let LongDouble = f32;
  let LongestInlineCopy = 8;
}

def : RunTime {
  let Constructors = ".ctors";
  let Destructors = ".dtors";
  let ListsRunBackward = true;
  let LinkerSortsPriorities = false;
  let WidestAtomicAccess = 8;
}

//
// Assembly. In inline assembly, %A0 to %D0 are the bytes of an operand, and %a0 is X, Y or Z.
//

def : RegisterConstraint<"a", [Middle]>;
def : RegisterConstraint<"b", [Base]>;
def : RegisterConstraint<"d", [Upper, UpperWord]>;
def : RegisterConstraint<"e", [Pointer]>;
def : RegisterConstraint<"w", [TopWord]>;
foreach pair = [X, Y, Z] in
  def : RegisterName<!tolower(pair.AltNames[0]), [pair]>;
def : RangeConstraint<"I", 0, 63>;
def : RangeConstraint<"J", -63, 0>;
def : RangeConstraint<"M", 0, 255>;
def : MemoryConstraint<"m", "$base+$offset"> {
  let Base = OnlyZ;
  let Names = letters;
}
foreach byte = 0...3 in
  def : PartModifier<!substr("ABCD", byte, 1), !mul(byte, 8), 8>;
def : OperandModifier<"a"> { let Names = letters; }

def : AssemblerDialect { let DotFollowsInstruction = true; }

// Naming a routine of libgcc links it into the start-up code. avr-libc's inline assembly uses the other names.
def AVRSyntax : AssemblySyntax {
  let CommentString = ";";
  let Preamble = !interleave([".globl __do_copy_data", ".globl __do_clear_bss", ".globl __do_global_ctors",
                              ".globl __do_global_dtors", "__tmp_reg__ = 0", "__zero_reg__ = 1",
                              "__SP_L__ = 61", "__SP_H__ = 62", "__SREG__ = 63"], "\n");
  let Data16 = ".short $x";
}

// An instruction of two words has its opcode in the first.
def AVRInfo : InstrInfo {
  let UnitSize = 2;
  let isHighUnitFirst = true;
}

def : TargetProperties { let TruthType = i8; }

def AVR : Target, Machine {
  let InstructionSet = AVRInfo;
  let Syntax = AVRSyntax;
  let DataLayout = "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8";
  let StackPointer = SP;
  let StackAlignment = 1;
  let FunctionAlignment = 2;
  let ZeroRegister = R1;
  let Reserved = [R0]; // For the steps of pseudo-instructions.
  let Arguments = CC_AVR;
  let Results = RetCC_AVR;
  let CalleeSaved = CSR_AVR;
  let FarJump = JMP;
  let LibraryCalls = routines;
}

include "AVRBoard.td"
include "AVRDebug.td"
include "AVRObjects.td"
