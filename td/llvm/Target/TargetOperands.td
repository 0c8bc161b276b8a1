// The types of operands. Included by Target.td.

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

// ParserMethod names a hook that reads the operand. The rest is accepted.
class AsmOperandClass {
  string Name = ?;
  list<AsmOperandClass> SuperClasses = [];
  string DefaultMethod = ?;
  string DiagnosticString = "";
  string DiagnosticType = "";
  string ParserMethod = ?;
  string PredicateMethod = ?;
  string RenderMethod = ?;
  bit IsOptional = false;
}
def ImmAsmOperand : AsmOperandClass { let Name = "Imm"; }

// A constant, symbol or label; or, with MIOperandInfo, several operands under one name.
class Operand<ValueType type> : DAGOperand {
  ValueType Type = type;
  dag MIOperandInfo = (ops);

  // Any other name becomes a method of the target's hooks interface.
  string PrintMethod = "printOperand";

  // These and DecoderMethod name hooks too, if instructions have encodings.
  string EncoderMethod = "";
  AsmOperandClass ParserMatchClass = ImmAsmOperand;

  // Accepted.
  string OperandType = "OPERAND_UNKNOWN";
  code MCOperandPredicate = ?;
}

let OperandType = "OPERAND_IMMEDIATE" in
  foreach type = [i1, i8, i16, i32, i64, f32, f64] in
    def !cast<string>(type) # "imm" : Operand<type>;

// A register class with a way of printing of its own.
class RegisterOperand<RegisterClass registers, string printMethod = "printOperand"> : DAGOperand {
  RegisterClass RegClass = registers;
  string PrintMethod = printMethod;
  string EncoderMethod = "";
  AsmOperandClass ParserMatchClass = ?;

  // Accepted.
  string OperandType = "OPERAND_REGISTER";
}

// A pattern may leave this operand out. It then takes `defaults`, such as (ops (i32 0)).
class OperandWithDefaultOps<ValueType type, dag defaults> : Operand<type> {
  dag DefaultOps = defaults;
}

// Marks an operand as a condition, which makes its instruction predicable.
class PredicateOp;
// A condition made of `parts`. A pattern that leaves it out gets `always`.
class PredicateOperand<ValueType type, dag parts, dag always>
    : OperandWithDefaultOps<type, always>, PredicateOp {
  let MIOperandInfo = parts;
}

// An operand of which nothing is said.
class unknown_class;
def unknown : unknown_class;

// Accepted. No standard pseudo-instruction has a pointer that would need a class.
multiclass RemapAllTargetPseudoPointerOperands<RegisterClass pointers> {
  def { RegisterClass PointerClass = pointers; }
}
