package dev.jtblgen.mc.subtarget;

/**
 * A constant of a generated enum of {@code HwMode} records. {@code DefaultMode} has none: it is
 * what holds where no mode of a subtarget says otherwise. See {@link Subtarget#modes}.
 */
public interface HardwareMode {
  /** The name of the record, as a Java identifier. */
  String name();
}
