package dev.jtblgen.mc.object;

/**
 * An entry of the symbol table.
 *
 * @param value an offset in the section of an object file, an address in an executable, or the
 *     alignment of a common symbol
 * @param binding such as {@link #GLOBAL}
 * @param type such as {@link #FUNCTION}
 * @param other {@code st_other}, whose low two bits are the visibility
 * @param section an index in {@link ElfFile#sections}, or {@link #UNDEFINED}, {@link #ABSOLUTE} or
 *     {@link #COMMON}
 */
public record ElfSymbol(
    String name, long value, long size, int binding, int type, int other, int section) {
  /** The section of a symbol that another file defines. */
  public static final int UNDEFINED = -1;

  /** The section of a symbol that is a plain number. */
  public static final int ABSOLUTE = -2;

  /** The section of a variable to which the linker gives room. */
  public static final int COMMON = -3;

  /** The binding of a symbol that other files do not see. */
  public static final int LOCAL = 0;

  /** The binding of a symbol that all files see. */
  public static final int GLOBAL = 1;

  /** The binding of a symbol that may be replaced, or stay undefined. */
  public static final int WEAK = 2;

  /** The type of a plain label. */
  public static final int NO_TYPE = 0;

  /** The type of a variable. */
  public static final int OBJECT = 1;

  /** The type of a function. */
  public static final int FUNCTION = 2;

  /** The type of a symbol that stands for its section. Its name is usually empty. */
  public static final int SECTION = 3;

  /** The type of a symbol that names the source file. */
  public static final int FILE = 4;

  /** The type of a thread-local variable. */
  public static final int TLS = 6;

  /** The visibility of a symbol that other programs do not see. */
  public static final int HIDDEN = 2;

  /** Returns whether this file defines the symbol. */
  public boolean isDefined() {
    return section != UNDEFINED;
  }

  /** Returns whether only this file sees the symbol. */
  public boolean isLocal() {
    return binding == LOCAL;
  }
}
