package dev.jtblgen.amdil.internal;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.internal.layout.InitialData;
import dev.jtblgen.codegen.internal.layout.ModuleLayout;
import dev.jtblgen.codegen.internal.legalize.Legalizer;
import dev.jtblgen.codegen.internal.lower.FunctionContext;
import dev.jtblgen.codegen.internal.lower.Place;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.Value;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.AddressSpace;
import dev.jtblgen.mc.select.Operation;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.Set;

/** Gives each work-item its own copy of the module's private variables that its kernel reaches. */
final class PrivateVariables {
  private PrivateVariables() {}

  /** Stores their initializers. */
  static void initialize(FunctionContext context) {
    Set<GlobalVariable> found = new LinkedHashSet<>();
    Deque<Value> pending = new ArrayDeque<>();
    context.function().instructions().forEach(each -> pending.addAll(each.operands()));
    while (!pending.isEmpty()) {
      Value value = pending.pop();
      if (value instanceof Constant.Aggregate aggregate) {
        pending.addAll(aggregate.elements());
      } else if (value instanceof Constant.Expression expression) {
        pending.addAll(expression.operands());
      } else if (value instanceof GlobalVariable variable
          && context.spaceOf(variable.type()) == AddressSpace.PRIVATE
          && found.add(variable)
          && !InitialData.isUndefined(variable.initializer())) {
        pending.add(requireNonNull(variable.initializer()));
        store(context, variable);
      }
    }
  }

  private static void store(FunctionContext context, GlobalVariable variable) {
    ModuleLayout layout = context.layout();
    if (layout.sizeOf(variable) > (long) Integer.BYTES * Kernel.MOST_ENTRIES) {
      throw new IrException(variable.position(), "this does not fit in 16 KiB of private memory");
    }
    InitialData data = InitialData.of(variable, layout);
    Legalizer graph = context.graph();
    Place place =
        new Place(
            context.scalar(variable), AddressSpace.PRIVATE, layout.alignmentOf(variable), false);
    int offset = 0;
    while (offset < data.size()) {
      int size = Math.min(Integer.BYTES, Integer.highestOneBit(data.size() - offset));
      ValueType type = ValueType.integer(Byte.SIZE * size);
      context.store(graph.constant(type, data.read(offset, size)), offset, place);
      offset += size;
    }
    data.addresses()
        .forEach(
            (at, address) ->
                context.store(
                    graph.apply(Operation.ADD, context.scalar(address.target()), address.addend()),
                    at,
                    place));
  }
}
