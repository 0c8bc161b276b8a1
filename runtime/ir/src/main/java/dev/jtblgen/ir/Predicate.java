package dev.jtblgen.ir;

import java.util.Locale;

/**
 * What a comparison tests. For {@code fcmp}, a predicate that starts with O is false if an operand
 * is a NaN, and a predicate that starts with U is true. The names with no prefix belong to {@code
 * icmp}.
 */
public enum Predicate {
  FCMP_FALSE,
  FCMP_OEQ,
  FCMP_OGT,
  FCMP_OGE,
  FCMP_OLT,
  FCMP_OLE,
  FCMP_ONE,
  FCMP_ORD,
  FCMP_UNO,
  FCMP_UEQ,
  FCMP_UGT,
  FCMP_UGE,
  FCMP_ULT,
  FCMP_ULE,
  FCMP_UNE,
  FCMP_TRUE,
  EQ,
  NE,
  UGT,
  UGE,
  ULT,
  ULE,
  SGT,
  SGE,
  SLT,
  SLE;

  /** Whether it belongs to {@code fcmp}. */
  public boolean isFloating() {
    return switch (this) {
      case EQ, NE, UGT, UGE, ULT, ULE, SGT, SGE, SLT, SLE -> false;
      default -> true;
    };
  }

  /** Whether it orders integers as two's complement. */
  public boolean isSigned() {
    return this == SGT || this == SGE || this == SLT || this == SLE;
  }

  /** The word in IR, such as {@code oeq} or {@code slt}. */
  public String keyword() {
    return name().substring(name().indexOf('_') + 1).toLowerCase(Locale.ROOT);
  }

  /** The predicate that holds exactly when this one does not. */
  public Predicate inverse() {
    return switch (this) {
      case FCMP_FALSE -> FCMP_TRUE;
      case FCMP_OEQ -> FCMP_UNE;
      case FCMP_OGT -> FCMP_ULE;
      case FCMP_OGE -> FCMP_ULT;
      case FCMP_OLT -> FCMP_UGE;
      case FCMP_OLE -> FCMP_UGT;
      case FCMP_ONE -> FCMP_UEQ;
      case FCMP_ORD -> FCMP_UNO;
      case FCMP_UNO -> FCMP_ORD;
      case FCMP_UEQ -> FCMP_ONE;
      case FCMP_UGT -> FCMP_OLE;
      case FCMP_UGE -> FCMP_OLT;
      case FCMP_ULT -> FCMP_OGE;
      case FCMP_ULE -> FCMP_OGT;
      case FCMP_UNE -> FCMP_OEQ;
      case FCMP_TRUE -> FCMP_FALSE;
      case EQ -> NE;
      case NE -> EQ;
      case UGT -> ULE;
      case UGE -> ULT;
      case ULT -> UGE;
      case ULE -> UGT;
      case SGT -> SLE;
      case SGE -> SLT;
      case SLT -> SGE;
      case SLE -> SGT;
    };
  }

  /** The predicate that gives the same answer with the operands exchanged. */
  public Predicate swapped() {
    return switch (this) {
      case FCMP_OGT -> FCMP_OLT;
      case FCMP_OGE -> FCMP_OLE;
      case FCMP_OLT -> FCMP_OGT;
      case FCMP_OLE -> FCMP_OGE;
      case FCMP_UGT -> FCMP_ULT;
      case FCMP_UGE -> FCMP_ULE;
      case FCMP_ULT -> FCMP_UGT;
      case FCMP_ULE -> FCMP_UGE;
      case UGT -> ULT;
      case UGE -> ULE;
      case ULT -> UGT;
      case ULE -> UGE;
      case SGT -> SLT;
      case SGE -> SLE;
      case SLT -> SGT;
      case SLE -> SGE;
      default -> this;
    };
  }
}
