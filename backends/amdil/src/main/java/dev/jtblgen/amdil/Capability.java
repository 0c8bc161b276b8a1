package dev.jtblgen.amdil;

/** What a device may be able to do. See {@link AmdilDevice#support}. */
public enum Capability {
  /** Arithmetic on halves. */
  HALF_OPS,
  /** Arithmetic on bytes. */
  BYTE_OPS,
  /** Arithmetic on shorts. */
  SHORT_OPS,
  /** Signed 24-bit multiplication. */
  SIGNED_24_BIT_OPS,
  /** Arithmetic on 64-bit integers. */
  LONG_OPS,
  /** Division of 64-bit integers. */
  LONG_DIVISION,
  /** Arithmetic on doubles. */
  DOUBLE_OPS,
  /** Fused multiply-add. */
  FMA,
  /** The cycle counter. */
  TIMER,
  /** Constant buffers. */
  CONSTANT_MEMORY,
  /** Memory that a group shares. */
  LOCAL_MEMORY,
  /** Memory of each thread. */
  PRIVATE_MEMORY,
  /** On-chip memory that the device shares. */
  REGION_MEMORY,
  /** Private memory is a UAV. */
  PRIVATE_UAV,
  /** A UAV that allows accesses of bytes and shorts. */
  ARENA_UAV,
  /** Separate parts of the arena. */
  ARENA_SEGMENT,
  /** Vector accesses to the arena. */
  ARENA_VECTORS,
  /** Accesses of bytes and shorts in local memory. */
  BYTE_LDS_OPS,
  /** Loads through the read cache. */
  CACHED_MEMORY,
  /** Stores of bytes and shorts to global memory. */
  BYTE_STORES,
  /** Images and samplers. */
  IMAGES,
  /** A UAV for each group of pointers. */
  MULTI_UAV,
  /** The kernel's pointers do not overlap. */
  NO_ALIAS,
  /** A search for barriers that were copied. */
  BARRIER_DETECT,
  /** Helper routines as macros. */
  MACRO_DB,
  /** Functions and calls. */
  NO_INLINE
}
