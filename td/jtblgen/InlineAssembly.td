// The letters that a Machine's inline assembly may use. Include this file after Target.td;
// docs/firmware.md is the guide.
//
// All of it is optional. The constraints r, p, i, n, s, g and X, ties, registers in braces, and the
// modifiers a, c and n need no record. A record with one of those letters replaces the default.

#ifndef JTBLGEN_INLINE_ASSEMBLY_TD
#define JTBLGEN_INLINE_ASSEMBLY_TD

// `letters` is the constraint as C writes it, such as "d" or "cr".
class AssemblyConstraint<string letters> {
  string Letters = letters;
}

// A register of the first class that holds the value's type. Failing that, a value takes a wider
// register, a register whose parts together hold it, or several registers.
class RegisterConstraint<string letters, list<RegisterClass> classes> : AssemblyConstraint<letters> {
  list<RegisterClass> Classes = classes;
}

// A constant for which `test`, a Java expression over `Imm`, holds.
class ConstantConstraint<string letters, string test> : AssemblyConstraint<letters> {
  string Test = test;
}
class RangeConstraint<string letters, int least, int most>
    : ConstantConstraint<letters, "Imm >= " # least # "L && Imm <= " # most # "L"> {
  assert !le(least, most), "the range of the constraint '" # letters # "' is empty";
}

// A constant that an instruction's operand of this type takes, such as a SignedImmediate or an
// EncodedImmediate.
class OperandConstraint<string letters, Operand operand> : AssemblyConstraint<letters> {
  Operand Type = operand;
}

// Memory. In `spelling`, $base stands for a register that holds the address. $offset stands for 0,
// or under a PartModifier for the distance of the part. "m" also serves for o and V.
class MemoryConstraint<string letters, string spelling> : AssemblyConstraint<letters> {
  string Spelling = spelling;
  // If unset, the largest class that holds an address.
  RegisterClass Base = ?;
  // The set of names by which the base is written. If unset, its AsmName.
  RegAltNameIndex Names = ?;
}

// A name for fixed registers, which serves as a constraint, in braces, and as a clobber. Several
// registers hold one value, the lowest bits first. With none, the name is a clobber of something that
// the compiler never uses.
class RegisterName<string letters, list<Register> registers> : AssemblyConstraint<letters> {
  list<Register> Registers = registers;
}

// How an operand is written after a letter, as in %z0. The letter "" says how a plain %0 is written.
// $x stands for the register's name, the number or symbol, or the spelling of the memory.
class OperandModifier<string letter> {
  string Letter = letter;
  string Register = "$x";
  string Constant = "$x";
  string Zero = Constant;
  string Memory = "$x";
  // The set of names by which a register is written. If unset, its AsmName.
  RegAltNameIndex Names = ?;
  // The number that is written for a constant, as a Java expression over `Imm`.
  string Value = "Imm";
  // The part of the operand that is meant. A Width of 0 means the whole.
  int FirstBit = 0;
  int Width = 0;
}

// Names the register, the bits of a constant, or the bytes of memory that hold a part of the value.
class PartModifier<string letter, int firstBit, int width> : OperandModifier<letter> {
  let FirstBit = firstBit;
  let Width = width;
}

#endif
