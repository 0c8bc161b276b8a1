package dev.jtblgen.mc.register;

/** A constant of a generated register enum. {@link RegisterInfo} describes it. */
public interface Register {
  /** The name of the record, as a Java identifier. */
  String name();
}
