package dev.jtblgen.codegen.internal.lower;

import static dev.jtblgen.mc.select.Operation.ADD;
import static dev.jtblgen.mc.select.Operation.AND;

import dev.jtblgen.codegen.internal.admit.VariadicLists;
import dev.jtblgen.codegen.internal.graph.GraphBuilder;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.spi.Place;
import dev.jtblgen.ir.Attributes;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import java.util.List;
import java.util.Objects;

/**
 * Variable arguments, passed as one pointer to a block in the caller's frame in which each has its
 * natural alignment. A {@code va_list} is a pointer into that block.
 */
public final class Variadics {
  private static final int BLOCK_ALIGNMENT = 16;

  /** Each argument is at least an {@code int}, and has its natural alignment. */
  public static final VariadicLists LISTS =
      new VariadicLists(Integer.BYTES, Long.MAX_VALUE, List.of());

  private Variadics() {}

  /** Stores the arguments after the fixed ones, and returns the pointer to pass. */
  static GraphNode pack(
      FunctionContext context, Instruction call, List<List<GraphNode>> arguments) {
    DataLayout data = context.layout().data();
    long start = context.frame().allocate(0, BLOCK_ALIGNMENT, context.position());
    for (int index = call.signature().parameters().size(); index < arguments.size(); index++) {
      Type type = call.arguments().get(index).type();
      Attributes attributes = call.attributes().parameter(index);
      Type passed = Objects.requireNonNullElse(attributes.type("byval"), type);
      long alignment = data.alignment(passed);
      long offset =
          context.frame().allocate(data.allocationSize(passed), alignment, context.position());
      context.pass(type, attributes, arguments.get(index), context.inFrame(offset, alignment));
    }
    return context.frameAddress(start, context.spaceOf(Type.PTR));
  }

  /** {@code va_start} and {@code va_copy}. */
  static void assign(FunctionContext context, Value list, GraphNode cursor) {
    context.store(cursor, 0, placeOf(context, list));
  }

  static GraphNode cursor(FunctionContext context, Value list) {
    return context.load(Type.PTR, placeOf(context, list)).get(0);
  }

  /** {@code va_arg}. */
  static List<GraphNode> next(FunctionContext context, Value list, Type type) {
    GraphBuilder graph = context.graph();
    DataLayout data = context.layout().data();
    long alignment = data.alignment(type);
    GraphNode address =
        graph.apply(AND, graph.apply(ADD, cursor(context, list), alignment - 1), -alignment);
    assign(context, list, graph.apply(ADD, address, data.allocationSize(type)));
    Place place = new Place(address, context.spaceOf(Type.PTR), alignment, false);
    return context.load(type, context.target().locate(context.facade(), place, null));
  }

  private static Place placeOf(FunctionContext context, Value list) {
    long alignment = context.layout().data().alignment(Type.PTR);
    return context.placeOf(list, alignment, false);
  }
}
