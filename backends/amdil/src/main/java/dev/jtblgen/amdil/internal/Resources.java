package dev.jtblgen.amdil.internal;

import dev.jtblgen.amdil.AmdilDevice;
import dev.jtblgen.mc.select.Resource;
import dev.jtblgen.mc.subtarget.Subtarget;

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
  static Resource emulation(Subtarget subtarget) {
    return new Resource(
        subtarget.booleanAttribute("HasArena") ? ARENA : RAW_UAV,
        AmdilDevice.of(subtarget).globalUavId());
  }
}
