// Registers and their classes. Included by Target.td.

// Names a part of a register: `size` bits, from bit `offset` up.
class SubRegIndex<int size, int offset = 0> {
  string Namespace = "";
  int Size = size;
  int Offset = offset;
  list<SubRegIndex> ComposedOf = [];

  // The indices of smaller parts that make up this one. A register that has those parts then has
  // this one too, if some register is CoveredBySubRegs and made of just them.
  list<SubRegIndex> CoveringSubRegIndices = [];
}

// The part `inner` of the part `outer`.
class ComposedSubRegIndex<SubRegIndex outer, SubRegIndex inner>
    : SubRegIndex<inner.Size, !add(outer.Offset, inner.Offset)> {
  let ComposedOf = [outer, inner];
}

// A set of names for registers. A name that it lacks is its fallback's, or else the AsmName.
class RegAltNameIndex {
  string Namespace = "";
  RegAltNameIndex FallbackRegAltNameIndex = ?;
}
def NoRegAltName : RegAltNameIndex;

// A register that assembly spells `name`.
class Register<string name, list<string> alternativeNames = []> {
  string Namespace = "";
  string AsmName = name;
  list<string> AltNames = alternativeNames;
  list<RegAltNameIndex> RegAltNameIndices = []; // The set that each of AltNames is in.
  bits<16> HWEncoding = 0;

  // The direct parts, and the index of each.
  list<Register> SubRegs = [];
  list<SubRegIndex> SubRegIndices = [];
  bit CoveredBySubRegs = false;

  // Registers that overlap this one in a way that SubRegs does not show.
  list<Register> Aliases = [];

  // Its number in each of the target's numberings; a negative one means none.
  list<int> DwarfNumbers = [];

  // Accepted.
  list<int> CostPerUse = [0];
  bit isArtificial = false;
  bit isConstant = false;
}

// A register that sets its SubRegs from an argument.
class RegisterWithSubRegs<string name, list<Register> parts> : Register<name> {
  let SubRegs = parts;
}

// Makes a register of the first member of each set, another of the second, and so on until a set
// ends. Their names join those of the parts, as in R0_R1, and `spellings` may give their AsmNames.
// Each has the HWEncoding and the AltNames of its first part. In a set, this stands for all of them.
class RegisterTuples<list<SubRegIndex> indices, list<dag> sets, list<string> spellings = []> {
  list<SubRegIndex> SubRegIndices = indices;
  list<dag> SubRegs = sets;
  list<string> RegAsmNames = spellings;
}

// Mixed into a register to set its DwarfNumbers.
class DwarfRegNum<list<int> numbers> {
  list<int> DwarfNumbers = numbers;
}

// Mixed into a register that has the DWARF numbers of `other`.
class DwarfRegAlias<Register other> {
  Register DwarfAlias = other;
}

// Anything that may be the type of an instruction's operand.
class DAGOperand {
  string OperandNamespace = "MCOI";
  string DecoderMethod = "";
  bit hasCompleteDecoder = true;
}

// Registers that hold the same types, in allocation order. `alignment` is in bits. `members` is a
// set expression over registers and other classes:
//
//   (add A, B, ...)           the union, in order        (sub A, B, ...)  A without the others
//   (and A, B)                what is in both            (shl A, n)       A without its first n
//   (trunc A, n)              the first n                (decimate A, n)  every nth
//   (rotl A, n), (rotr A, n)  rotated                    (interleave A, B, ...)  one of each in turn
//   (sequence "R%u", 0, 7)    the records R0 to R7
class RegisterClass<string namespace, list<ValueType> types, int alignment, dag members,
                    RegAltNameIndex names = NoRegAltName> : DAGOperand {
  string Namespace = namespace;
  list<ValueType> RegTypes = types;
  int Size = 0; // In bits; 0 means the size of the first type.
  int Alignment = alignment;
  dag MemberList = members;
  bit isAllocatable = true;

  // Accepted.
  RegAltNameIndex altNameIndex = names;
  list<dag> AltOrders = [];
  code AltOrderSelect = [{}];
  int AllocationPriority = 0;
  int CopyCost = 1;
  string DiagnosticString = "";
  string DiagnosticType = "";
  bit GeneratePressureSet = true;
  bits<8> TSFlags = 0;
  int Weight = ?;

  // For a target that keeps virtual registers: what assembly puts before their numbers.
  string VirtualPrefix = "";
}

// `add`, `sub`, `and`, `shl`, `rotl` and `rotr` are the pattern nodes of those names, as is `trunc`.
def decimate;
def interleave;
def sequence;
