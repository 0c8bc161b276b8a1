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

/** The arguments passed by value that a function only reads, and so need not copy to its frame. */
final class ByvalArguments {
  private static final int MOST_STEPS = 8;

  /** What a load reads: the argument, and where in it if that is constant. */
  private record Source(Parameter argument, OptionalLong offset) {}

  private final Map<Value, Source> sources = new HashMap<>();

  /**
   * The value of an argument that can stay where it was passed.
   *
   * @param hasGenericAddresses whether the processor can make a generic address of a parameter's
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
      // Only a kernel's parameter has an address to index.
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
      // Only a grid constant may be seen to have one address in all threads.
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

  /** Where an access through a pointer goes. */
  Place locate(FunctionBuilder context, Place place, Value pointer) {
    Source source = sources.get(pointer);
    if (source == null) {
      return place;
    }
    Node address = place.address();
    if (source.offset().isPresent()) {
      // Made anew, because an address is folded into a load only within its block.
      Node start = start(context, source.argument());
      address = context.graph().apply(Operation.ADD, start, source.offset().getAsLong());
    }
    return place.reachedAs(address, AddressSpace.PARAMETER, place.resource());
  }
}
