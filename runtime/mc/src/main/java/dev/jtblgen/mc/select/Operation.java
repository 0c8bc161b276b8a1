package dev.jtblgen.mc.select;

/**
 * What a {@link Node} computes. Each is a {@code GenericNode} of {@code TargetSelectionDAG.td},
 * which documents its operands.
 */
public enum Operation {
  // Leaves.
  BASIC_BLOCK,
  CONDCODE,
  CONSTANT,
  CONSTANT_FP,
  GLOBAL_ADDRESS,
  /** A reserved register, such as the stack pointer. No pattern names it. */
  REGISTER,
  VALUETYPE,

  // Integers.
  ABS,
  ADD,
  AND,
  BITREVERSE,
  BSWAP,
  CTLZ,
  CTPOP,
  CTTZ,
  FSHL,
  FSHR,
  MUL,
  MULHS,
  MULHU,
  OR,
  ROTL,
  ROTR,
  SADDSAT,
  SDIV,
  SHL,
  SMAX,
  SMIN,
  SRA,
  SREM,
  SRL,
  SSUBSAT,
  SUB,
  UADDSAT,
  UDIV,
  UMAX,
  UMIN,
  UREM,
  USUBSAT,
  XOR,

  // Floating point.
  FABS,
  FADD,
  FCEIL,
  FCOPYSIGN,
  FDIV,
  FFLOOR,
  FMA,
  FMAXIMUM,
  FMAXNUM,
  FMINIMUM,
  FMINNUM,
  FMUL,
  FNEG,
  FREM,
  FRINT,
  FROUND,
  FSQRT,
  FSUB,
  FTRUNC,

  // Choices.
  SELECT,
  SETCC,

  // Vectors.
  BUILD_VECTOR,
  EXTRACT_VECTOR_ELT,
  INSERT_VECTOR_ELT,
  SPLAT_VECTOR,
  VECTOR_SHUFFLE,
  VSELECT,

  // Conversions.
  ANY_EXTEND,
  BITCAST,
  BUILD_PAIR,
  EXTRACT_ELEMENT,
  FP_EXTEND,
  FP_ROUND,
  FP_TO_SINT,
  FP_TO_UINT,
  FROM_GENERIC,
  SIGN_EXTEND,
  SIGN_EXTEND_INREG,
  SINT_TO_FP,
  TO_GENERIC,
  TRUNCATE,
  UINT_TO_FP,
  ZERO_EXTEND,

  // Memory.
  ATOMIC_CMP_SWAP,
  ATOMIC_FENCE,
  ATOMIC_LOAD_ADD,
  ATOMIC_LOAD_AND,
  ATOMIC_LOAD_FADD,
  ATOMIC_LOAD_MAX,
  ATOMIC_LOAD_MIN,
  ATOMIC_LOAD_OR,
  ATOMIC_LOAD_SUB,
  ATOMIC_LOAD_UDEC_WRAP,
  ATOMIC_LOAD_UINC_WRAP,
  ATOMIC_LOAD_UMAX,
  ATOMIC_LOAD_UMIN,
  ATOMIC_LOAD_XOR,
  ATOMIC_SWAP,
  LOAD,
  LOAD_V2,
  LOAD_V4,
  STORE,
  STORE_V2,
  STORE_V4,
  DYNAMIC_STACKALLOC,

  // Control flow.
  BR,
  BRCOND,
  CALL,
  INLINE_ASM,
  RETURN,
  TRAP,

  // Structured control flow.
  BREAK,
  BREAK_IF,
  CONTINUE,
  EARLY_RETURN,
  ELSE,
  END_IF,
  END_LOOP,
  IF,
  LOOP,

  // Work-items.
  BARRIER,
  GLOBAL_ID,
  GLOBAL_OFFSET,
  GLOBAL_SIZE,
  GROUP_ID,
  LOCAL_ID,
  LOCAL_SIZE,
  NUM_GROUPS,
  WORK_DIM,

  /** An intrinsic or a node of one target, which {@link Node#name} identifies. */
  NAMED,

  /** A {@code select} that is done by branching around a copy, so no pattern names it. */
  BRANCHING_SELECT,

  /** A result after the first of its first operand. It becomes a copy, so no pattern names it. */
  RESULT,

  /** Reads a variable that stands for a phi. It becomes a copy, so no pattern names it. */
  READ_VARIABLE,

  /** Assigns such a variable. */
  WRITE_VARIABLE
}
