package dev.jtblgen.ir;

/** A keyword that qualifies an instruction. In IR each is its name in lower case. */
public enum Flag {
  INBOUNDS,
  NUSW,
  NUW,
  NSW,
  EXACT,
  DISJOINT,
  NNEG,
  SAMESIGN,
  REASSOC,
  NNAN,
  NINF,
  NSZ,
  ARCP,
  CONTRACT,
  AFN,
  WEAK,
  VOLATILE,
  INALLOCA,
  CLEANUP,
  TAIL,
  MUSTTAIL,
  NOTAIL;

  /** Whether this is one of the seven flags that {@code fast} stands for. */
  public boolean isFastMath() {
    return this == REASSOC
        || this == NNAN
        || this == NINF
        || this == NSZ
        || this == ARCP
        || this == CONTRACT
        || this == AFN;
  }

  /** This flag's bit in a set of flags. A test checks that there are at most 32 flags. */
  @SuppressWarnings("EnumOrdinal")
  int bit() {
    return 1 << ordinal();
  }
}
