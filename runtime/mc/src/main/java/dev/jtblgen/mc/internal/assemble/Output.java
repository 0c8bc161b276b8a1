package dev.jtblgen.mc.internal.assemble;

/** What the assembler makes. */
public enum Output {
  /** A listing, in which a symbol that is defined elsewhere leaves its bits unknown. */
  LISTING,
  /** A whole program. */
  IMAGE,
  /** An object, in which each section starts at 0 and the linker fills in addresses. */
  OBJECT
}
