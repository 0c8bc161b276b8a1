package dev.jtblgen.mc.instruction;

/** The yes-or-no properties of an instruction. Each is the {@code Instruction} field so named. */
public enum InstructionFlag {
  CAN_FOLD_AS_LOAD,
  HAS_DELAY_SLOT,
  HAS_SIDE_EFFECTS,
  IS_ADD,
  IS_AS_CHEAP_AS_A_MOVE,
  IS_BARRIER,
  IS_BITCAST,
  IS_BRANCH,
  IS_CALL,
  IS_CODE_GEN_ONLY,
  IS_COMMUTABLE,
  IS_COMPARE,
  IS_CONVERGENT,
  IS_INDIRECT_BRANCH,
  IS_META,
  IS_MOVE_IMM,
  IS_MOVE_REG,
  IS_NOT_DUPLICABLE,
  IS_PREDICABLE,
  IS_PSEUDO,
  IS_RE_MATERIALIZABLE,
  IS_RETURN,
  IS_SELECT,
  IS_TERMINATOR,
  IS_TRAP,
  /** The operand list ends in {@code variable_ops}. */
  IS_VARIADIC,
  MAY_LOAD,
  MAY_RAISE_FP_EXCEPTION,
  MAY_STORE
}
