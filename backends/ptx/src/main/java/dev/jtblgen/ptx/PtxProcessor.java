package dev.jtblgen.ptx;

import dev.jtblgen.mc.subtarget.Subtarget;

/**
 * What a PTX target machine compiles for, once its features are applied. Immutable.
 *
 * <pre>{@code
 * PtxProcessor.of(machine.subtarget()).supportsDouble();
 * }</pre>
 */
public final class PtxProcessor {
  private final Subtarget subtarget;

  private PtxProcessor(Subtarget subtarget) {
    this.subtarget = subtarget;
  }

  /**
   * Describes the subtarget of a target machine.
   *
   * @throws IllegalArgumentException if it is not one of PTX
   */
  public static PtxProcessor of(Subtarget subtarget) {
    if (subtarget.hasAttribute("PTXTarget") && subtarget.hasAttribute("VersionNumber")) {
      return new PtxProcessor(subtarget);
    }
    throw new IllegalArgumentException(subtarget + " is not a subtarget of PTX");
  }

  /** What {@code .target} says, such as {@code sm_80} or {@code compute_13}. */
  public String architecture() {
    return subtarget.textAttribute("ArchitectureName");
  }

  /** The number in the architecture's name: 80 for {@code sm_80}. */
  public int architectureNumber() {
    return (int) subtarget.numberAttribute("ArchitectureNumber");
  }

  /**
   * The lowest {@code .version} of the output, such as {@code 7.0}. A module may raise it, unless a
   * feature pins it.
   */
  public String version() {
    return spell((int) subtarget.numberAttribute("VersionNumber"));
  }

  /** How {@code .version} spells a version's number: 31 is {@code 3.1}. */
  public static String spell(int version) {
    return version / 10 + "." + version % 10;
  }

  /** Whether addresses have 64 bits. */
  public boolean is64Bit() {
    return subtarget.booleanAttribute("Is64Bit");
  }

  /** Whether there are double-precision instructions. Without them, doubles can only be moved. */
  public boolean supportsDouble() {
    return subtarget.booleanAttribute("SupportsDouble");
  }

  /** Whether a multiply and an add are fused where the IR allows contraction. */
  public boolean supportsFma() {
    return subtarget.booleanAttribute("SupportsFMA");
  }

  @Override
  public String toString() {
    return architecture() + ", PTX " + version();
  }
}
