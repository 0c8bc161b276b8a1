package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.machine.Extent;
import dev.jtblgen.sim.internal.machine.Garbage;
import dev.jtblgen.sim.internal.machine.Region;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The read-only registers. The simulated device has one multiprocessor. */
final class SpecialRegisters {
  private static final Set<String> CLOCKS =
      Set.of("%clock", "%clock64", "%globaltimer", "%globaltimer_lo");

  private static final Pattern ENVIRONMENT = Pattern.compile("%envreg([12]?\\d|3[01])");

  /** Every special register of PTX, whether or not jsim gives it a value. */
  private static final Pattern ALL =
      Pattern.compile(
          "%(n?(tid|ctaid|warpid|smid|clusterid)|laneid|gridid|is_explicit_cluster"
              + "|cluster_n?cta(id|rank)|lanemask_(eq|[lg][et])|clock(_hi|64)?|pm[0-7](_64)?"
              + "|envreg([12]?\\d|3[01])|globaltimer(_lo|_hi)?|(total|aggr|dynamic)_smem_size"
              + "|reserved_smem_offset_(begin|end|cap|0|1)|current_graph_exec)");

  private SpecialRegisters() {}

  static boolean exists(String name) {
    return ALL.matcher(name).matches();
  }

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
    if ((value == null || name.offset() != 0) && exists(text)) {
      throw name.token()
          .unsupported("jsim does not model this use of the special register '" + text + "'");
    }
    if (value == null || name.negated() || name.offset() != 0) {
      throw name.token()
          .error(
              "'%s%s' is neither declared nor a special register"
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
          case "%nctaid" -> thread -> thread.device().grid().blocks();
          case "%clusterid" -> thread -> thread.device().grid().clusterOf(thread.blockId());
          case "%nclusterid" ->
              thread -> thread.device().grid().clusterOf(thread.device().grid().blocks());
          case "%cluster_ctaid" -> thread -> thread.device().grid().inCluster(thread.blockId());
          case "%cluster_nctaid" -> thread -> thread.device().grid().cluster();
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
      case "%smid", "%clock_hi", "%globaltimer_hi", "%current_graph_exec" -> thread -> 0;
      case "%nsmid", "%gridid" -> thread -> 1;
      case "%lanemask_eq" -> thread -> 1L << thread.lane();
      case "%lanemask_lt" -> thread -> (1L << thread.lane()) - 1;
      case "%lanemask_le" -> thread -> (2L << thread.lane()) - 1;
      case "%lanemask_ge" -> thread -> (1L << 32) - (1L << thread.lane());
      case "%lanemask_gt" -> thread -> (1L << 32) - (2L << thread.lane());
      case "%dynamic_smem_size" -> thread -> thread.device().dispatch().sharedBytes();
      case "%total_smem_size", "%aggr_smem_size" ->
          thread ->
              thread.block().shared().regions().stream().mapToLong(Region::size).sum()
                  - (name.equals("%total_smem_size") ? Program.RESERVED_SHARED_BYTES : 0);
      case "%reserved_smem_offset_begin", "%reserved_smem_offset_0" -> reserved(0);
      case "%reserved_smem_offset_1" -> reserved(64);
      case "%reserved_smem_offset_end", "%reserved_smem_offset_cap" ->
          reserved(Program.RESERVED_SHARED_BYTES);
      case "%cluster_ctarank" ->
          thread -> {
            Grid grid = thread.device().grid();
            return grid.cluster().flatten(grid.inCluster(thread.blockId()));
          };
      case "%cluster_nctarank" -> thread -> thread.device().grid().cluster().count();
      case "%is_explicit_cluster" -> thread -> thread.device().grid().hasExplicitCluster() ? 1 : 0;
      default -> {
        Matcher matcher = ENVIRONMENT.matcher(name);
        yield matcher.matches() ? environment(Integer.parseInt(matcher.group(1))) : null;
      }
    };
  }

  private static ToLongFunction<PtxThread> reserved(int offset) {
    return thread -> thread.device().program().reservedShared() + offset;
  }

  /** What NVIDIA's OpenCL driver puts in {@code %envreg}. */
  private static ToLongFunction<PtxThread> environment(int number) {
    return switch (number) {
      // The first group's id, which is not zero only if the driver splits a launch.
      case 0 -> thread -> 0;
      // CUDA's driver puts an address there for a cooperative launch.
      case 1 -> thread -> thread.device().gridWorkspace() >>> 32;
      case 2 -> thread -> thread.device().gridWorkspace() & Type.U32.mask;
      case 3, 4, 5 -> thread -> thread.device().dispatch().offset().get(number - 3);
      case 6, 7, 8 -> thread -> thread.device().grid().blocks().get(number - 6);
      case 9 -> thread -> thread.device().dispatch().dimensions();
      default -> thread -> Integer.toUnsignedLong(Garbage.word(number));
    };
  }
}
