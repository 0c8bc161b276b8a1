package dev.jtblgen.ir.internal;

/**
 * The limits that both IR readers enforce, so that no later pass need guard against overflow or a
 * deep stack.
 */
public final class Limits {
  /** How deeply types, constants and metadata may nest: every consumer recurses over them. */
  public static final int NESTING = 256;

  /** The lanes of a vector. */
  public static final int LANES = 1 << 16;

  /** The size of a type. Its size in bits must not overflow. */
  public static final double BYTES = 0x1p48;

  /** The most attributes in one list. A list is searched linearly. */
  public static final int ATTRIBUTES = 256;

  /** The kinds of metadata on one thing. */
  public static final int ATTACHMENTS = 64;

  /** The highest number of an address space. */
  public static final int ADDRESS_SPACE = (1 << 24) - 1;

  private Limits() {}
}
