package dev.jtblgen.ir;

import java.util.Locale;

/**
 * What an instruction does. In IR each is its name in lower case. Operands are in the order of the
 * text unless a constant says otherwise.
 */
public enum Opcode {
  /** No operand, or the result. */
  RET,
  /** The target; or the condition, the true target and the false target. */
  BR,
  /** The value, the default target, then a constant and a target for each case. */
  SWITCH,
  /** The address, then the possible targets. */
  INDIRECTBR,
  /** As a call, then the normal and the unwind target. */
  INVOKE,
  RESUME,
  UNREACHABLE,
  FNEG,
  ADD,
  SUB,
  MUL,
  UDIV,
  SDIV,
  UREM,
  SREM,
  SHL,
  LSHR,
  ASHR,
  AND,
  OR,
  XOR,
  FADD,
  FSUB,
  FMUL,
  FDIV,
  FREM,
  TRUNC,
  ZEXT,
  SEXT,
  FPTRUNC,
  FPEXT,
  FPTOUI,
  FPTOSI,
  UITOFP,
  SITOFP,
  PTRTOINT,
  PTRTOADDR,
  INTTOPTR,
  BITCAST,
  ADDRSPACECAST,
  /** The vector and the lane. */
  EXTRACTELEMENT,
  /** The vector, the element and the lane. */
  INSERTELEMENT,
  /** Two vectors; the mask is {@link Instruction#indices}. */
  SHUFFLEVECTOR,
  /** The aggregate; the path is {@link Instruction#indices}. */
  EXTRACTVALUE,
  /** The aggregate and the member; the path is {@link Instruction#indices}. */
  INSERTVALUE,
  /** The number of elements, always present; their type is {@link Instruction#elementType}. */
  ALLOCA,
  /** The pointer. */
  LOAD,
  /** The value, then the pointer. */
  STORE,
  FENCE,
  /** The pointer, the expected value and the new value. */
  CMPXCHG,
  /** The pointer and the value. */
  ATOMICRMW,
  /** The pointer, then the indices; the first steps over {@link Instruction#elementType}. */
  GETELEMENTPTR,
  ICMP,
  FCMP,
  /** A value and a block for each incoming edge. */
  PHI,
  SELECT,
  FREEZE,
  /** The callee, the arguments, then the operands of any bundles. */
  CALL,
  VA_ARG,
  /** The clauses: an array is a filter, anything else a catch. */
  LANDINGPAD;

  private final String keyword = name().toLowerCase(Locale.ROOT);

  /** The word in IR. */
  public String keyword() {
    return keyword;
  }

  /** Stands for this opcode in a set. A test holds that there are no more than 64. */
  @SuppressWarnings("EnumOrdinal")
  long bit() {
    return 1L << ordinal();
  }

  /** Whether it ends a block. */
  public boolean isTerminator() {
    return isBetween(RET, UNREACHABLE);
  }

  /** Whether this is integer or floating-point arithmetic on two operands of the result's type. */
  public boolean isBinary() {
    return isBetween(ADD, FREM);
  }

  /** Whether it is {@code fneg}, or binary and on floating-point values. */
  public boolean isFloatingArithmetic() {
    return this == FNEG || isBetween(FADD, FREM);
  }

  /** Whether it converts its one operand to another type. */
  public boolean isCast() {
    return isBetween(TRUNC, ADDRSPACECAST);
  }

  /** Whether it is binary, and its operands may change places. */
  public boolean isCommutative() {
    return this == ADD || this == MUL || isBetween(AND, FADD) || this == FMUL;
  }

  @SuppressWarnings("EnumOrdinal") // Every pass asks this, and C1 does not inline compareTo.
  private boolean isBetween(Opcode first, Opcode last) {
    return ordinal() >= first.ordinal() && ordinal() <= last.ordinal();
  }
}
