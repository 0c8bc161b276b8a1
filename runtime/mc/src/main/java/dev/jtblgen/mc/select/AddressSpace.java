package dev.jtblgen.mc.select;

/** The kinds of memory, by name. A module's numbers for them depend on its triple. */
public enum AddressSpace {
  /** Any of the others; the address tells which. */
  GENERIC,
  /** Seen by every thread and by the host. */
  GLOBAL,
  /** Global memory that kernels only read. */
  CONSTANT,
  /** Seen by one group of threads; OpenCL's local memory. */
  SHARED,
  /** Seen by one thread; PTX's local memory. */
  PRIVATE,
  /** On-chip memory that the whole device shares. */
  REGION,
  /** Where arguments and results are passed. */
  PARAMETER,
  /** The shared memories of all the groups of a cluster, the group's own among them. */
  CLUSTER,
  /**
   * The memory of NVIDIA's tensor cores, which only intrinsics reach. Its addresses have 32 bits.
   */
  TENSOR
}
