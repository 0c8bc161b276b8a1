package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.floats.FloatFormat;
import dev.jtblgen.sim.internal.machine.Trap;
import java.util.List;
import java.util.function.LongBinaryOperator;
import java.util.function.ToLongFunction;

/** Shuffles, votes and the other exchanges within a warp. */
final class WarpInstructions {
  /** Writes one thread's results once the warp has met. */
  @FunctionalInterface
  private interface Finisher {
    void finish(int lane, long[] registers, int lanes, long[] values);
  }

  private WarpInstructions() {}

  static DecodedInstruction decode(Instruction in) {
    if (in.opcode().equals("activemask")) {
      int d = in.destination(in.type(Type.B32));
      return meet(in, false, r -> 0, (lane, r, lanes, values) -> r[d] = unsigned(lanes));
    }
    boolean legacy = in.opcode().equals("shfl") || in.opcode().equals("vote");
    boolean masked = !(legacy ? in.option(".sync") : in.choice(".sync")).isEmpty();
    return switch (in.opcode()) {
      case "shfl" -> shuffle(in, masked);
      case "vote" -> vote(in, masked);
      case "match" -> match(in);
      case "redux" -> reduce(in);
      default -> {
        int[] results = in.slots().destinationAndPredicate(in.operand(), Type.B32);
        yield meet(
            in,
            true,
            r -> 0,
            (lane, r, lanes, values) -> {
              // The ISA does not say which lane is elected. The last one is chosen, to expose code
              // that assumes the first.
              int leader = Block.WARP_SIZE - 1 - Integer.numberOfLeadingZeros(lanes);
              r[results[0]] = leader;
              r[results[1]] = lane == leader ? 1 : 0;
            });
      }
    };
  }

  /** {@code bar.warp.sync}. */
  static DecodedInstruction synchronize(Instruction in) {
    return meet(in, true, r -> 0, (lane, r, lanes, values) -> {});
  }

  /** Takes the member mask, if there is one, and waits for the warp. */
  private static DecodedInstruction meet(
      Instruction in, boolean masked, ToLongFunction<long[]> contribution, Finisher finisher) {
    int mask = masked ? in.source(Type.B32) : in.slots().layout().constant(0);
    // Before sm_70 the lanes must meet at one instruction, not just at one of the same kind.
    String operation = in.program().target().processor() < 70 ? "" + in.position() : in.spelling();
    boolean ordersMemory = in.opcode().equals("bar");
    return (thread, r) -> {
      int lane = thread.lane();
      if (masked && ((r[mask] >> lane) & 1) == 0) {
        throw new Trap("lane %d is not in its own member mask 0x%08x".formatted(lane, r[mask]));
      }
      thread.await(
          new Wait.InWarp(
              operation,
              (int) r[mask],
              ordersMemory,
              contribution.applyAsLong(r),
              (lanes, values) -> finisher.finish(lane, r, lanes, values)));
    };
  }

  private static DecodedInstruction shuffle(Instruction in, boolean masked) {
    String mode = in.choice(".up", ".down", ".bfly", ".idx");
    Type type = in.type(Type.B32);
    int[] results = in.slots().destinationAndPredicate(in.operand(), type);
    int a = in.source(type);
    int b = in.source(type);
    int c = in.source(type);
    return meet(
        in,
        masked,
        r -> r[a],
        (lane, r, lanes, values) -> {
          int operand = (int) r[b] & 31;
          int segment = (int) (r[c] >> 8) & 31;
          int bound = (lane & segment) | ((int) r[c] & 31 & ~segment);
          int source =
              switch (mode) {
                case ".up" -> lane - operand;
                case ".down" -> lane + operand;
                case ".bfly" -> lane ^ operand;
                default -> (lane & segment) | (operand & ~segment);
              };
          boolean valid = mode.equals(".up") ? source >= bound : source <= bound;
          r[results[0]] = values[valid ? source : lane] & type.mask;
          r[results[1]] = valid ? 1 : 0;
        });
  }

  private static DecodedInstruction vote(Instruction in, boolean masked) {
    String mode = in.choice(".all", ".any", ".uni", ".ballot");
    int d = in.destination(in.type(mode.equals(".ballot") ? Type.B32 : Type.PRED));
    Slots.Condition vote = in.condition();
    return meet(
        in,
        masked,
        r -> vote.holds(r) ? 1 : 0,
        (lane, r, lanes, values) -> {
          int ballot = lanesWith(1, lanes, values);
          r[d] =
              switch (mode) {
                case ".all" -> ballot == lanes ? 1 : 0;
                case ".any" -> ballot != 0 ? 1 : 0;
                case ".uni" -> ballot == 0 || ballot == lanes ? 1 : 0;
                default -> unsigned(ballot);
              };
        });
  }

  private static DecodedInstruction match(Instruction in) {
    boolean all = in.choice(".any", ".all").equals(".all");
    Type type = in.type(Type.B32, Type.B64);
    int[] results = in.slots().destinationAndPredicate(in.operand(), Type.B32);
    int a = in.source(type);
    return meet(
        in,
        true,
        r -> r[a],
        (lane, r, lanes, values) -> {
          int equal = lanesWith(values[lane], lanes, values);
          r[results[0]] = all && equal != lanes ? 0 : unsigned(equal);
          r[results[1]] = equal == lanes ? 1 : 0;
        });
  }

  private static DecodedInstruction reduce(Instruction in) {
    String name = in.choice(".add", ".min", ".max", ".and", ".or", ".xor");
    boolean arithmetic = List.of(".add", ".min", ".max").contains(name);
    Type type = arithmetic ? in.type(Type.U32, Type.S32, Type.F32) : in.type(Type.B32);
    long kept = type.isFloat() && in.flag(".abs") ? Integer.MAX_VALUE : -1;
    LongBinaryOperator operation =
        type.isFloat() ? floatExtreme(in, name) : Atomics.reduction(name, type);
    int d = in.destination(type);
    int a = in.source(type);
    return meet(
        in,
        true,
        r -> type.extend(r[a]) & kept,
        (lane, r, lanes, values) -> {
          long total = values[lane];
          for (int others = lanes & ~(1 << lane); others != 0; others &= others - 1) {
            total = operation.applyAsLong(total, values[Integer.numberOfTrailingZeros(others)]);
          }
          r[d] = total & type.mask;
        });
  }

  private static LongBinaryOperator floatExtreme(Instruction in, String name) {
    if (name.equals(".add")) {
      throw in.error("cannot add floats");
    }
    boolean propagatesNan = in.flag(".NaN");
    FloatFormat format = FloatFormat.SINGLE;
    boolean least = name.equals(".min");
    return (a, b) ->
        format.encode(FloatMode.extreme(format.decode(a), format.decode(b), least, propagatesNan));
  }

  private static int lanesWith(long value, int lanes, long[] values) {
    int found = 0;
    for (int lane = 0; lane < values.length; lane++) {
      found |= values[lane] == value ? 1 << lane : 0;
    }
    return found & lanes;
  }

  private static long unsigned(int lanes) {
    return Integer.toUnsignedLong(lanes);
  }
}
