package dev.jtblgen.amdil.internal;

import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.layout.InitialData;
import dev.jtblgen.codegen.internal.layout.ModuleLayout;
import dev.jtblgen.codegen.internal.layout.Region;
import dev.jtblgen.codegen.internal.legalize.Legalizer;
import dev.jtblgen.codegen.internal.lower.FunctionContext;
import dev.jtblgen.codegen.internal.lower.Place;
import dev.jtblgen.codegen.internal.lower.TargetLowering;
import dev.jtblgen.ir.Argument;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.AddressSpace;
import dev.jtblgen.mc.select.Operation;
import java.util.ArrayList;
import java.util.List;

/** Gives a kernel its arguments, and each variable its offset in the memory that holds it. */
final class KernelLowering implements TargetLowering {
  /** No object starts at 0, which is the null pointer. */
  private static final int FIRST_PRIVATE_OFFSET = 4;

  private final Kernel kernel;
  private final Region constants;

  KernelLowering(Kernel kernel, Region constants) {
    this.kernel = kernel;
    this.constants = constants;
  }

  @Override
  public List<List<GraphNode>> enter(FunctionContext context) {
    context.frame().skip(FIRST_PRIVATE_OFFSET);
    PrivateVariables.initialize(context);
    List<List<GraphNode>> arguments = new ArrayList<>();
    for (Argument argument : context.function().arguments()) {
      GraphNode offset = word(context, kernel.offsetOf(argument));
      arguments.add(
          context.receive(
              argument.type(),
              argument.attributes(),
              new Place(offset, AddressSpace.PARAMETER, Kernel.ENTRY_BYTES, false)));
    }
    return arguments;
  }

  @Override
  public GraphNode address(FunctionContext context, Global global) {
    Legalizer graph = context.graph();
    if (!(global instanceof GlobalVariable variable) || variable.isDeclaration()) {
      throw graph.refuse("'" + global.name() + "' has no address in an IL program");
    }
    ModuleLayout layout = context.layout();
    return switch (context.spaceOf(variable.type())) {
      case PRIVATE ->
          context.frameAddress(context.frame().offsetOf(variable, layout), AddressSpace.PRIVATE);
      case SHARED -> {
        if (!InitialData.isUndefined(variable.initializer())) {
          throw new IrException(variable.position(), "local memory cannot have an initializer");
        }
        yield word(context, kernel.localMemory().offsetOf(variable, layout));
      }
      case CONSTANT -> {
        Detail name = new Detail.Name("AMDILISD::ConstantBase", false);
        GraphNode base = graph.node(Operation.NAMED, ValueType.I32, name);
        yield graph.apply(Operation.ADD, base, constants.offsetOf(variable, layout));
      }
      default ->
          throw new IrException(
              variable.position(), "a variable must be in constant, local or private memory");
    };
  }

  @Override
  public GraphNode frameBase(FunctionContext context) {
    return word(context, 0);
  }

  @Override
  public void storeResult(FunctionContext context, List<GraphNode> result) {
    throw new IllegalStateException("a kernel has no result");
  }

  @Override
  public List<GraphNode> call(
      FunctionContext context, Instruction call, List<List<GraphNode>> arguments) {
    IrFunction callee = call.calledFunction();
    throw context
        .graph()
        .refuse(
            callee == null
                ? "IL has no indirect calls"
                : "'" + callee.name() + "' is neither defined nor a built-in that is supported");
  }

  private static GraphNode word(FunctionContext context, long value) {
    return context.graph().constant(ValueType.I32, value);
  }
}
