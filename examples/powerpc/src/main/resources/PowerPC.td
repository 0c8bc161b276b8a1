// 32-bit PowerPC with its floating-point unit, big-endian, under the System V ABI.
// The costs in cycles are round figures for a simple in-order core, and not those of any one chip.

include "llvm/Target/Target.td"
include "jtblgen/Machine.td"
include "jtblgen/Addressing.td"
include "jtblgen/Behaviour.td"
include "jtblgen/Conventions.td"
include "jtblgen/EncodedOperands.td"
include "jtblgen/Flags.td"
include "jtblgen/Frames.td"
include "jtblgen/VaList.td"
include "jtblgen/InlineAssembly.td"
include "jtblgen/RunTime.td"

def : Processor<"generic", NoItineraries, []>;

//
// Registers. Assembly may also give a register as a bare number, as in `add 3, 4, 5`.
//

foreach number = 0...31 in {
  let HWEncoding = number in {
    def R # number : Register<"%r" # number, ["" # number]>;
    def F # number : Register<"%f" # number, ["" # number]>, DwarfRegNum<[!add(32, number)]>;
  }
}
def LR : Register<"lr">, DwarfRegNum<[108]>;    // The return address.
def CTR : Register<"ctr">, DwarfRegNum<[109]>;  // The target of an indirect branch.

// Comparisons set the four bits of cr0, the first field of the condition register. The carry is elsewhere.
def CR0 : Register<"cr0">;
foreach flag = ["LESS", "GREATER", "EQUAL", "UNORDERED"] in
  def flag : Flag<CR0>;
def XER : Register<"xer">;
def CARRY : Flag<XER>;

// The manual numbers bits from the highest, where cr0 lies. The highest bit of xer records an overflow.
def CR : Register<"cr">;
def : RegisterWidth<[CR0], 4>;
def : RegisterLayout<CR0, [UNORDERED, EQUAL, GREATER, LESS]>;
def : RegisterLayout<CR, [CR0], [28]>;
def : RegisterLayout<XER, [CARRY], [29]>;

// In allocation order: those that need no saving come first.
def GPR : RegisterClass<"PowerPC", [i32], 32,
                        (add (sequence "R%u", 3, 12), R0, (sequence "R%u", 31, 13), R1, R2)>;
// In an address, and in addi, the number of r0 means zero.
def Base : RegisterClass<"PowerPC", [i32], 32, (sub GPR, R0)>;
// A float is held in the format of a double, so one class has both.
def FPR : RegisterClass<"PowerPC", [f64, f32], 64, (add (sequence "F%u", 0, 13), (sequence "F%u", 31, 14))>;
def : WidensFloats<FPR>;
let isAllocatable = false in
  def Link : RegisterClass<"PowerPC", [i32], 32, (add LR)>;

include "PowerPCFormats.td"
include "PowerPCControl.td"
include "PowerPCInteger.td"
include "PowerPCMemory.td"
include "PowerPCFloat.td"
include "PowerPCUnselected.td"
include "PowerPCPatterns.td"
include "PowerPCInlineAssembly.td"

//
// The ABI.
//

defvar integerArguments = [R3, R4, R5, R6, R7, R8, R9, R10];
defvar floatArguments = [F1, F2, F3, F4, F5, F6, F7, F8];

// A structure is passed as a pointer to a copy. A long long starts in an odd register.
def CC_SysV : CallingConv<[
  CCIfType<[f32, f64], CCAssignToReg<floatArguments>>,
  CCIfType<[f32, f64], CCAssignToStack<0, 0>>,
  CCIfByVal<CCAssignToReg<integerArguments>>,
  CCIfByVal<CCAssignToStack<4, 4>>,
  CCAssignToConsecutiveRegs<i32, integerArguments, aligned = true>,
  CCAssignToStack<0, 0>
]>;
def RetCC_SysV : CallingConv<[
  CCIfType<[f32, f64], CCAssignToReg<floatArguments>>,
  CCIfType<[i32], CCAssignToReg<integerArguments>>
]>;
def CSR_SysV : CalleeSavedRegs<(add (sequence "R%u", 14, 31), (sequence "F%u", 14, 31))>;

// The two lowest words of a frame are the back chain, and a place for the callee's return address.
def : Convention<["ccc"]> { let LinkageArea = 8; }
def : FrameLayout {
  let HasBackChain = true;
  let LinkSaveOffset = 4;
  let PushFrame = [PUSH_FRAME, PUSH_LARGE_FRAME];
  let FramePointer = R31;
}

// struct { char gpr; char fpr; void *overflow_arg_area; void *reg_save_area; }
def SavedIntegers : VaRegisters<i32, integerArguments>;
def SavedFloats : VaRegisters<f64, floatArguments>;
def : VaList<[VaCount<i8, SavedIntegers>, VaCount<i8, SavedFloats>, VaNextOnStack, VaSaveArea<SavedIntegers>]> {
  let CallerCounts = SavedFloats;
}
// Bit 6 of the condition register tells a variadic function whether any float is in a register.
def : Pat<(va_registers_used (i32 0)), (CRXOR 6, 6, 6)>;
def : Pat<(va_registers_used (i32 imm:$count)), (CREQV 6, 6, 6)>;

// This one bit makes both the instructions and the data big-endian.
def BigEndian : InstrInfo { let isBigEndian = true; }

def PowerPC : Target, Machine {
  let InstructionSet = BigEndian;
  let StackPointer = R1;
  let StackAlignment = 16;
  let LinkRegister = LR;
  let Reserved = [R2, R13]; // They point at the thread's data and at the small variables.
  let Arguments = CC_SysV;
  let Results = RetCC_SysV;
  let CalleeSaved = CSR_SysV;
}

include "PowerPCBoard.td"
include "PowerPCDebug.td"
include "PowerPCObjects.td"
