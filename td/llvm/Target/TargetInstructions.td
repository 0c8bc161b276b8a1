// Instructions. Included by Target.td.

// (implicit R) may follow an instruction's pattern, and says no more than Defs does.
def implicit;

// An instruction of the target. Its name is that of its opcode.
class Instruction {
  string Namespace = "";
  dag OutOperandList;  // (outs Class:$name, ...)
  dag InOperandList;   // (ins Class:$name, ...)

  // The tags of the warnings that are not wanted for this record.
  list<string> NoWarn = [];

  // $name and ${name} print an operand, and ${name:modifier} hands the modifier to its print
  // method. {a|b} gives each writer's variant. $$ is a dollar, and a backslash makes any of
  // $ { | } \ plain text.
  string AsmString = "";

  // What the instruction computes: [(set $output, tree)], or [(tree)] if it has no output.
  list<dag> Pattern = [];
  list<Predicate> Predicates = [];
  int AddedComplexity = 0;

  // Registers that are read and written without being operands.
  list<Register> Uses = [];
  list<Register> Defs = [];

  // "$output = $input" and "@earlyclobber $output", separated by commas.
  string Constraints = "";

  // An instruction is encoded if it declares `field bits<N> Inst` and sets any of it. Each operand
  // goes where Inst has the bits of the unset field of its name. docs/assembler.md is the guide.
  int Size = 0; // In bytes; 0 means that of Inst, or of the Steps.

  // The decoder never gives such an instruction, so it may share its bits with another.
  bit isAsmParserOnly = false;
  // The decoder tries each named namespace before the unnamed one.
  string DecoderNamespace = "";
  // Hooks that are given all of Inst: one makes the operands, and one changes the encoded bits.
  string DecoderMethod = "";
  string PostEncoderMethod = "";

  // Each field that a class copies into these bits gets an accessor.
  bits<64> TSFlags = 0;

  // Taken from the pattern if left unset.
  bit mayLoad = ?;
  bit mayStore = ?;
  bit hasSideEffects = ?;

  // The code generator copies a register with the instruction of its class that has this flag.
  bit isMoveReg = false;

  bit canFoldAsLoad = false;
  bit hasDelaySlot = false;
  bit hasExtraDefRegAllocReq = false;
  bit hasExtraSrcRegAllocReq = false;
  bit hasPostISelHook = false;
  bit isAdd = false;
  bit isAsCheapAsAMove = false;
  bit isBarrier = false;
  bit isBitcast = false;
  bit isBranch = false;
  bit isCall = false;
  bit isCodeGenOnly = false;
  bit isCommutable = false;
  bit isCompare = false;
  bit isConvergent = false;
  bit isConvertibleToThreeAddress = false;
  bit isIndirectBranch = false;
  bit isMeta = false;
  bit isMoveImm = false;
  bit isNotDuplicable = false;
  bit isPredicable = false;
  bit isPseudo = false;
  bit isReMaterializable = false;
  bit isReturn = false;
  bit isSelect = false;
  bit isTerminator = false;
  bit isTrap = false;
  bit isUnpredicable = false;
  bit mayRaiseFPException = false;
  bit usesCustomInserter = false;
  bit variadicOpsAreDefs = false;

  // Accepted.
  InstrItinClass Itinerary = NoItinerary;
  list<SchedReadWrite> SchedRW = ?;
  int CodeSize = 0;
  string AsmMatchConverter = "";
  string AsmVariantName = "";
  string DisableEncoding = "";
  string TwoOperandAliasConstraint = "";
  bit FastISelShouldIgnore = false;
  bit UseNamedOperandTable = false;
  bit hasCtrlDep = false;
  bit hasNoSchedulingInfo = false;
  bit hasCompleteDecoder = true;
}

// How instructions are stored. A Target names one as its InstructionSet.
class InstrInfo {
  // Whether the highest byte of an instruction comes first.
  bit isBigEndian = false;
  // The same for the numbers in memory, both in the assembler's data and in compiled code.
  bit hasBigEndianData = isBigEndian;

  // An instruction may be stored as several units of this many bytes; 0 means as one.
  int UnitSize = 0;
  bit isHighUnitFirst = isBigEndian;

  // Whether bit 0 of Inst is the instruction's highest, as some manuals count.
  bit isLittleEndianEncoding = false;

  // Whether the opcodes are in parts that are initialized as they are used, and not in one enum. A
  // program starts sooner, but cannot switch on an opcode.
  bit hasLazyOpcodes = false;

  // Accepted.
  bit guessInstructionProperties = true;
}

// An instruction with no AsmString is replaced by `result`, as by Steps. One with an AsmString is
// printed as it is.
class PseudoInstExpansion<dag result> {
  dag ResultInst = result;
  bit isPseudo = true;
}

// Relates instructions that agree in RowFields. See docs/searchable-tables.md.
class InstrMapping {
  string FilterClass = ?;
  list<string> RowFields = [];
  list<string> ColFields = [];
  list<string> KeyCol = [];
  list<list<string>> ValueCols = [];
}

// What the result of any target's pattern may use. Each becomes copies, which the register allocator
// removes where it can, so none has an opcode.
class _StandardOperator;

def IMPLICIT_DEF : _StandardOperator;      // (IMPLICIT_DEF): a register that may hold anything.
def COPY : _StandardOperator;              // (COPY $value)
def COPY_TO_REGCLASS : _StandardOperator;  // (COPY_TO_REGCLASS $value, Class)
def EXTRACT_SUBREG : _StandardOperator;    // (EXTRACT_SUBREG $whole, index)
def INSERT_SUBREG : _StandardOperator;     // (INSERT_SUBREG $whole, $part, index)
def REG_SEQUENCE : _StandardOperator;      // (REG_SEQUENCE Class, $part, index, $part, index, ...)
