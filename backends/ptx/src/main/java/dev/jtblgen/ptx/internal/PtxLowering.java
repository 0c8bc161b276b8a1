package dev.jtblgen.ptx.internal;

import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.layout.ModuleLayout;
import dev.jtblgen.codegen.internal.legalize.Legalizer;
import dev.jtblgen.codegen.internal.lower.FunctionContext;
import dev.jtblgen.codegen.internal.lower.Place;
import dev.jtblgen.codegen.internal.lower.TargetLowering;
import dev.jtblgen.ir.Argument;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Type;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.AddressSpace;
import dev.jtblgen.mc.select.Operation;
import dev.jtblgen.ptx.internal.Signatures.Slot;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Arguments, results and calls, all of which go through {@code .param} variables. */
final class PtxLowering implements TargetLowering {
  private final Signatures signatures;

  private final DriverInterface driver;

  PtxLowering(Signatures signatures, DriverInterface driver) {
    this.driver = driver;
    this.signatures = signatures;
  }

  @Override
  public String labelPrefix() {
    return Symbols.LABEL_PREFIX;
  }

  @Override
  public List<List<GraphNode>> enter(FunctionContext context) {
    IrFunction function = context.function();
    if (function.convention().isKernel()) {
      checkKernel(context);
    }
    List<List<GraphNode>> arguments = new ArrayList<>();
    for (Argument argument : function.arguments()) {
      Slot slot = signatures.parameter(function, argument.index());
      Place place = place(context, Symbols.parameter(function, argument.index()), slot);
      arguments.add(
          slot.isArray()
              ? context.receive(argument, place)
              : load(context, argument.type(), slot, place));
    }
    return arguments;
  }

  private void checkKernel(FunctionContext context) {
    if (context.function().signature().result() != Type.VOID) {
      throw context.graph().refuse("a kernel cannot return a value");
    }
    for (Argument argument : context.function().arguments()) {
      if (argument.type() instanceof Type.Pointer
          && !argument.attributes().has("byval")
          && !driver.canPassPointerTo(context.spaceOf(argument.type()))) {
        throw context
            .graph()
            .refuse("the " + driver + " driver cannot pass a kernel a " + argument.type());
      }
    }
  }

  @Override
  public GraphNode address(FunctionContext context, Global global) {
    GraphNode symbol = symbol(context, global.name());
    if (global instanceof GlobalVariable variable) {
      return context.cast(
          symbol,
          VariablePrinter.homeOf(variable, context.layout()),
          context.spaceOf(global.type()));
    }
    throw context.graph().refuse("the address of '" + global.name() + "' cannot be taken");
  }

  @Override
  public GraphNode frameBase(FunctionContext context) {
    return symbol(context, Symbols.FRAME);
  }

  @Override
  public void storeResult(FunctionContext context, List<GraphNode> result) {
    Slot slot = signatures.result(context.function()).orElseThrow();
    Type type = context.function().signature().result();
    store(context, type, result, slot, place(context, Symbols.RESULT, slot));
  }

  @Override
  public List<GraphNode> call(
      FunctionContext context, IrFunction callee, List<List<GraphNode>> arguments) {
    Legalizer graph = context.graph();
    if (callee.convention().isKernel()) {
      throw graph.refuse("the kernel '" + callee.name() + "' cannot be called");
    }
    graph.perform("PTXISD::BeginCall");
    for (Argument parameter : callee.arguments()) {
      Slot slot = signatures.parameter(callee, parameter.index());
      Place place = declare(context, Symbols.argument(parameter.index()), slot);
      List<GraphNode> value = arguments.get(parameter.index());
      if (parameter.attributes().has("byval")) {
        Type pointee = ModuleLayout.passedType(parameter);
        DataLayout data = context.layout().data();
        long stated = parameter.attributes().alignment();
        long alignment = stated == 0 ? data.alignment(pointee) : stated;
        Place source = new Place(value.get(0), context.spaceOf(parameter.type()), alignment, false);
        context.copy(data.allocationSize(pointee), source, place);
      } else {
        store(context, parameter.type(), value, slot, place);
      }
    }
    Optional<Slot> slot = signatures.result(callee);
    Optional<Place> place = slot.map(each -> declare(context, Symbols.CALL_RESULT, each));
    graph.perform(
        slot.isPresent() ? "PTXISD::CallWithResult" : "PTXISD::CallVoid",
        symbol(context, callee.name()),
        word(context, arguments.size()));
    List<GraphNode> result =
        slot.map(each -> load(context, callee.signature().result(), each, place.orElseThrow()))
            .orElse(List.of());
    graph.perform("PTXISD::EndCall");
    return result;
  }

  private static Place declare(FunctionContext context, String name, Slot slot) {
    GraphNode symbol = symbol(context, name);
    if (slot.isArray()) {
      context
          .graph()
          .perform(
              "PTXISD::DeclareArray",
              symbol,
              word(context, slot.alignment()),
              word(context, slot.bytes()));
    } else {
      context.graph().perform("PTXISD::DeclareScalar", symbol, word(context, slot.scalar().bits()));
    }
    return place(context, name, slot);
  }

  private static List<GraphNode> load(FunctionContext context, Type type, Slot slot, Place place) {
    if (slot.isArray()) {
      return context.load(type, place);
    }
    GraphNode passed = context.load(new ModuleLayout.Part(slot.scalar(), 0), place);
    ValueType wanted = context.layout().scalar(type, context.position());
    return List.of(context.graph().resize(passed, wanted, Operation.ANY_EXTEND));
  }

  private static void store(
      FunctionContext context, Type type, List<GraphNode> value, Slot slot, Place place) {
    if (slot.isArray()) {
      context.store(type, value, place);
    } else {
      Operation extension = slot.isSigned() ? Operation.SIGN_EXTEND : Operation.ZERO_EXTEND;
      context.store(context.graph().resize(value.get(0), slot.scalar(), extension), 0, place);
    }
  }

  private static Place place(FunctionContext context, String name, Slot slot) {
    return new Place(symbol(context, name), AddressSpace.PARAMETER, slot.alignment(), false);
  }

  private static GraphNode symbol(FunctionContext context, String name) {
    return context.graph().symbol(context.layout().pointer(), name);
  }

  private static GraphNode word(FunctionContext context, long value) {
    return context.graph().constant(ValueType.I32, value);
  }
}
