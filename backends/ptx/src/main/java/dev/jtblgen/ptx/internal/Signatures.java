package dev.jtblgen.ptx.internal;

import dev.jtblgen.codegen.internal.layout.ModuleLayout;
import dev.jtblgen.ir.Attributes;
import dev.jtblgen.ir.CallAttributes;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Position;
import dev.jtblgen.ir.Type;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.call.Argument;
import dev.jtblgen.mc.call.CallState;
import dev.jtblgen.mc.call.CallingConvention;
import dev.jtblgen.mc.call.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The {@code .param} variables through which a function is called. */
final class Signatures {
  private static final int MOST_ALIGNMENT = 128;

  /**
   * One variable.
   *
   * @param scalar its type, or {@link ValueType#OTHER} if it is an array of bytes
   */
  record Slot(ValueType scalar, long bytes, long alignment, Type type, Attributes attributes) {
    boolean isArray() {
      return scalar.equals(ValueType.OTHER);
    }

    /** Its declaration. {@code scalarType} is how a scalar's type is spelled. */
    String declare(String name, String scalarType) {
      return isArray()
          ? ".param .align " + alignment + " .b8 " + name + "[" + bytes + "]"
          : ".param " + scalarType + " " + name;
    }

    String declare(String name) {
      return declare(name, ".b" + scalar.bits());
    }
  }

  /** A variadic function has one more parameter, which points to the other arguments. */
  record Signature(List<Slot> parameters, Optional<Slot> result) {}

  private final PTXCallingConventions conventions;
  private final ModuleLayout layout;

  Signatures(PTXTables tables, ModuleLayout layout) {
    this.conventions = tables.callingConventions();
    this.layout = layout;
  }

  Signature of(IrFunction function) {
    return of(function.signature(), function.attributes(), function.position());
  }

  Signature of(Type.Function type, CallAttributes attributes, Position place) {
    CallingConvention convention =
        attributes.convention().isKernel()
            ? conventions::CC_PTX_Kernel
            : conventions::CC_PTX_Function;
    List<Slot> parameters = new ArrayList<>();
    for (Type parameter : type.parameters()) {
      parameters.add(slot(convention, parameter, attributes.parameter(parameters.size()), place));
    }
    if (type.variadic()) {
      parameters.add(slot(convention, Type.PTR, Attributes.NONE, place));
    }
    return new Signature(
        parameters,
        type.result() == Type.VOID
            ? Optional.empty()
            : Optional.of(slot(convention, type.result(), attributes.result(), place)));
  }

  private Slot slot(
      CallingConvention convention, Type type, Attributes attributes, Position place) {
    Argument argument = layout.describe(type, attributes, place);
    if (!(new CallState(PTXRegisterInfo.TABLE).place(argument, convention).orElse(null)
        instanceof Location.OnStack passed)) {
      throw new IrException(place, "no .param variable can hold " + type);
    }
    int bits = passed.type().bits();
    int narrowest = passed.type().isFloat() ? Integer.SIZE : Byte.SIZE;
    boolean isScalar = Integer.bitCount(bits) == 1 && bits >= narrowest && bits <= Long.SIZE;
    return new Slot(
        isScalar ? passed.type() : ValueType.OTHER,
        Math.max(1, passed.bytes()),
        isScalar ? passed.bytes() : Math.min(argument.alignment(), MOST_ALIGNMENT),
        type,
        attributes);
  }
}
