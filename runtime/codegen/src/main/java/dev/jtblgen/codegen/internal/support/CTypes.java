package dev.jtblgen.codegen.internal.support;

import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.text.IrReader;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.machine.MachineDescription;
import java.util.Map;

/** C's types on one machine, as types of the IR. */
record CTypes(MachineDescription machine) {
  private static final Map<String, Type.Floating> FLOATS =
      Map.of(
          "bf16", Type.Floating.BFLOAT,
          "f16", Type.Floating.HALF,
          "f32", Type.Floating.FLOAT,
          "f64", Type.Floating.DOUBLE,
          "f128", Type.Floating.FP128);

  /** Whether a type is an integer, or a float in one of the IEEE's formats. */
  static boolean isScalar(ValueType type) {
    return FLOATS.containsKey(type.toString()) || (type.isInteger() && !type.isVector());
  }

  static Type of(ValueType scalar) {
    Type floating = FLOATS.get(scalar.toString());
    return floating != null ? floating : new Type.Int(scalar.bits());
  }

  Type.Int integer() {
    return new Type.Int(machine.pointer().bits() < Integer.SIZE ? Short.SIZE : Integer.SIZE);
  }

  /** Reads IR in which {@code $name}, {@code $int} and {@code $size} are left open. */
  IrModule instantiate(String template, String name) {
    return IrReader.read(
        name,
        template
            .replace("$name", name)
            .replace("$int", integer().toString())
            .replace("$size", machine.pointer().toString()));
  }
}
