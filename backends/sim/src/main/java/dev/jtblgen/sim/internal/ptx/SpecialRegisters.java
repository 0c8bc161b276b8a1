package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.machine.Extent;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The read-only registers. The simulated device has one multiprocessor. */
final class SpecialRegisters {
  private static final Set<String> CLOCKS =
      Set.of("%clock", "%clock64", "%globaltimer", "%globaltimer_lo");

  private SpecialRegisters() {}

  /** Whether an operand is a clock, whose value changes while a thread runs. */
  static boolean isClock(Operand operand, Slots slots) {
    return CLOCKS.contains(operand.token().text()) && slots.symbol(operand) == null;
  }

  /** The slot of a special register that is constant for a thread, if the operand is one. */
  static OptionalInt slot(Operand operand, Slots slots) {
    if (!(operand instanceof Operand.Name name) || slots.symbol(name) != null) {
      return OptionalInt.empty();
    }
    String text = name.token().text();
    ToLongFunction<PtxThread> value =
        name.component().isEmpty() ? scalar(text) : component(text, name.component());
    if (value == null || name.negated() || name.offset() != 0) {
      throw name.token()
          .error(
              "'%s%s' is neither declared nor a special register that jsim models"
                  .formatted(text, name.component()));
    }
    return OptionalInt.of(slots.layout().threadValue(text + name.component(), value));
  }

  private static @Nullable ToLongFunction<PtxThread> component(String name, String component) {
    Function<PtxThread, Extent> vector =
        switch (name) {
          case "%tid" -> PtxThread::id;
          case "%ctaid" -> PtxThread::blockId;
          case "%ntid" -> thread -> thread.device().dispatch().block();
          case "%nctaid" -> thread -> thread.device().dispatch().grid();
          default -> null;
        };
    int axis = List.of(".x", ".y", ".z", ".w").indexOf(component);
    if (vector == null || axis < 0) {
      return null;
    }
    return thread -> axis == 3 ? 0 : vector.apply(thread).get(axis);
  }

  private static @Nullable ToLongFunction<PtxThread> scalar(String name) {
    return switch (name) {
      case "%laneid" -> PtxThread::lane;
      case "%warpid" -> PtxThread::warp;
      case "%nwarpid" -> thread -> 64;
      case "%smid", "%clock_hi", "%globaltimer_hi" -> thread -> 0;
      case "%nsmid", "%gridid" -> thread -> 1;
      case "%lanemask_eq" -> thread -> 1L << thread.lane();
      case "%lanemask_lt" -> thread -> (1L << thread.lane()) - 1;
      case "%lanemask_le" -> thread -> (2L << thread.lane()) - 1;
      case "%lanemask_ge" -> thread -> (1L << 32) - (1L << thread.lane());
      case "%lanemask_gt" -> thread -> (1L << 32) - (2L << thread.lane());
      case "%dynamic_smem_size" -> thread -> thread.device().dispatch().sharedBytes();
      default -> null;
    };
  }
}
