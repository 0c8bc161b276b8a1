// The numbers that an ABI gives a machine's ELF files and relocations. Include this file after
// Target.td; docs/objects.md is the guide.
//
// A description needs none of this for jmc and jcc, which derive the relocation types. The numbers
// let other tools read our objects, and let our linker read theirs.

#ifndef JTBLGEN_OBJECTS_TD
#define JTBLGEN_OBJECTS_TD

// `number` is e_machine. A description has at most one.
class ElfMachine<int number> {
  int Number = number;

  // The bits of e_flags in which an object must agree with the description to be linked.
  int AgreedFlags = 0;

  // Whether addends are in the table of relocations (RELA), not in the places that they fill (REL).
  bit HasAddends = true;

  // The first and the last number that the ABI leaves free. Derived relocation types take those.
  // If the list is empty, a use of a symbol that no stated type fits is an error.
  list<int> SpareTypes = [];

  // The thread pointer lies ThreadPointerOffset bytes after the start of a thread's variables, or
  // before a control block of ThreadControlBlock bytes that the variables follow.
  int ThreadPointerOffset = 0;
  int ThreadControlBlock = 0;

  // The mapping symbol that marks where code starts, such as "$a". Data in code then gets "$d".
  string CodeSymbol = "";

  // Where an object records .attribute, such as ".riscv.attributes" and "riscv".
  string AttributeSection = "";
  string AttributeVendor = "";
}

// Sets bits of e_flags, if all the Predicates hold.
class ElfFlags<int flags> {
  int Flags = flags;
  list<Predicate> Predicates = [];
}

// What a relocation's symbol stands for.
class _RelocationBase;
def SymbolAddress : _RelocationBase;
// The distance of a thread-local variable from the thread pointer, or from the first variable.
def ThreadPointerOffset : _RelocationBase;
def ThreadBlockOffset : _RelocationBase;
// The address of a word that holds the SymbolAddress, or that holds the ThreadPointerOffset.
def GOTEntry : _RelocationBase;
def GOTThreadEntry : _RelocationBase;
// The symbol labels an instruction that has a relative relocation, and stands for that distance.
def PairedDistance : _RelocationBase;

// What the classes below share. The record's name is the one that messages use.
class _RelocationType<int number> {
  int Number = number;
}

// The whole is the Base plus the addend. Parts of the whole are then stored.
class _StoredRelocation<int number> : _RelocationType<number> {
  _RelocationBase Base = SymbolAddress;

  // Whether the relocation's own address is subtracted from the whole. A label's operand and a
  // relative part imply this.
  bit IsRelative = false;

  // Whether a value that does not fit its field is an error. If not, the upper bits are lost.
  bit IsChecked = true;

  // If not 0, a whole that is no unsigned number of so many bits is an error.
  int WholeBits = 0;

  // Whether the addend is a part of the whole. If not, the assembler does not use the type.
  bit UsesAddend = true;

  // Whether the assembler uses the type. The linker takes every type.
  bit IsWritten = true;
}

// Fills an operand's field. `use` has an instruction, and the operand's $name inside the parts that
// are taken of it, as in (LUI (hi $imm)). The type serves every instruction whose field has the same
// bits. If the instruction has Steps, the type fills all the fields that they give the operand.
// A further argument such as AL:$p keeps the type to this instruction, with that operand.
class OperandRelocation<int number, dag use> : _StoredRelocation<number> {
  dag Use = use;
}

// What a datum does with the number that its place holds.
class _RelocationAction;
def ReplacesDatum : _RelocationAction;
def AddsToDatum : _RelocationAction;
def SubtractsFromDatum : _RelocationAction;

// Fills the low `width` bits of a datum, with the `parts` from the innermost on. The type also serves
// an operand whose field is such a datum.
class DataRelocation<int number, int width, list<Relocation> parts = []> : _StoredRelocation<number> {
  int Width = width;
  list<Relocation> Parts = parts;
  _RelocationAction Action = ReplacesDatum;
}

// Fills an unsigned LEB128, which keeps its length.
class LEB128Relocation<int number> : _StoredRelocation<number> {
  _RelocationAction Action = ReplacesDatum;
}

// Changes nothing, as a hint for a linker that relaxes does.
class MarkerRelocation<int number> : _RelocationType<number>;

// Marks as many bytes of nops as its addend says. The linker cuts them down to what aligns the next
// instruction to the power of two above the addend. The longest nop has `nopBytes` bytes.
class PaddingRelocation<int number, int nopBytes> : _RelocationType<number> {
  int NopBytes = nopBytes;
}

#endif
