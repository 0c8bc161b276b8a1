package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.floats.Exact;
import dev.jtblgen.sim.internal.floats.FloatFormat;
import dev.jtblgen.sim.internal.floats.Rounding;
import dev.jtblgen.sim.internal.machine.Garbage;
import java.util.Objects;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * How an instruction reads and writes floats: its format and its {@code .ftz} and clamping.
 *
 * @param nan what the instruction writes for a NaN that the ISA does not specify
 */
record FloatMode(
    FloatFormat format, boolean flushes, boolean saturates, boolean rectifies, long nan) {
  static FloatMode of(Instruction in, FloatFormat format, boolean flushes) {
    long nan = format.quietNaN(Garbage.of(in.position()));
    return new FloatMode(format, flushes, false, false, nan);
  }

  /** Takes {@code .ftz} if the type can have it. */
  static FloatMode of(Instruction in, Type type) {
    return of(in, type.format(), type != Type.F64 && flushes(in, type));
  }

  static boolean flushes(Instruction in, Type type) {
    return in.flag(".ftz") || (type == Type.F32 && in.program().target().isFirstGeneration());
  }

  /** Takes a rounding modifier; the suffix is "i" for rounding to an integer. */
  static @Nullable Rounding rounding(Instruction in, String suffix) {
    String option = in.option(".rn" + suffix, ".rz" + suffix, ".rm" + suffix, ".rp" + suffix);
    if (option.isEmpty()) {
      return null;
    }
    return switch (option.charAt(2)) {
      case 'n' -> Rounding.NEAREST;
      case 'z' -> Rounding.ZERO;
      case 'm' -> Rounding.DOWN;
      default -> Rounding.UP;
    };
  }

  /** Takes a rounding modifier that may be left out, and then means {@code .rn}. */
  static Rounding optionalRounding(Instruction in) {
    return Objects.requireNonNullElse(rounding(in, ""), Rounding.NEAREST);
  }

  /** A minimum or a maximum. Without {@code .NaN}, an operand that is NaN is ignored. */
  static double extreme(double x, double y, boolean least, boolean propagatesNan) {
    double chosen = least ? Math.min(x, y) : Math.max(x, y);
    return propagatesNan || !Double.isNaN(chosen) ? chosen : Double.isNaN(x) ? y : x;
  }

  /** Takes {@code .sat} and {@code .relu} if the format can have them. */
  FloatMode clamping(Instruction in) {
    boolean narrow = format == FloatFormat.HALF || format == FloatFormat.BFLOAT16;
    boolean saturating =
        (format != FloatFormat.DOUBLE || in.opcode().equals("cvt")) && in.flag(".sat");
    return new FloatMode(format, flushes, saturating, narrow && in.flag(".relu"), nan);
  }

  long flushed(long bits) {
    return flushes ? format.flush(bits) : bits;
  }

  double read(long bits) {
    return format.decode(flushed(bits));
  }

  long write(double value) {
    return finish(format.encode(value));
  }

  long write(Exact value, Rounding rounding) {
    return finish(format.encode(value, rounding));
  }

  private long finish(long bits) {
    if (saturates || rectifies) {
      double value = format.decode(bits);
      if (value <= 0 || (saturates && Double.isNaN(value))) {
        return 0;
      }
      if (saturates && value > 1) {
        return format.encode(1);
      }
    }
    return format.isNaN(bits) && !rectifies ? nan : flushed(bits);
  }

  /**
   * Gives a double that is a NaN the payload of its operands. If they have several, the ISA does
   * not say which is kept, so none is.
   */
  long withPayload(long result, long a, long b, long c) {
    if (format != FloatFormat.DOUBLE || !format.isNaN(result)) {
      return result;
    }
    long[] payloads =
        LongStream.of(a, b, c).filter(format::isNaN).map(format::quietNaN).distinct().toArray();
    return payloads.length == 1 ? payloads[0] : result;
  }
}
