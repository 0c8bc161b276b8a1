package example.stack;

import static dev.jtblgen.mc.ValueType.I32;

import dev.jtblgen.codegen.spi.FunctionBuilder;
import dev.jtblgen.codegen.spi.Graph;
import dev.jtblgen.codegen.spi.Place;
import dev.jtblgen.codegen.spi.TargetLowering;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.Parameter;
import dev.jtblgen.ir.Position;
import dev.jtblgen.ir.Type;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.AddressSpace;
import dev.jtblgen.mc.select.Node;
import dev.jtblgen.mc.select.Operation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Passes arguments and results on the stack, as words, with the first word deepest. */
final class StackLowering implements TargetLowering {
  @Override
  public List<List<Node>> enter(FunctionBuilder function) {
    Type.Function signature = function.function().signature();
    List<Type> types = new ArrayList<>(signature.parameters());
    if (signature.variadic()) {
      types.add(Type.PTR);
    }
    List<List<Node>> arguments = pop(function, types);
    // A structure that is passed by value arrives as its address, and is copied to the frame.
    for (Parameter argument : function.function().arguments()) {
      if (argument.attributes().has("byval")) {
        Node address = arguments.get(argument.index()).get(0);
        long alignment = Math.max(1, argument.attributes().alignment());
        Place source = new Place(address, AddressSpace.GENERIC, alignment, false);
        arguments.set(
            argument.index(), function.receive(argument.type(), argument.attributes(), source));
      }
    }
    return arguments;
  }

  @Override
  public List<Node> call(FunctionBuilder function, Instruction call, List<List<Node>> arguments) {
    for (List<Node> argument : arguments.subList(0, call.signature().parameters().size())) {
      push(function.graph(), argument);
    }
    if (call.signature().variadic()) {
      push(function.graph(), List.of(function.packVariadics(call, arguments)));
    }
    function.graph().perform("StackISD::Call", function.scalar(call.callee()));
    return pop(function, List.of(call.type())).get(0);
  }

  @Override
  public void storeResult(FunctionBuilder function, List<Node> result) {
    push(function.graph(), result);
  }

  @Override
  public Node frameBase(FunctionBuilder function) {
    return function.graph().compute("StackISD::Frame", I32);
  }

  @Override
  public Node address(FunctionBuilder function, Global global) {
    return function.graph().symbol(I32, symbolOf(global, function.position()));
  }

  /** The name of a global that is used at {@code place}. */
  static String symbolOf(Global global, Position place) {
    if (global.isDeclaration()) {
      throw new IrException(place, "'" + global.name() + "' is not defined in this module");
    }
    return global.name();
  }

  @Override
  public void unreachable(FunctionBuilder function) {
    function.graph().perform(Operation.TRAP);
  }

  private static void push(Graph graph, List<Node> scalars) {
    for (Node scalar : scalars) {
      Node bits = graph.bitsOf(scalar);
      for (int shift = 0; shift < scalar.type().bits(); shift += Integer.SIZE) {
        Node rest = graph.apply(Operation.SRL, bits, shift);
        graph.perform("StackISD::Push", graph.resize(rest, I32, Operation.ANY_EXTEND));
      }
    }
  }

  /** The scalars of values that were pushed in this order, and so come off in reverse. */
  private static List<List<Node>> pop(FunctionBuilder function, List<Type> types) {
    List<List<Node>> values = new ArrayList<>();
    for (int index = types.size() - 1; index >= 0; index--) {
      List<ValueType> parts = function.layout().scalars(types.get(index), function.position());
      Node[] scalars = new Node[parts.size()];
      for (int part = parts.size() - 1; part >= 0; part--) {
        scalars[part] = pop(function.graph(), parts.get(part));
      }
      values.add(List.of(scalars));
    }
    Collections.reverse(values);
    return values;
  }

  private static Node pop(Graph graph, ValueType type) {
    ValueType integer = ValueType.integer(type.bits());
    Node bits = graph.constant(integer, 0);
    for (int word = (type.bits() - 1) / Integer.SIZE; word >= 0; word--) {
      Node popped = graph.perform("StackISD::Pop", I32);
      Node wide = graph.resize(popped, integer, Operation.ZERO_EXTEND);
      Node placed = graph.apply(Operation.SHL, wide, (long) word * Integer.SIZE);
      bits = graph.apply(Operation.OR, bits, placed);
    }
    return graph.bitcast(bits, type);
  }
}
