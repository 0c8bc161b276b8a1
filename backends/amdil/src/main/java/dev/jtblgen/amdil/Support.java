package dev.jtblgen.amdil;

/** Whether a device has a {@link Capability}, and by what means. */
public enum Support {
  /** The device lacks the capability, or the feature that asks for it is off. */
  UNSUPPORTED,
  /** The compiler emulates it. */
  SOFTWARE,
  /** The device has it. */
  HARDWARE
}
