// Registers and their classes. Included by Target.td.

// Names a part of a register: `size` bits, from bit `offset` up.
class SubRegIndex<int size, int offset = 0> {
  string Namespace = "";
  int Size = size;
  int Offset = offset;
}

class Register<string name, list<string> alternativeNames = []> {
  string Namespace = "";
  string AsmName = name;
  list<string> AltNames = alternativeNames;
  bits<16> HWEncoding = 0;

  // The direct parts, and the index of each.
  list<Register> SubRegs = [];
  list<SubRegIndex> SubRegIndices = [];
  bit CoveredBySubRegs = false;

  // Registers that overlap this one in a way that SubRegs does not show.
  list<Register> Aliases = [];

  list<int> DwarfNumbers = [];
  list<int> CostPerUse = [0];
  bit isConstant = false;
}

class RegisterWithSubRegs<string name, list<Register> parts> : Register<name> {
  let SubRegs = parts;
}

class DwarfRegNum<list<int> numbers> {
  list<int> DwarfNumbers = numbers;
}

// Anything that may be the type of an instruction's operand.
class DAGOperand {
  string OperandNamespace = "MCOI";
  string DecoderMethod = "";
}

// Registers that hold the same types, in allocation order. `alignment` is in bits. `members` is a
// set expression over registers and other classes:
//
//   (add A, B, ...)           the union, in order        (sub A, B, ...)  A without the others
//   (and A, B)                what is in both            (shl A, n)       A without its first n
//   (trunc A, n)              the first n                (decimate A, n)  every nth
//   (rotl A, n), (rotr A, n)  rotated                    (interleave A, B, ...)  one of each in turn
//   (sequence "R%u", 0, 7)    the records R0 to R7
class RegisterClass<string namespace, list<ValueType> types, int alignment, dag members>
    : DAGOperand {
  string Namespace = namespace;
  list<ValueType> RegTypes = types;
  int Size = 0;  // In bits; 0 means the size of the first type.
  int Alignment = alignment;
  dag MemberList = members;
  bit isAllocatable = true;
  int CopyCost = 1;

  // For a target that keeps virtual registers: what assembly puts before their numbers.
  string VirtualPrefix = "";
}

// `add`, `sub`, `and`, `shl`, `rotl` and `rotr` are the pattern nodes of those names, as is `trunc`.
def decimate;
def interleave;
def sequence;
