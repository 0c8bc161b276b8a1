package dev.jtblgen.codegen.internal.transform;

import dev.jtblgen.ir.Attributes;
import dev.jtblgen.ir.CallAttributes;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import java.util.ArrayList;
import java.util.List;

/** Small changes to IR that the passes of back ends have in common. */
public final class Edits {
  private Edits() {}

  /** The attributes of a function or a call, changed so that it must be inlined. */
  public static CallAttributes alwaysInlined(CallAttributes attributes) {
    return withKeyword(
        attributes.withFunction(attributes.function().without("noinline")), "alwaysinline");
  }

  /** The attributes of a function or a call, with one more that has no value. */
  public static CallAttributes withKeyword(CallAttributes attributes, String keyword) {
    return attributes.withFunction(attributes.function().with(Attributes.of(keyword).all().get(0)));
  }

  /** The bits of a value as another type of their size. One of the two may be a pointer. */
  public static Value reinterpret(IrBuilder builder, Value value, Type type) {
    if (value.type().equals(type)) {
      return value;
    }
    Opcode fromPointer = value.type() instanceof Type.Pointer ? Opcode.PTRTOINT : Opcode.BITCAST;
    return builder.cast(type instanceof Type.Pointer ? Opcode.INTTOPTR : fromPointer, value, type);
  }

  /** Calls a function by name, and declares it with the arguments' types if need be. */
  public static Instruction call(
      IrModule module, IrBuilder builder, String name, Type result, List<Value> arguments) {
    List<Type> parameters = new ArrayList<>();
    for (Value argument : arguments) {
      parameters.add(argument.type());
    }
    Type.Function signature = new Type.Function(result, parameters, false);
    return builder.call(signature, module.declare(name, signature), arguments);
  }
}
