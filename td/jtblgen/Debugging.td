// What a debugger needs to know of a Machine. Include this file after Machine.td; docs/debugging.md
// is the guide. A description that has none of this can be debugged too.

#ifndef JTBLGEN_DEBUGGING_TD
#define JTBLGEN_DEBUGGING_TD

// A register as GDB knows it. Its value is that of `parts` side by side, the highest first. With no
// parts it reads as 0.
class DebuggerRegister<string name, int width, list<Register> parts = [], string type = "int"> {
  string Name = name;
  int Width = width; // In bits.
  list<Register> Parts = parts;
  // A type of GDB's target descriptions, such as "data_ptr" or "ieee_double".
  string Type = type;
}

// The address of the next instruction, in bytes.
class DebuggerProgramCounter<string name, int width> : DebuggerRegister<name, width, [], "code_ptr">;

// A set of registers, under the name that GDB's manual gives it in "Standard Target Features". A
// processor that lacks one of the registers lacks the feature. One with no name is not described to
// GDB, which must then know the registers already.
class DebuggerFeature<string name, list<DebuggerRegister> registers> {
  string Name = name;
  list<DebuggerRegister> Registers = registers;
}

// What GDB calls the machine in `set architecture`, and the registers that GDB expects, in its order.
// Without this record, jsim presents the machine as a stand-in that gdb-multiarch knows.
class Debugger<string architecture, list<DebuggerFeature> features> {
  string Architecture = architecture;
  list<DebuggerFeature> Features = features;
}

// A description has at most one. The numbers of registers come from DwarfRegNum.
class DwarfFormat {
  // The column of the return address in call frame information. If unset, it is the number of the
  // LinkRegister, or else the first number after those of the registers.
  int ReturnAddressColumn = ?;

  // Whether the assembler takes GNU's .file, .loc, .cfi_* and .uleb128. If unset, it is taken to do
  // so when the AssemblySyntax writes named sections and bytes as GNU's does.
  bit HasDirectives = ?;
}

#endif
