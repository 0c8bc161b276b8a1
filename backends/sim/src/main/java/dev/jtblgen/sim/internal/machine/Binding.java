package dev.jtblgen.sim.internal.machine;

import org.jspecify.annotations.Nullable;

/**
 * A kernel argument as bytes. The run changes a buffer's bytes in place.
 *
 * @param type the element type as a launch file spells it
 * @param image the layout, if the buffer is an image
 * @param sampler that of a sampler argument, or of a texture that has its own
 * @param variable the PTX variable that gets the image; empty if a parameter gets it
 */
@SuppressWarnings("ArrayRecordComponent") // The array is the memory itself, never compared.
public record Binding(
    Kind kind,
    String type,
    byte[] bytes,
    boolean readOnly,
    @Nullable ImageLayout image,
    @Nullable SamplerState sampler,
    String variable) {
  /** Why a store is refused, as words that follow "which". */
  public static final String READ_ONLY = "the launch only reads (it has no \"expect\")";

  /** How the argument reaches the kernel. */
  public enum Kind {
    VALUE,
    BUFFER,
    IMAGE,
    SAMPLER,
    LOCAL
  }

  /** An argument that is no image and no sampler. */
  public Binding(Kind kind, String type, byte[] bytes, boolean readOnly) {
    this(kind, type, bytes, readOnly, null, null, "");
  }

  public boolean isFloat() {
    return type.startsWith("f");
  }

  public int elementSize() {
    return Integer.parseInt(type.substring(1)) / 8;
  }

  /** Makes a buffer's region refuse stores if the launch says that it is only read. */
  public void protect(Region region) {
    if (readOnly) {
      region.forbidStores(READ_ONLY);
    }
  }

  public String describe() {
    return switch (kind) {
      case VALUE -> "a value of " + bytes.length + " bytes (" + type + ")";
      case BUFFER -> "a buffer";
      case IMAGE -> "an image";
      case SAMPLER -> "a sampler";
      case LOCAL -> "local memory";
    };
  }
}
