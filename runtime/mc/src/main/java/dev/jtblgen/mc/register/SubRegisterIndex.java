package dev.jtblgen.mc.register;

/** A constant of a generated enum that names the parts of registers. */
public interface SubRegisterIndex {
  /** The name of the record, as a Java identifier. */
  String name();
}
