package dev.jtblgen.lang.internal.base;

import java.util.Locale;

/** The bang operators, and the three that list subscripts stand for. */
public enum Operator {
  ADD(2, Operator.MANY),
  AND(2, Operator.MANY),
  CAST(1, 1),
  CON(2, Operator.MANY),
  COND(2, Operator.MANY),
  DAG(3, 3),
  DIV(2, 2),
  EMPTY(1, 1),
  EQ(2, 2),
  EXISTS(1, 1),
  FILTER(3, 3),
  FIND(2, 3),
  FOLDL(5, 5),
  FOREACH(3, 3),
  GE(2, 2),
  GETDAGARG(2, 2),
  GETDAGNAME(2, 2),
  GETDAGOP(1, 1),
  GETDAGOPNAME(1, 1),
  GT(2, 2),
  HEAD(1, 1),
  IF(3, 3),
  INITIALIZED(1, 1),
  INSTANCES(0, 1),
  INTERLEAVE(2, 2),
  ISA(1, 1),
  LE(2, 2),
  LISTCONCAT(2, Operator.MANY),
  LISTFLATTEN(1, 1),
  LISTREMOVE(2, 2),
  LISTSPLAT(2, 2),
  LOGTWO(1, 1),
  LT(2, 2),
  MATCH(2, 2),
  MUL(2, Operator.MANY),
  NE(2, 2),
  NOT(1, 1),
  OR(2, Operator.MANY),
  RANGE(1, 3),
  REPR(1, 1),
  SETDAGARG(3, 3),
  SETDAGNAME(3, 3),
  SETDAGOP(2, 2),
  SETDAGOPNAME(2, 2),
  SHL(2, 2),
  SIZE(1, 1),
  SORT(3, 3),
  SRA(2, 2),
  SRL(2, 2),
  STRCONCAT(2, Operator.MANY),
  SUB(2, 2),
  SUBST(3, 3),
  SUBSTR(2, 3),
  /** Becomes a {@code !cond} when it is read. */
  SWITCH(2, Operator.MANY),
  TAIL(1, 1),
  TOLOWER(1, 1),
  TOUPPER(1, 1),
  XOR(2, Operator.MANY),
  /** {@code list[index]}. */
  ELEMENT(2, 2),
  /** {@code list[indices]}. */
  SLICE(2, 2),
  /** {@code first...last} in a subscript. */
  INTERVAL(2, 2);

  public static final int MANY = Integer.MAX_VALUE;

  public final int fewestOperands;
  public final int mostOperands;

  /** The name with its exclamation mark. */
  public final String spelling = "!" + name().toLowerCase(Locale.ROOT);

  Operator(int fewestOperands, int mostOperands) {
    this.fewestOperands = fewestOperands;
    this.mostOperands = mostOperands;
  }

  public boolean isBang() {
    return this != ELEMENT && this != SLICE && this != INTERVAL;
  }

  /** Whether {@code <type>} must follow the name. It may also follow {@code !getdagop}. */
  public boolean needsType() {
    return this == CAST || this == ISA || this == EXISTS || this == INSTANCES || this == GETDAGARG;
  }

  @Override
  public String toString() {
    return spelling;
  }
}
