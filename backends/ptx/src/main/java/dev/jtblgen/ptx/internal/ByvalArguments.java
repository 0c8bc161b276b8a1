package dev.jtblgen.ptx.internal;

import dev.jtblgen.codegen.spi.FunctionBuilder;
import dev.jtblgen.codegen.spi.Place;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.Parameter;
import dev.jtblgen.ir.Value;
import dev.jtblgen.ir.analysis.ArgumentReads;
import dev.jtblgen.mc.select.AddressSpace;
import dev.jtblgen.mc.select.Node;
import dev.jtblgen.mc.select.Operation;
import dev.jtblgen.ptx.internal.nvvm.Annotations;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Finds the {@code byval} arguments that a function only reads. Those are loaded straight from
 * parameter space, without a copy in the frame.
 */
final class ByvalArguments {
  private static final int MOST_STEPS = 8;

  /** The argument that a load reads, and the offset within the argument if that is constant. */
  private record Source(Parameter argument, OptionalLong offset) {}

  private final Map<Value, Source> sources = new HashMap<>();

  /**
   * The address of an argument that can stay where it was passed; empty if it needs a copy.
   *
   * @param hasGenericAddresses whether {@code cvta.param} can give a parameter a generic address
   */
  Optional<Node> addressInPlace(
      FunctionBuilder context, Parameter argument, long bytes, boolean hasGenericAddresses) {
    boolean isKernel = context.function().convention().isKernel();
    boolean isGridConstant = isKernel && argument.attributes().has(Annotations.GRID_CONSTANT);
    ArgumentReads reads = ArgumentReads.of(argument).orElse(null);
    if (reads == null) {
      return Optional.empty();
    }
    Map<Value, Source> found = new HashMap<>();
    DataLayout data = context.layout().data();
    boolean needsAddress = !reads.isOnlyLoaded();
    for (Instruction load : reads.loads()) {
      OptionalLong offset = offsetOf(load.pointer(), data);
      // A variable offset needs the parameter's address, and only a kernel's parameter has one.
      if (offset.isPresent()
          ? offset.getAsLong() >= 0 && offset.getAsLong() <= bytes - data.storeSize(load.type())
          : isKernel) {
        found.put(load.pointer(), new Source(argument, offset));
      } else {
        needsAddress = true;
      }
    }
    Node start = start(context, argument);
    if (needsAddress) {
      // All threads share the parameter, so its address may escape only if it is a grid constant.
      if (!isGridConstant && (!isKernel || !hasGenericAddresses || reads.escapes())) {
        return Optional.empty();
      }
      found.values().removeIf(each -> each.offset().isEmpty());
      start = context.cast(start, AddressSpace.PARAMETER, context.spaceOf(argument.type()));
    }
    sources.putAll(found);
    return Optional.of(start);
  }

  private static Node start(FunctionBuilder context, Parameter argument) {
    return new Calls(context).symbol(Symbols.parameter(context.function(), argument.index()));
  }

  private static OptionalLong offsetOf(Value pointer, DataLayout data) {
    long offset = 0;
    Value current = pointer;
    for (int steps = 0; current instanceof Instruction step; steps++) {
      OptionalLong bytes =
          data.constantOffset(step.elementType(), step.operands().subList(1, step.operandCount()));
      if (bytes.isEmpty() || steps == MOST_STEPS) {
        return OptionalLong.empty();
      }
      offset += bytes.getAsLong();
      current = step.operand(0);
    }
    return OptionalLong.of(offset);
  }

  /** Redirects a load from one of these arguments to parameter space. */
  Place locate(FunctionBuilder context, Place place, Value pointer) {
    Source source = sources.get(pointer);
    if (source == null) {
      return place;
    }
    Node address = place.address();
    if (source.offset().isPresent()) {
      // The address is built again here, because the selector folds an address into a load only
      // within one block.
      Node start = start(context, source.argument());
      address = context.graph().apply(Operation.ADD, start, source.offset().getAsLong());
    }
    return place.reachedAs(address, AddressSpace.PARAMETER, place.resource());
  }
}
