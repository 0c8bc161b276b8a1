package dev.jtblgen.ptx.internal;

import dev.jtblgen.codegen.spi.FunctionBuilder;
import dev.jtblgen.codegen.spi.Place;
import dev.jtblgen.ir.Argument;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.Value;
import dev.jtblgen.ir.analysis.DerivedPointers;
import dev.jtblgen.mc.select.AddressSpace;
import dev.jtblgen.mc.select.Node;
import dev.jtblgen.mc.select.Operation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** The arguments passed by value that a function only reads, and so need not copy to its frame. */
final class ArgumentsInPlace {
  private static final int MOST_STEPS = 8;

  /** What a load reads: the argument, and where in it if that is constant. */
  private record Source(Argument argument, OptionalLong offset) {}

  private final Map<Value, Source> sources = new HashMap<>();

  /** Whether an argument of so many bytes can stay. Only a kernel's has an address to index. */
  boolean admit(Argument argument, long bytes, DataLayout data) {
    List<Instruction> loads = DerivedPointers.onlyLoadsOf(argument).orElse(null);
    if (loads == null) {
      return false;
    }
    Map<Value, Source> found = new HashMap<>();
    for (Instruction load : loads) {
      OptionalLong offset = offsetOf(load.pointer(), data);
      boolean isReachable =
          offset.isPresent()
              ? offset.getAsLong() >= 0 && offset.getAsLong() <= bytes - data.storeSize(load.type())
              : argument.function().convention().isKernel();
      if (!isReachable) {
        return false;
      }
      found.put(load.pointer(), new Source(argument, offset));
    }
    sources.putAll(found);
    return true;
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
      String name = Symbols.parameter(context.function(), source.argument().index());
      Node start = new Calls(context).symbol(name);
      address = context.graph().apply(Operation.ADD, start, source.offset().getAsLong());
    }
    return place.reachedAs(address, AddressSpace.PARAMETER, place.resource());
  }
}
