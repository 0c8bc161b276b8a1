package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.machine.Image;
import dev.jtblgen.sim.internal.machine.SamplerState;
import dev.jtblgen.sim.internal.machine.Trap;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A texture, a surface or a sampler: a variable, a kernel's parameter, or an object of CUDA. */
final class OpaqueObject implements Symbol {
  /** What a handle refers to. */
  enum Kind {
    TEXTURE(".texref"),
    SURFACE(".surfref"),
    SAMPLER(".samplerref");

    private final String directive;

    Kind(String directive) {
      this.directive = directive;
    }

    static @Nullable Kind named(String directive) {
      for (Kind kind : values()) {
        if (kind.directive.equals(directive)) {
          return kind;
        }
      }
      return null;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private final Kind kind;
  private final long handle;
  private String name;
  private @Nullable Image image;
  private @Nullable SamplerState sampler;

  OpaqueObject(Kind kind, String name, long handle) {
    this.kind = kind;
    this.name = name;
    this.handle = handle;
  }

  Kind kind() {
    return kind;
  }

  String name() {
    return name;
  }

  long handle() {
    return handle;
  }

  Image image() {
    if (image == null) {
      throw new Trap("the launch binds no image to " + name + " with the key \"variable\"");
    }
    return image;
  }

  void bind(Image bound) {
    image = bound;
    name = bound.name();
  }

  /** Null for a texture that has no sampler of its own. */
  @Nullable SamplerState sampler() {
    return sampler;
  }

  void setSampler(SamplerState state) {
    sampler = state;
  }
}
