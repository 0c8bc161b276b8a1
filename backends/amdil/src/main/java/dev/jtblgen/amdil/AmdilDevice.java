package dev.jtblgen.amdil;

import dev.jtblgen.amdil.internal.AMDILSubtarget;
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
  private final AMDILSubtarget subtarget;

  private AmdilDevice(AMDILSubtarget subtarget) {
    this.subtarget = subtarget;
  }

  /**
   * Describes the subtarget of a target machine.
   *
   * @throws IllegalArgumentException if it is not one of AMDIL
   */
  public static AmdilDevice of(Subtarget subtarget) {
    if (subtarget instanceof AMDILSubtarget own) {
      return new AmdilDevice(own);
    }
    throw new IllegalArgumentException(subtarget + " is not a subtarget of AMDIL");
  }

  /** The device's name, such as {@code cypress}. */
  public String name() {
    return subtarget.processor();
  }

  /** Its family, from {@code HD4XXX} to {@code HD7XXX}. */
  public String generation() {
    return subtarget.generation().name();
  }

  /** How it has a capability. */
  public Support support(Capability capability) {
    AMDILSubtarget.Support support =
        switch (capability) {
          case HALF_OPS -> subtarget.halfOps();
          case BYTE_OPS -> subtarget.byteOps();
          case SHORT_OPS -> subtarget.shortOps();
          case SIGNED_24_BIT_OPS -> subtarget.signed24BitOps();
          case LONG_OPS -> subtarget.longOps();
          case LONG_DIVISION -> subtarget.hw64BitDivMod();
          case DOUBLE_OPS -> subtarget.doubleOps();
          case FMA -> subtarget.fma();
          case TIMER -> subtarget.tmrReg();
          case CONSTANT_MEMORY -> subtarget.constantMem();
          case LOCAL_MEMORY -> subtarget.localMem();
          case PRIVATE_MEMORY -> subtarget.privateMem();
          case REGION_MEMORY -> subtarget.regionMem();
          case PRIVATE_UAV -> subtarget.privateUAV();
          case ARENA_UAV -> subtarget.arenaUAV();
          case ARENA_SEGMENT -> subtarget.arenaSegment();
          case ARENA_VECTORS -> subtarget.arenaVectors();
          case BYTE_LDS_OPS -> subtarget.byteLDSOps();
          case CACHED_MEMORY -> subtarget.cachedMem();
          case BYTE_STORES -> subtarget.byteStores();
          case IMAGES -> subtarget.images();
          case MULTI_UAV -> subtarget.multiUAV();
          case NO_ALIAS -> subtarget.noAlias();
          case BARRIER_DETECT -> subtarget.barrierDetect();
          case MACRO_DB -> subtarget.macroDB();
          case NO_INLINE -> subtarget.noInline();
        };
    return Support.valueOf(support.name().toUpperCase(Locale.ROOT));
  }

  /** How many threads run in step. */
  public int wavefrontSize() {
    return (int) subtarget.wavefrontSize();
  }

  /** The version of the CAL driver; {@code 0xFFFFFFFF} stands for the newest. */
  public long calVersion() {
    return subtarget.calVersion();
  }

  /** A group's size in x, y and z, for a kernel that requires none. */
  public List<Long> defaultGroupSize() {
    return List.of(subtarget.defaultSizeX(), subtarget.defaultSizeY(), subtarget.defaultSizeZ());
  }

  /** The layout of a module that states none. */
  public String dataLayout() {
    return subtarget.dataLayout();
  }

  /** Whether the ABI passes pointers in 64 bits. */
  public boolean is64Bit() {
    return subtarget.hasWidePointers();
  }

  /** The size of a constant buffer; 0 if constant memory is emulated. */
  public int constantBufferBytes() {
    return (int) subtarget.constantBufferBytes();
  }

  /** How many constant buffers pointers can have; 0 if constant memory is emulated. */
  public int constantBufferCount() {
    return (int) subtarget.constantBufferCount();
  }

  /** The size of the LDS; 0 if local memory is emulated. */
  public int localMemoryBytes() {
    return (int) subtarget.localMemoryBytes();
  }

  /** The size of the GDS; 0 if there is none. */
  public int regionMemoryBytes() {
    return (int) subtarget.regionMemoryBytes();
  }

  /** The most private memory that a thread can have. */
  public int privateMemoryBytes() {
    return (int) subtarget.privateMemoryBytes();
  }

  /** How many UAVs there are. */
  public int uavCount() {
    return (int) subtarget.uavCount();
  }

  /** The usual UAV of global memory. */
  public int rawUavId() {
    return (int) subtarget.rawUavId();
  }

  /** The UAV that allows every access, which holds emulated memory. */
  public int globalUavId() {
    return (int) subtarget.globalId();
  }

  /** The id of local memory. */
  public int localMemoryId() {
    return (int) subtarget.ldsId();
  }

  /** The id of region memory. */
  public int regionMemoryId() {
    return (int) subtarget.gdsId();
  }

  /** The id of private memory. */
  public int privateMemoryId() {
    return (int) subtarget.scratchId();
  }

  @Override
  public String toString() {
    return name();
  }
}
