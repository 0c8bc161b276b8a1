package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.machine.Binding;
import dev.jtblgen.sim.internal.machine.Bytes;
import dev.jtblgen.sim.internal.machine.Image;
import dev.jtblgen.sim.internal.machine.SamplerState;
import dev.jtblgen.sim.internal.machine.Trap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The textures, surfaces and samplers of a module and its launch, by their handles. */
final class OpaqueTable {
  /** Handles start at a value that cannot be mistaken for an address or a small integer. */
  private static final long FIRST_HANDLE = 0x7E57_0000_0000_0000L;

  private final List<OpaqueObject> all = new ArrayList<>();
  private final Map<String, OpaqueObject> variables = new HashMap<>();

  /** Declares a variable or a kernel's parameter. */
  OpaqueObject declare(OpaqueObject.Kind kind, Declaration declaration, Scope scope) {
    if (declaration.size() != Long.BYTES) {
      throw declaration.name().error("jsim does not model an array of " + kind + "s");
    }
    OpaqueObject opaque = add(kind, declaration.quoted());
    scope.declare(declaration.name(), opaque);
    if (declaration.space() != Space.PARAM) {
      variables.put(declaration.name().text(), opaque);
    }
    return opaque;
  }

  private OpaqueObject add(OpaqueObject.Kind kind, String name) {
    OpaqueObject opaque = new OpaqueObject(kind, name, FIRST_HANDLE + all.size());
    all.add(opaque);
    return opaque;
  }

  /** Null if the value is no handle. */
  @Nullable OpaqueObject find(long handle) {
    long index = handle - FIRST_HANDLE;
    return index >= 0 && index < all.size() ? all.get((int) index) : null;
  }

  OpaqueObject require(long handle, OpaqueObject.Kind kind) {
    OpaqueObject opaque = find(handle);
    if (opaque == null) {
      throw new Trap("0x%x is not the handle of a %s".formatted(handle, kind));
    }
    if (opaque.kind() != kind) {
      throw new Trap(
          "%s is a %s, and this instruction needs a %s. As an object of CUDA, an image is a"
                  .formatted(opaque.name(), opaque.kind(), kind)
              + " texture if it has a \"sampler\", and otherwise a surface");
    }
    return opaque;
  }

  /** The slot of a handle that an operand names, or holds as a register. */
  static int slot(Instruction in, Operand operand) {
    return in.slots().symbol(operand) instanceof OpaqueObject opaque
        ? in.slots().layout().constant(opaque.handle())
        : in.slots().source(operand, Type.B64);
  }

  /** Gives an image to the variable that the launch names. */
  void bindVariable(Binding argument, String name, Token kernel) {
    OpaqueObject opaque = variables.get(argument.variable());
    if (opaque == null || opaque.kind() == OpaqueObject.Kind.SAMPLER) {
      throw kernel.error(
          "%s is for '%s', but the module has no such texture or surface"
              .formatted(name, argument.variable()));
    }
    bind(opaque, argument, name);
  }

  /**
   * Gives an image or a sampler to a parameter, which is opaque or else holds a handle. Returns
   * false if the argument does not suit the parameter.
   */
  boolean bindParameter(PtxFunction.KernelParameter parameter, Binding argument, String name) {
    Declaration declaration = parameter.declaration();
    byte[] bytes = parameter.region().bytes();
    boolean isSampler = argument.kind() == Binding.Kind.SAMPLER;
    OpaqueObject.Kind kind = declaration.opaque();
    if (kind == null) {
      OpaqueObject.Kind ofImage =
          argument.sampler() == null ? OpaqueObject.Kind.SURFACE : OpaqueObject.Kind.TEXTURE;
      kind = isSampler ? OpaqueObject.Kind.SAMPLER : ofImage;
    }
    if (bytes.length != Long.BYTES
        || declaration.type().isFloat()
        || isSampler != (kind == OpaqueObject.Kind.SAMPLER)) {
      return false;
    }
    OpaqueObject declared = find(Bytes.read(bytes, 0, Long.BYTES));
    OpaqueObject opaque = declared == null ? add(kind, name) : declared;
    Bytes.write(bytes, 0, Long.BYTES, opaque.handle());
    bind(opaque, argument, name);
    return true;
  }

  private static void bind(OpaqueObject opaque, Binding argument, String name) {
    if (argument.image() != null) {
      opaque.bind(new Image(name, argument));
    }
    SamplerState sampler = argument.sampler();
    if (sampler != null) {
      opaque.setSampler(sampler);
    }
  }
}
