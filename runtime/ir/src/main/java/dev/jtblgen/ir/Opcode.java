package dev.jtblgen.ir;

import java.util.Locale;

/**
 * What an instruction does. In IR each is its name in lower case. Operands are in the order of the
 * text unless a constant says otherwise.
 */
public enum Opcode {
  /** No operand, or the result. */
  RET(Group.TERMINATOR),
  /** The target; or the condition, the true target and the false target. */
  BR(Group.TERMINATOR),
  /** The value, the default target, then a constant and a target for each case. */
  SWITCH(Group.TERMINATOR),
  /** The address, then the possible targets. */
  INDIRECTBR(Group.TERMINATOR),
  /** As a call, then the normal and the unwind target. */
  INVOKE(Group.TERMINATOR),
  /** As a call of inline assembly, then the target at its end and those that it may jump to. */
  CALLBR(Group.TERMINATOR),
  RESUME(Group.TERMINATOR),
  UNREACHABLE(Group.TERMINATOR),
  FNEG,
  ADD(Group.INTEGER_BINARY),
  SUB(Group.INTEGER_BINARY),
  MUL(Group.INTEGER_BINARY),
  UDIV(Group.INTEGER_BINARY),
  SDIV(Group.INTEGER_BINARY),
  UREM(Group.INTEGER_BINARY),
  SREM(Group.INTEGER_BINARY),
  SHL(Group.INTEGER_BINARY),
  LSHR(Group.INTEGER_BINARY),
  ASHR(Group.INTEGER_BINARY),
  AND(Group.INTEGER_BINARY),
  OR(Group.INTEGER_BINARY),
  XOR(Group.INTEGER_BINARY),
  FADD(Group.FLOAT_BINARY),
  FSUB(Group.FLOAT_BINARY),
  FMUL(Group.FLOAT_BINARY),
  FDIV(Group.FLOAT_BINARY),
  FREM(Group.FLOAT_BINARY),
  TRUNC(Group.CAST),
  ZEXT(Group.CAST),
  SEXT(Group.CAST),
  FPTRUNC(Group.CAST),
  FPEXT(Group.CAST),
  FPTOUI(Group.CAST),
  FPTOSI(Group.CAST),
  UITOFP(Group.CAST),
  SITOFP(Group.CAST),
  PTRTOINT(Group.CAST),
  PTRTOADDR(Group.CAST),
  INTTOPTR(Group.CAST),
  BITCAST(Group.CAST),
  ADDRSPACECAST(Group.CAST),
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

  private enum Group {
    TERMINATOR,
    INTEGER_BINARY,
    FLOAT_BINARY,
    CAST,
    OTHER
  }

  private final String keyword = name().toLowerCase(Locale.ROOT);
  private final Group group;

  Opcode() {
    this(Group.OTHER);
  }

  Opcode(Group group) {
    this.group = group;
  }

  /** The word in IR. */
  public String keyword() {
    return keyword;
  }

  /** This opcode's bit in a set of opcodes. A test checks that there are at most 64 opcodes. */
  @SuppressWarnings("EnumOrdinal")
  long bit() {
    return 1L << ordinal();
  }

  /** Whether it ends a block. */
  public boolean isTerminator() {
    return group == Group.TERMINATOR;
  }

  /** Whether this is integer or floating-point arithmetic on two operands of the result's type. */
  public boolean isBinary() {
    return group == Group.INTEGER_BINARY || group == Group.FLOAT_BINARY;
  }

  /** Whether it is {@code fneg}, or binary and on floating-point values. */
  public boolean isFloatingArithmetic() {
    return this == FNEG || group == Group.FLOAT_BINARY;
  }

  /** Whether it converts its one operand to another type. */
  public boolean isCast() {
    return group == Group.CAST;
  }
}
