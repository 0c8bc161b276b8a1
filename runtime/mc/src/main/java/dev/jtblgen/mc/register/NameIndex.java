package dev.jtblgen.mc.register;

/**
 * A constant of a generated enum of the sets of names for registers. See {@link RegisterInfo#name}.
 */
public interface NameIndex {
  /** The name of the record, as a Java identifier. */
  String name();
}
