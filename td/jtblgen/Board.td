// What surrounds a Machine: where its programs lie, and how they start, write, read and exit. jcc and
// jsim follow these records. Include this file after Machine.td; docs/boards.md is the guide.
//
// A description with no memory and no SystemCalls gets one RAM. One that also has no Ports gets those
// just below that RAM.

#ifndef JTBLGEN_BOARD_TD
#define JTBLGEN_BOARD_TD

class _Region<string name, int origin, int size> {
  string RegionName = name;
  // The first address, as instructions see it, and the number of bytes.
  int Origin = origin;
  int Size = size;
  // The Number of a MemorySpace, or 0 for the memory that `load` and `store` reach.
  int Space = 0;
  // The first address in an ELF file, where all spaces share one range of numbers. If unset, the space
  // of the code keeps its addresses, and each other space is moved above it.
  int FileOrigin = ?;
}

// Holds code, constants and the first values of variables, which the start-up code copies to RAM.
class ROM<string name, int origin, int size> : _Region<name, origin, size>;

// Holds variables and the stack, and also the code if there is no ROM.
class RAM<string name, int origin, int size> : _Region<name, origin, size>;

// The registers of devices. The linker puts nothing there, and jsim treats them as memory.
class DeviceMemory<string name, int origin, int size> : _Region<name, origin, size>;

// How a program calls an operating system. With no ROM and no RAM, that system also loads the program
// and gives it a stack. A description has at most one.
class SystemCalls<Instruction call, Register number, list<Register> arguments, Register result> {
  // May change what a call of C may, and has no operands. For an instruction that takes some,
  // write a pseudo-instruction with Steps.
  Instruction Call = call;
  Register CallNumber = number;
  list<Register> Arguments = arguments;
  Register Result = result;

  // The numbers that end the program. jcc uses the first.
  list<int> Exit = [];
  // These take a file's number, a buffer and its size, and give the number of bytes that were moved.
  int Write = ?;
  int Read = ?;
  // Sets the thread pointer to its argument, on a machine where a program cannot.
  int SetThreadPointer = ?;
}

// The bits `mask` of the byte at `address`. The condition holds if any of them is set.
class StatusBits<int address, int mask = 0xFF> {
  int StatusAddress = address;
  int Mask = mask;
}

// Bytes of memory through which a program reaches the host. A description has at most one.
class Ports {
  // A store goes to standard output.
  int Output = ?;
  // A load takes a byte from standard input.
  int Input = ?;
  // A store ends the program with that status.
  int Exit = ?;

  // A program waits for these before it uses Output and Input. In jsim they always hold.
  StatusBits OutputReady = ?;
  StatusBits InputReady = ?;
  // Holds when no input is left. Without it, a program cannot see the end of its input.
  StatusBits InputEnded = ?;
}

// What the start-up code cannot derive. The instructions have no operands. A description has at most one.
class StartUp {
  // Runs first, before there is a stack. It clears a ZeroRegister that is only zero by convention.
  Instruction Reset = ?;
  // Stops the processor, after the exit status was passed on.
  Instruction Halt = ?;
  // If unset, the reserved register that the pattern for `thread_address` names.
  Register ThreadPointer = ?;
}

// What the processor finds at `address` on a reset or an interrupt: the address of each symbol. The
// program begins at _start, and its stack ends at __stack. Any other symbol that the program does not
// define stands for a routine that aborts. With no table, _start lies at the first address of the code.
class VectorTable<int address, list<string> symbols> {
  int TableAddress = address;
  list<string> Symbols = symbols;
  // If set, each entry is this instruction, whose only operand is the symbol.
  Instruction Jump = ?;
}

// A section that is never dropped and lies at `address`, as that of one interrupt vector does.
class FixedSection<string name, int address> {
  string SectionName = name;
  int SectionAddress = address;
}

// Assembly that jcc adds to a program which needs one of `symbols` and has no other definition. The
// text defines each of them, and need not declare them global.
class AssemblyRoutines<list<string> symbols, string text> {
  list<string> Symbols = symbols;
  string Text = text;
}

// How jcc runs clang for a subtarget that has `features`. Of several that apply, the last is used.
// With none, jcc chooses a triple by the Architecture, or else by the pointers and the byte order.
class ClangTarget<string triple, list<string> flags = [], list<SubtargetFeature> features = []> {
  string ClangTriple = triple;
  list<string> Flags = flags;
  list<SubtargetFeature> Features = features;
}

#endif
