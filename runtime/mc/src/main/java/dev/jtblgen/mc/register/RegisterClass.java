package dev.jtblgen.mc.register;

/** A constant of a generated register class enum. {@link RegisterInfo} describes it. */
public interface RegisterClass {
  /** The name of the record, as a Java identifier. */
  String name();
}
