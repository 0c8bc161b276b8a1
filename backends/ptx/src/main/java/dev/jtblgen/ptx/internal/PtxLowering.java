package dev.jtblgen.ptx.internal;

import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.lower.FunctionContext;
import dev.jtblgen.codegen.internal.lower.Place;
import dev.jtblgen.codegen.internal.lower.TargetLowering;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.ptx.internal.Signatures.Slot;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where a PTX function finds its arguments, its frame and its globals. */
final class PtxLowering implements TargetLowering {
  private final Signatures signatures;
  private final DriverInterface driver;
  private final ArgumentsInPlace inPlace = new ArgumentsInPlace();

  PtxLowering(Signatures signatures, DriverInterface driver) {
    this.signatures = signatures;
    this.driver = driver;
  }

  @Override
  public String labelPrefix() {
    return Symbols.LABEL_PREFIX;
  }

  @Override
  public List<List<GraphNode>> enter(FunctionContext context) {
    IrFunction function = context.function();
    List<Slot> parameters = signatures.of(function).parameters();
    if (function.convention().isKernel()) {
      checkKernel(context, parameters);
    }
    DataLayout data = context.layout().data();
    List<List<GraphNode>> arguments = new ArrayList<>();
    for (Slot slot : parameters) {
      String name = Symbols.parameter(function, arguments.size());
      Calls calls = new Calls(context);
      boolean staysInPlace =
          arguments.size() < function.arguments().size()
              && inPlace.admit(function.arguments().get(arguments.size()), slot.bytes(), data);
      arguments.add(staysInPlace ? List.of(calls.symbol(name)) : calls.load(name, slot));
    }
    return arguments;
  }

  @Override
  public Place locate(FunctionContext context, Place place, @Nullable Value pointer) {
    return pointer == null ? place : inPlace.locate(context, place, pointer);
  }

  private void checkKernel(FunctionContext context, List<Slot> parameters) {
    Type.Function signature = context.function().signature();
    if (signature.result() != Type.VOID || signature.variadic()) {
      throw context.graph().refuse("a kernel cannot return a value, or be variadic");
    }
    for (Slot slot : parameters) {
      if (slot.type() instanceof Type.Pointer
          && !slot.isArray()
          && !Drivers.canPassPointer(driver, context.spaceOf(slot.type()))) {
        throw context
            .graph()
            .refuse("the " + driver.spelling() + " driver cannot pass a " + slot.type());
      }
    }
  }

  @Override
  public GraphNode address(FunctionContext context, Global global) {
    return new Calls(context).symbol(global.name());
  }

  @Override
  public GraphNode frameBase(FunctionContext context) {
    return new Calls(context).symbol(Symbols.FRAME);
  }

  @Override
  public void storeResult(FunctionContext context, List<GraphNode> result) {
    Slot slot = signatures.of(context.function()).result().orElseThrow();
    new Calls(context).store(Symbols.RESULT, slot, result);
  }

  @Override
  public List<GraphNode> call(
      FunctionContext context, Instruction call, List<List<GraphNode>> arguments) {
    return new Calls(context).call(call, arguments, signatures);
  }

  @Override
  public Optional<ValueType> registerTypeFor(String constraint) {
    return Optional.ofNullable(
        switch (constraint) {
          case "b" -> ValueType.I1;
          case "c", "h" -> ValueType.I16;
          case "r" -> ValueType.I32;
          case "l", "N" -> ValueType.I64;
          case "f" -> ValueType.F32;
          case "d" -> ValueType.F64;
          default -> null;
        });
  }
}
