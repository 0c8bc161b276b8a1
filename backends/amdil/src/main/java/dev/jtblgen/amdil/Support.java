package dev.jtblgen.amdil;

/** How a device has a {@link Capability}. */
public enum Support {
  /** It does not, or the feature that asks for it is off. */
  UNSUPPORTED,
  /** The compiler emulates it. */
  SOFTWARE,
  /** The device has it. */
  HARDWARE
}
