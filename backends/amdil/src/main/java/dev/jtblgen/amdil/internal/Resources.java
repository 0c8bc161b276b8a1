package dev.jtblgen.amdil.internal;

import dev.jtblgen.mc.select.Resource;

/** The kinds of resource that the patterns of td/AMDIL tell apart. */
final class Resources {
  static final String RAW_UAV = "raw";

  /** A raw UAV that is read through the cache. */
  static final String CACHED_UAV = "cached";

  static final String ARENA = "arena";
  static final String CONSTANT_BUFFER = "cb";
  static final String INDEXED_ARRAY = "x";
  static final String LDS = "lds";
  static final String GDS = "gds";

  private Resources() {}

  /** The UAV that holds emulated private, local and region memory. */
  static Resource emulation(AMDILSubtarget subtarget) {
    return new Resource(subtarget.hasArena() ? ARENA : RAW_UAV, subtarget.globalId());
  }
}
