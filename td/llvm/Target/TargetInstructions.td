// Instructions and their operands. Included by Target.td.

def outs;
def ins;
def ops;

// Last in an operand list: any number of further operands may follow.
def variable_ops;

// A register of whichever class holds the address.
class PointerLikeRegClass<int kind> {
  int RegClassKind = kind;
}
def ptr_rc : PointerLikeRegClass<0>;

// A constant, symbol or label; or, with MIOperandInfo, several operands under one name.
class Operand<ValueType type> : DAGOperand {
  ValueType Type = type;
  dag MIOperandInfo = (ops);

  // Any other name becomes a method of the target's hooks interface.
  string PrintMethod = "printOperand";

  string EncoderMethod = "";
  string OperandType = "OPERAND_UNKNOWN";
}

let OperandType = "OPERAND_IMMEDIATE" in
  foreach type = [i1, i8, i16, i32, i64, f32, f64] in
    def !cast<string>(type) # "imm" : Operand<type>;

// A register class with a way of printing of its own.
class RegisterOperand<RegisterClass registers, string printMethod = "printOperand"> : DAGOperand {
  RegisterClass RegClass = registers;
  string PrintMethod = printMethod;
  string EncoderMethod = "";
  string OperandType = "OPERAND_REGISTER";
}

class InstrItinClass;
def NoItinerary : InstrItinClass;

class Instruction {
  string Namespace = "";
  dag OutOperandList;  // (outs Class:$name, ...)
  dag InOperandList;   // (ins Class:$name, ...)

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

  int Size = 0;  // In bytes.

  // Each field that a class copies into these bits gets an accessor.
  bits<64> TSFlags = 0;

  // Taken from the pattern if left unset.
  bit mayLoad = ?;
  bit mayStore = ?;
  bit hasSideEffects = ?;

  // The code generator copies a register with the instruction of its class that has this flag.
  bit isMoveReg = false;

  bit hasDelaySlot = false;
  bit isAsCheapAsAMove = false;
  bit isBarrier = false;
  bit isBitcast = false;
  bit isBranch = false;
  bit isCall = false;
  bit isCodeGenOnly = false;
  bit isCommutable = false;
  bit isCompare = false;
  bit isConvergent = false;
  bit isIndirectBranch = false;
  bit isMoveImm = false;
  bit isNotDuplicable = false;
  bit isPredicable = false;
  bit isPseudo = false;
  bit isReMaterializable = false;
  bit isReturn = false;
  bit isSelect = false;
  bit isTerminator = false;
  bit isTrap = false;

  InstrItinClass Itinerary = NoItinerary;
}

class InstrInfo {
  bit isLittleEndianEncoding = false;
}
