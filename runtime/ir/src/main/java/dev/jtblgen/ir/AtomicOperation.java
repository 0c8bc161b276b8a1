package dev.jtblgen.ir;

/** What {@code atomicrmw} does to memory. In IR each is its name in lower case. */
public enum AtomicOperation {
  XCHG,
  ADD,
  SUB,
  AND,
  NAND,
  OR,
  XOR,
  MAX,
  MIN,
  UMAX,
  UMIN,
  FADD,
  FSUB,
  FMAX,
  FMIN,
  FMAXIMUM,
  FMINIMUM,
  UINC_WRAP,
  UDEC_WRAP,
  USUB_COND,
  USUB_SAT;

  /** Whether it takes floating-point values. */
  public boolean isFloating() {
    return switch (this) {
      case FADD, FSUB, FMAX, FMIN, FMAXIMUM, FMINIMUM -> true;
      default -> false;
    };
  }
}
