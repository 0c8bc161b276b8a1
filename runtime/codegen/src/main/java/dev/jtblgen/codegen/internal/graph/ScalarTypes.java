package dev.jtblgen.codegen.internal.graph;

import dev.jtblgen.ir.Type;
import dev.jtblgen.mc.ValueType;
import java.util.Map;

/** The types of the values that library routines take and return. */
public final class ScalarTypes {
  private static final Map<String, Type.Floating> FLOATS =
      Map.of(
          "bf16", Type.Floating.BFLOAT,
          "f16", Type.Floating.HALF,
          "f32", Type.Floating.FLOAT,
          "f64", Type.Floating.DOUBLE,
          "f128", Type.Floating.FP128);

  private ScalarTypes() {}

  /** C's {@code int} on a machine whose addresses have the type {@code pointer}. */
  public static ValueType cInt(ValueType pointer) {
    return pointer.bits() < Integer.SIZE ? ValueType.I16 : ValueType.I32;
  }

  /** Whether a type is an integer, or a float that the IR has. */
  public static boolean isScalar(ValueType type) {
    return FLOATS.containsKey(type.toString()) || (type.isInteger() && !type.isVector());
  }

  /** The IR's type for a scalar. Any other type becomes the integer of its width. */
  public static Type toIr(ValueType scalar) {
    Type floating = scalar.isFloat() ? FLOATS.get(scalar.toString()) : null;
    return floating != null ? floating : new Type.Int(scalar.bits());
  }
}
