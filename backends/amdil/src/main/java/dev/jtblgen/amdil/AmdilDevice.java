package dev.jtblgen.amdil;

import dev.jtblgen.mc.subtarget.Subtarget;
import java.util.List;
import java.util.Locale;

/**
 * What an AMDIL target machine compiles for, once its features and its driver's version are
 * applied. {@link Subtarget#features} tells which capabilities were asked for. Immutable.
 *
 * <pre>{@code
 * AmdilDevice.of(machine.subtarget()).support(Capability.DOUBLE_OPS);
 * }</pre>
 */
public final class AmdilDevice {
  private final Subtarget subtarget;

  private AmdilDevice(Subtarget subtarget) {
    this.subtarget = subtarget;
  }

  /**
   * Describes the subtarget of a target machine.
   *
   * @throws IllegalArgumentException if it is not one of AMDIL
   */
  public static AmdilDevice of(Subtarget subtarget) {
    if (subtarget.hasAttribute("CalVersion") && subtarget.hasAttribute("ArenaUAV")) {
      return new AmdilDevice(subtarget);
    }
    throw new IllegalArgumentException(subtarget + " is not a subtarget of AMDIL");
  }

  /** The device's name, such as {@code cypress}. */
  public String name() {
    return subtarget.processor();
  }

  /** Its family, from {@code HD4XXX} to {@code HD7XXX}. */
  public String generation() {
    return subtarget.textAttribute("Generation");
  }

  /** Whether the device has a capability in hardware, by emulation, or not at all. */
  public Support support(Capability capability) {
    return Support.valueOf(
        subtarget.textAttribute(capability.attribute()).toUpperCase(Locale.ROOT));
  }

  /** How many threads run in step. */
  public int wavefrontSize() {
    return (int) subtarget.numberAttribute("WavefrontSize");
  }

  /** The version of the CAL driver; {@code 0xFFFFFFFF} stands for the newest. */
  public long calVersion() {
    return subtarget.numberAttribute("CalVersion");
  }

  /** A group's size in x, y and z, for a kernel that requires none. */
  public List<Long> defaultGroupSize() {
    return List.of(
        subtarget.numberAttribute("DefaultSizeX"),
        subtarget.numberAttribute("DefaultSizeY"),
        subtarget.numberAttribute("DefaultSizeZ"));
  }

  /** The layout of a module that states none. */
  public String dataLayout() {
    return subtarget.textAttribute("DataLayout");
  }

  /** Whether the ABI passes pointers in 64 bits. */
  public boolean is64Bit() {
    return subtarget.booleanAttribute("HasWidePointers");
  }

  /** The size of a constant buffer; 0 if constant memory is emulated. */
  public int constantBufferBytes() {
    return (int) subtarget.numberAttribute("ConstantBufferBytes");
  }

  /** How many constant buffers pointers can have; 0 if constant memory is emulated. */
  public int constantBufferCount() {
    return (int) subtarget.numberAttribute("ConstantBufferCount");
  }

  /** The size of the LDS; 0 if local memory is emulated. */
  public int localMemoryBytes() {
    return (int) subtarget.numberAttribute("LocalMemoryBytes");
  }

  /** The size of the GDS; 0 if there is none. */
  public int regionMemoryBytes() {
    return (int) subtarget.numberAttribute("RegionMemoryBytes");
  }

  /** The most private memory that a thread can have. */
  public int privateMemoryBytes() {
    return (int) subtarget.numberAttribute("PrivateMemoryBytes");
  }

  /** How many UAVs there are. */
  public int uavCount() {
    return (int) subtarget.numberAttribute("UavCount");
  }

  /** The usual UAV of global memory. */
  public int rawUavId() {
    return (int) subtarget.numberAttribute("RawUavId");
  }

  /** The UAV that allows every access, which holds emulated memory. */
  public int globalUavId() {
    return (int) subtarget.numberAttribute("GlobalId");
  }

  /** The id of local memory. */
  public int localMemoryId() {
    return (int) subtarget.numberAttribute("LdsId");
  }

  /** The id of region memory. */
  public int regionMemoryId() {
    return (int) subtarget.numberAttribute("GdsId");
  }

  /** The id of private memory. */
  public int privateMemoryId() {
    return (int) subtarget.numberAttribute("ScratchId");
  }

  @Override
  public String toString() {
    return name();
  }
}
