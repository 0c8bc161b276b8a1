package dev.jtblgen.amdil.internal;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.spi.FunctionBuilder;
import dev.jtblgen.codegen.spi.Graph;
import dev.jtblgen.codegen.spi.InitialData;
import dev.jtblgen.codegen.spi.ModuleLayout;
import dev.jtblgen.codegen.spi.Place;
import dev.jtblgen.codegen.spi.TargetLowering;
import dev.jtblgen.ir.Attributes;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Parameter;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.Node;
import dev.jtblgen.mc.select.Operation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lowers a kernel, or one of the functions that it calls. */
final class KernelLowering implements TargetLowering {
  private final Kernel kernel;
  private final Calls calls;
  private @Nullable MemoryMap memory;

  KernelLowering(Kernel kernel, Calls calls) {
    this.kernel = kernel;
    this.calls = calls;
  }

  @Override
  public List<List<Node>> enter(FunctionBuilder context) {
    IrFunction function = context.function();
    context.frame().skip(kernel.variables().frameStart(function));
    MemoryMap map = new MemoryMap(kernel, context);
    memory = map;
    return function.equals(kernel.function())
        ? enterKernel(context, map)
        : enterCallee(context, map);
  }

  private List<List<Node>> enterKernel(FunctionBuilder context, MemoryMap map) {
    kernel.variables().privateVariables().forEach(each -> initialize(context, each));
    List<List<Node>> arguments = new ArrayList<>();
    for (Parameter argument : context.function().arguments()) {
      List<Node> scalars = kernel.arguments().read(context, argument);
      boolean isPointer = argument.type() instanceof Type.Pointer && !kernel.images().has(argument);
      arguments.add(isPointer ? List.of(map.pointerFor(argument, scalars.get(0))) : scalars);
    }
    return arguments;
  }

  /** An argument that is passed by value arrives as a pointer, and is copied here. */
  private List<List<Node>> enterCallee(FunctionBuilder context, MemoryMap map) {
    List<List<Node>> arguments = calls.receive(context, Calls.RegisterFile.REGISTERS);
    for (Parameter argument : context.function().arguments()) {
      Attributes attributes = argument.attributes();
      if (attributes.has("byval")) {
        long natural = context.layout().data().alignment(ModuleLayout.passedType(argument));
        Place source =
            new Place(
                arguments.get(argument.index()).get(0),
                context.spaceOf(argument.type()),
                attributes.alignment() == 0 ? natural : attributes.alignment(),
                false);
        arguments.set(
            argument.index(),
            context.receive(argument.type(), attributes, map.locate(source, argument)));
      }
    }
    return arguments;
  }

  private static void initialize(FunctionBuilder context, GlobalVariable variable) {
    if (InitialData.isUndefined(variable.initializer())) {
      return;
    }
    InitialData data = InitialData.of(variable, context.layout());
    Graph graph = context.graph();
    Place place = context.placeOf(variable, context.layout().alignmentOf(variable), false);
    int offset = 0;
    while (offset < data.size()) {
      int size = Math.min(Integer.BYTES, Integer.highestOneBit(data.size() - offset));
      ValueType type = ValueType.integer(Byte.SIZE * size);
      context.store(graph.constant(type, data.read(offset, size)), offset, place);
      offset += size;
    }
    data.addresses()
        .forEach(
            (at, address) -> {
              Node target =
                  context.cast(
                      context.scalar(address.target()),
                      context.spaceOf(address.target().type()),
                      context.spaceOf(address.type()));
              context.store(graph.apply(Operation.ADD, target, address.addend()), at, place);
            });
  }

  @Override
  public Node address(FunctionBuilder context, Global global) {
    if (!(global instanceof GlobalVariable variable) || variable.isDeclaration()) {
      throw context.graph().refuse("'" + global.name() + "' has no address in an IL program");
    }
    return context
        .graph()
        .constant(context.layout().pointer(), kernel.variables().offsetOf(variable));
  }

  @Override
  public Place locate(FunctionBuilder context, Place place, @Nullable Value pointer) {
    return requireNonNull(memory).locate(place, pointer);
  }

  @Override
  public Node frameBase(FunctionBuilder context) {
    return context.graph().constant(context.layout().pointer(), 0);
  }

  @Override
  public void storeResult(FunctionBuilder context, List<Node> result) {
    calls.storeResult(context, result, Calls.RegisterFile.REGISTERS);
  }

  @Override
  public List<Node> call(FunctionBuilder context, Instruction call, List<List<Node>> arguments) {
    return calls.call(context, call, arguments);
  }
}
