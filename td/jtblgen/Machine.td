// What LLVM leaves to C++, for a conventional register machine. A description that has one Machine
// is a whole back end. Include this file after Target.td; docs/machines.md is the guide.
//
// The rest is derived from the patterns: spills and reloads from those of `store` and `load`, the
// prologue and epilogue from that of `add`, and the reach of a branch from its BranchTarget. A copy
// is the instruction that has isMoveReg. jtblgen/TargetProperties.td says what else a Machine implies.

#ifndef JTBLGEN_MACHINE_TD
#define JTBLGEN_MACHINE_TD

include "jtblgen/LibraryCalls.td"

// (call callee) matches `tglobaladdr` or a register. The arguments are in place by then.
def call : GenericNode<"CALL", SDTypeProfile<0, 1, [SDTCisPtrTy<0>]>, [SDNPSideEffect]>;

// For a unit that converts only signed integers. A double holds every word exactly.
def : Expansion<(f32 (uint_to_fp i32:$x)), (fpround (f64 (uint_to_fp $x)))>;
def : Expansion<(i32 (fp_to_uint f32:$x)), (fp_to_uint (f64 (fpextend $x)))>;

// The directives of the assembler; the defaults are GNU's. $x stands for a name or a number. An
// empty one is left out, except for those that give data.
class AssemblySyntax {
  string CommentString = "#";
  string GlobalPrefix = "";
  string PrivatePrefix = ".L";
  string Preamble = "";

  string TextSection = ".text";
  string DataSection = ".data";
  string ReadOnlySection = ".section .rodata";
  string ZeroSection = ".bss";
  string NamedCodeSection = ".section $x,\"ax\"";
  string NamedDataSection = ".section $x,\"aw\"";
  string NamedReadOnlySection = !subst("\"aw\"", "\"a\"", NamedDataSection);

  string Align = ".balign $x";
  string Global = ".globl $x";
  string Weak = ".weak $x";
  string Hidden = ".hidden $x";
  string Protected = ".protected $x";
  string Common = ".comm $x"; // $x is the name, the size and the alignment, with commas.
  string Alias = ".set $x, $y"; // $y is the address.
  string FunctionType = ".type $x,%function";
  string ObjectType = ".type $x,%object";
  string Size = ".size $x, .-$x";

  string Data8 = ".byte $x";
  string Data16 = ".2byte $x";
  string Data32 = ".4byte $x";
  string Data64 = ".8byte $x";
  string Zeros = ".zero $x";
}
def GnuSyntax : AssemblySyntax;

// The stack, the calls and the syntax of the target. A description has at most one.
class Machine {
  // What -march calls the target. If empty, the name of the Target in lower case.
  string Architecture = "";

  // The layout of a module that states none. If empty, every type is aligned to its size, but to no
  // more than the stack is. The InstrInfo gives the byte order, and the stack pointer the width of pointers.
  string DataLayout = "";
  AssemblySyntax Syntax = GnuSyntax;

  // The stack grows down, and this points at its last used byte.
  Register StackPointer = ?;
  // In bytes, at every call. 0 means the size of a pointer.
  int StackAlignment = 0;
  // In bytes. 0 means the size of a pointer.
  int FunctionAlignment = 0;

  // Where a call leaves the return address. If unset, a call pushes it and a return pops it.
  Register LinkRegister = ?;
  // A register that always reads 0, which then stands for that constant.
  Register ZeroRegister = ?;
  // Other registers that the compiler must leave alone, besides the three above.
  list<Register> Reserved = [];

  // Both see a value as registers hold it: a narrow integer promoted, and a wide one in words, in the
  // order of memory. A result that gets no registers is returned through a hidden first argument.
  CallingConv Arguments = ?;
  CallingConv Results = ?;
  CalleeSavedRegs CalleeSaved = ?;
  // A number of more bits than this is passed as a pointer to a copy. 0 means no limit.
  int WidestDirectArgument = 0;

  // What clang calls this convention in the module flag target-abi, such as "ilp32". A module for
  // this architecture that names another ABI is refused.
  string ABI = "";
  // Conventions of the IR, such as "arm_aapcscc", that are the same as this one. C's always is.
  list<string> Conventions = [];
  // Address spaces of the IR that are the same memory as space 0. Any other is refused.
  list<int> AddressSpaces = [];

  // Takes the place of a jump that cannot reach. Its only operand is the label.
  Instruction FarJump = ?;
  // Follows each instruction that has hasDelaySlot. It has no operands.
  Instruction DelaySlotFiller = ?;

  // Of two for one operation the later is used. With none, all is computed in line.
  list<LibraryCall> LibraryCalls = StandardLibrary.Calls;
}

#endif
