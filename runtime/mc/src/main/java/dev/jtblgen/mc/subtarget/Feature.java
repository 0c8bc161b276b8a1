package dev.jtblgen.mc.subtarget;

/** A constant of a generated feature enum. {@link FeatureTable} describes it. */
public interface Feature {
  /** The name of the record, as a Java identifier. */
  String name();
}
