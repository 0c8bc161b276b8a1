package dev.jtblgen.codegen.internal.described;

import dev.jtblgen.codegen.internal.graph.ScalarTypes;
import dev.jtblgen.codegen.internal.lower.FunctionContext;
import dev.jtblgen.codegen.spi.ModuleLayout;
import dev.jtblgen.ir.Attributes;
import dev.jtblgen.ir.CallAttributes;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.call.Argument;
import dev.jtblgen.mc.call.Argument.Attribute;
import dev.jtblgen.mc.select.Operation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * An argument or a result, as far as its place depends on it.
 *
 * @param type its type in the IR
 * @param scalars the types of its numbers, in order
 * @param whole its size, alignment and attributes
 * @param sourceAlignment for {@code byval}, what the pointer is known to be aligned to
 */
record PassedValue(Type type, List<ValueType> scalars, Argument whole, long sourceAlignment) {
  /** A plain number. */
  static PassedValue of(ValueType type, long alignment, Attribute... attributes) {
    return new PassedValue(
        ScalarTypes.toIr(type),
        List.of(type),
        new Argument(type, type.bytes(), alignment, Set.of(attributes)),
        1);
  }

  /** Its numbers, and where each lies in memory. */
  List<ModuleLayout.Part> parts(FunctionContext context) {
    return context.layout().parts(type, context.position());
  }

  static PassedValue of(FunctionContext context, Type type, Attributes attributes) {
    ModuleLayout layout = context.layout();
    if (type == Type.VOID) {
      return new PassedValue(type, List.of(), Argument.of(ValueType.OTHER), 1);
    }
    Argument whole = layout.describe(type, attributes, context.position());
    long stated = attributes.alignment();
    PassedValue parameter =
        new PassedValue(
            type,
            layout.scalars(type, context.position()),
            whole,
            stated == 0 ? whole.alignment() : stated);
    return type instanceof Type.Pointer ? parameter.with(Attribute.POINTER) : parameter;
  }

  static PassedValue resultOf(FunctionContext context, Instruction call) {
    return of(context, call.type(), merged(call.attributes().result(), declared(call).result()));
  }

  static List<PassedValue> argumentsOf(FunctionContext context, Instruction call) {
    List<PassedValue> parameters = new ArrayList<>();
    for (Value argument : call.arguments()) {
      int index = parameters.size();
      PassedValue parameter = of(context, argument.type(), attributesOf(call, index));
      boolean isFixed = index < call.signature().parameters().size();
      parameters.add(isFixed ? parameter : parameter.with(Attribute.VARIADIC));
    }
    return parameters;
  }

  /** What the call and the declaration of the callee say of an argument. */
  static Attributes attributesOf(Instruction call, int index) {
    return merged(call.attributes().parameter(index), declared(call).parameter(index));
  }

  private static CallAttributes declared(Instruction call) {
    IrFunction callee = call.calledFunction();
    return callee != null && callee.signature().equals(call.signature())
        ? callee.attributes()
        : CallAttributes.NONE;
  }

  private static Attributes merged(Attributes atCall, Attributes declared) {
    if (atCall.all().isEmpty() || declared.all().isEmpty()) {
      return atCall.all().isEmpty() ? declared : atCall;
    }
    List<Attributes.Attribute> both = new ArrayList<>(atCall.all());
    both.addAll(declared.all());
    return new Attributes(both);
  }

  PassedValue with(Attribute attribute) {
    return new PassedValue(
        type,
        scalars,
        new Argument(whole.type(), whole.bytes(), whole.alignment(), attributesWith(attribute)),
        sourceAlignment);
  }

  Set<Attribute> attributesWith(Attribute attribute) {
    if (whole.attributes().isEmpty()) {
      return Set.of(attribute);
    }
    Set<Attribute> more = new HashSet<>(whole.attributes());
    more.add(attribute);
    return more;
  }

  boolean has(Attribute attribute) {
    return whole.attributes().contains(attribute);
  }

  /** How a narrow integer fills its register. */
  Operation extension() {
    if (has(Attribute.SIGN_EXTEND)) {
      return Operation.SIGN_EXTEND;
    }
    return has(Attribute.ZERO_EXTEND) ? Operation.ZERO_EXTEND : Operation.ANY_EXTEND;
  }
}
