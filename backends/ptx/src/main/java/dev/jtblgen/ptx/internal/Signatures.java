package dev.jtblgen.ptx.internal;

import dev.jtblgen.codegen.internal.layout.ModuleLayout;
import dev.jtblgen.ir.Attributes;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Type;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.call.Argument;
import dev.jtblgen.mc.call.CallState;
import dev.jtblgen.mc.call.CallingConvention;
import dev.jtblgen.mc.call.Location;
import java.util.Optional;

/** The {@code .param} variable of each parameter and result. */
final class Signatures {
  private static final int MOST_ALIGNMENT = 128;

  /**
   * One variable.
   *
   * @param scalar its type, or {@link ValueType#OTHER} if it is an array of bytes
   */
  record Slot(ValueType scalar, long bytes, long alignment, boolean isSigned) {
    boolean isArray() {
      return scalar.equals(ValueType.OTHER);
    }
  }

  private final PTXCallingConventions conventions;
  private final ModuleLayout layout;

  Signatures(PTXTables tables, ModuleLayout layout) {
    this.conventions = tables.callingConventions();
    this.layout = layout;
  }

  Slot parameter(IrFunction function, int index) {
    Type type = function.signature().parameters().get(index);
    return slot(function, type, function.attributes().parameter(index));
  }

  Optional<Slot> result(IrFunction function) {
    Type type = function.signature().result();
    return type == Type.VOID
        ? Optional.empty()
        : Optional.of(slot(function, type, function.attributes().result()));
  }

  private Slot slot(IrFunction function, Type type, Attributes attributes) {
    Argument argument = layout.describe(type, attributes, function.position());
    CallingConvention convention =
        function.convention().isKernel()
            ? conventions::CC_PTX_Kernel
            : conventions::CC_PTX_Function;
    if (!(new CallState(PTXRegisterInfo.TABLE).place(argument, convention).orElse(null)
        instanceof Location.OnStack place)) {
      throw new IrException(function.position(), "no .param variable can hold " + type);
    }
    int bits = place.type().bits();
    boolean isScalar =
        Integer.bitCount(bits) == 1
            && bits <= Long.SIZE
            && bits >= (place.type().isFloat() ? Integer.SIZE : Byte.SIZE);
    return new Slot(
        isScalar ? place.type() : ValueType.OTHER,
        Math.max(1, place.bytes()),
        isScalar ? place.bytes() : Math.min(argument.alignment(), MOST_ALIGNMENT),
        attributes.has("signext"));
  }
}
