// Enumerations that a description and its back end's Java share. Each OperandEnum becomes a Java
// enum of the record's name, with value(), spelling() and of(value).
//
//   def CmpEQ : EnumCase<"EQ", 0, ".eq">;
//   def CmpNE : EnumCase<"NE", 1, ".ne">;
//   def CmpMode : OperandEnum<[CmpEQ, CmpNE], "How two numbers are compared.">;
//
// An operand of the enumeration is printed by its spelling, and a case is a constant in a pattern:
//
//   def cmpMode : EnumOperand<CmpMode>;
//   def SETP : Inst<(outs Pred:$d), (ins GPR:$a, GPR:$b, cmpMode:$mode), "setp$mode $d, $a, $b">;
//   def : Pat<(seteq i32:$a, i32:$b), (SETP $a, $b, CmpEQ)>;
//
// The accessor of a field of TSFlags returns the enum if the field holds a case:
//
//   EnumCase Mode = CmpEQ;
//   let TSFlags{3-0} = Mode.Value;

// `name` is the Java constant.
class EnumCase<string name, int value, string spelling = name> {
  string Name = name;
  int Value = value;
  string Spelling = spelling;
}

// The Java enum. `description` becomes its Javadoc.
class OperandEnum<list<EnumCase> cases, string description = ""> {
  list<EnumCase> Cases = cases;
  string Desc = description;
}

// An immediate that holds a case.
class EnumOperand<OperandEnum enumeration, ValueType type = i32> : Operand<type> {
  OperandEnum Enumeration = enumeration;
  let OperandType = "OPERAND_IMMEDIATE";
}
