// A va_list that is a structure. Include this file after Machine.td; docs/calls.md is the guide.
//
// A variadic function stores the argument registers that its fixed arguments leave over in a save area
// in its frame. va_start then fills in each field of the structure.

#ifndef JTBLGEN_VA_LIST_TD
#define JTBLGEN_VA_LIST_TD

// One row of argument registers, in the order in which the calling convention takes them. Each register
// is saved as `type`, in a slot of `slotBytes`. A row is left out if no register holds its type.
class VaRegisters<ValueType type, list<Register> registers, int slotBytes = !div(type.Size, 8)> {
  ValueType Type = type;
  list<Register> Registers = registers;
  int SlotBytes = slotBytes;
  // Where the row's first slot is in the save area. If unset, the row follows the one before.
  int Offset = ?;
}

class _VaField<string kind, ValueType type, VaRegisters row, int offset = 0, int scale = 1> {
  string Kind = kind;
  ValueType Type = type;
  VaRegisters Row = row;
  int Offset = offset;
  int Scale = scale;
}

// A number: `first`, plus `step` for each register of the row that is used up.
class VaCount<ValueType type, VaRegisters row, int step = 1, int first = 0> : _VaField<"COUNT", type, row, first, step>;

// The address of the row's first slot, plus `offset`.
class VaSaveArea<VaRegisters row, int offset = 0> : _VaField<"SAVE_AREA", ?, row, offset>;

// The address of the row's first slot that is not used up.
class VaNextSaved<VaRegisters row> : _VaField<"NEXT_SAVED", ?, row>;

// The address of the next argument on the stack.
def VaNextOnStack : _VaField<"NEXT_ON_STACK", ?, ?>;

// One byte offset for both places. It counts through the row's slots, and goes on from `stackStart`
// through the stack. VaStackBase is the address to which it is added there.
class VaIndex<ValueType type, VaRegisters row, int stackStart> : _VaField<"INDEX", type, row, stackStart>;
def VaStackBase : _VaField<"STACK_BASE", ?, ?>;

// (va_registers_used count) stands directly before a variadic call. The count is a constant.
def va_registers_used : SDNode<"VaList::RegistersUsed", SDTypeProfile<0, 1, [SDTCisPtrTy<0>]>, [SDNPSideEffect]>;

// The fields of the structure in order, each aligned to its size. A description has at most one.
class VaList<list<_VaField> fields> {
  list<_VaField> Fields = fields;

  // The architectures, as triples spell them, for which clang lays out a va_list in this way. If empty,
  // the Machine's.
  list<string> Architectures = [];

  // A variadic call says how many registers of this row hold arguments. It puts that number in
  // CountRegister, or without one it runs what the patterns select for va_registers_used.
  VaRegisters CallerCounts = ?;
  Register CountRegister = ?;
}

#endif
