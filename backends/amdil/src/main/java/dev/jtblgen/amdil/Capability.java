package dev.jtblgen.amdil;

/** What a device may be able to do. See {@link AmdilDevice#support}. */
public enum Capability {
  /** Arithmetic on halves. */
  HALF_OPS("HalfOps"),
  /** Arithmetic on bytes. */
  BYTE_OPS("ByteOps"),
  /** Arithmetic on shorts. */
  SHORT_OPS("ShortOps"),
  /** Signed 24-bit multiplication. */
  SIGNED_24_BIT_OPS("Signed24BitOps"),
  /** Arithmetic on 64-bit integers. */
  LONG_OPS("LongOps"),
  /** Division of 64-bit integers. */
  LONG_DIVISION("HW64BitDivMod"),
  /** Arithmetic on doubles. */
  DOUBLE_OPS("DoubleOps"),
  /** Fused multiply-add. */
  FMA("FMA"),
  /** The cycle counter. */
  TIMER("TmrReg"),
  /** Constant buffers. */
  CONSTANT_MEMORY("ConstantMem"),
  /** Memory that a group shares. */
  LOCAL_MEMORY("LocalMem"),
  /** Memory of each thread. */
  PRIVATE_MEMORY("PrivateMem"),
  /** On-chip memory that the device shares. */
  REGION_MEMORY("RegionMem"),
  /** Private memory is a UAV. */
  PRIVATE_UAV("PrivateUAV"),
  /** A UAV that allows accesses of bytes and shorts. */
  ARENA_UAV("ArenaUAV"),
  /** Separate parts of the arena. */
  ARENA_SEGMENT("ArenaSegment"),
  /** Vector accesses to the arena. */
  ARENA_VECTORS("ArenaVectors"),
  /** Accesses of bytes and shorts in local memory. */
  BYTE_LDS_OPS("ByteLDSOps"),
  /** Loads through the read cache. */
  CACHED_MEMORY("CachedMem"),
  /** Stores of bytes and shorts to global memory. */
  BYTE_STORES("ByteStores"),
  /** Images and samplers. */
  IMAGES("Images"),
  /** A UAV for each group of pointers. */
  MULTI_UAV("MultiUAV"),
  /** The kernel's pointers do not overlap. */
  NO_ALIAS("NoAlias"),
  /** Detection of barriers that the optimizer has duplicated. */
  BARRIER_DETECT("BarrierDetect"),
  /** Helper routines as macros. */
  MACRO_DB("MacroDB"),
  /** Functions and calls. */
  NO_INLINE("NoInline");

  private final String attribute;

  Capability(String attribute) {
    this.attribute = attribute;
  }

  /** Its name in the description. */
  String attribute() {
    return attribute;
  }
}
