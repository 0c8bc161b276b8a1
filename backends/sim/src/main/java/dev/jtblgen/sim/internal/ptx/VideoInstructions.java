package dev.jtblgen.sim.internal.ptx;

import java.math.BigInteger;
import java.util.List;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;

/** The video instructions, which work on chosen bytes and halves of words. */
final class VideoInstructions {
  /** A register, and the letter and digits after its name, as in {@code a.b3210}. */
  private record Selected(int slot, String selector) {
    int width() {
      return selector.isEmpty() ? 32 : selector.charAt(0) == 'b' ? 8 : 16;
    }

    /** The digit for a lane, counted from the right; the default if there is no selector. */
    int index(int lane, int otherwise) {
      return selector.isEmpty() ? otherwise : selector.charAt(selector.length() - 1 - lane) - '0';
    }

    long scalar(Type type, long[] registers) {
      return part(type, width(), registers[slot], index(0, 0));
    }
  }

  private static final String SCALAR = "|\\.b[0-3]|\\.h[01]";

  private VideoInstructions() {}

  static DecodedInstruction decode(Instruction in) {
    String name = in.opcode();
    int lanes = name.endsWith("2") ? 2 : name.endsWith("4") ? 4 : 1;
    name = lanes == 1 ? name : name.substring(0, name.length() - 1);
    Type result = name.equals("vset") ? Type.U32 : in.type(Type.U32, Type.S32);
    Type first = in.type(Type.U32, Type.S32);
    Type second = in.type(Type.U32, Type.S32);
    if (name.equals("vmad")) {
      return multiplyAdd(in, first, second);
    }
    LongBinaryOperator operation = operation(in, name);
    return lanes == 1
        ? scalar(in, operation, result, first, second)
        : vector(in, operation, lanes, result, first, second);
  }

  private static LongBinaryOperator operation(Instruction in, String name) {
    return switch (name) {
      case "vadd" -> Long::sum;
      case "vsub" -> (a, b) -> a - b;
      case "vabsdiff" -> (a, b) -> Math.abs(a - b);
      case "vmin" -> Math::min;
      case "vmax" -> Math::max;
      case "vavrg" -> (a, b) -> (a + b + (a + b >= 0 ? 1 : 0)) >> 1;
      case "vset" -> {
        String relation = in.choice(".eq", ".ne", ".lt", ".le", ".gt", ".ge");
        boolean less = relation.equals(".ne") || relation.startsWith(".l");
        boolean greater = relation.equals(".ne") || relation.startsWith(".g");
        boolean equal = List.of(".eq", ".le", ".ge").contains(relation);
        yield (a, b) -> (a < b ? less : a > b ? greater : equal) ? 1 : 0;
      }
      default -> {
        boolean clamps = in.choice(".clamp", ".wrap").equals(".clamp");
        LongUnaryOperator amount = n -> clamps ? Math.min(n, 32) : n & 31;
        // The intermediate result has 34 bits.
        yield name.equals("vshl")
            ? (a, n) -> a << amount.applyAsLong(n) << 30 >> 30
            : (a, n) -> a >> amount.applyAsLong(n);
      }
    };
  }

  private static long part(Type type, int width, long word, int index) {
    int spare = 64 - width;
    long top = word >>> (width * index) << spare;
    return type.isSigned() ? top >> spare : top >>> spare;
  }

  private static long saturate(Type type, int width, long value) {
    long least = type.isSigned() ? -1L << (width - 1) : 0;
    return Math.max(least, Math.min(least + (1L << width) - 1, value));
  }

  private static Selected selected(Instruction in, Operand operand, String allowed) {
    if (!(operand instanceof Operand.Name name)) {
      return new Selected(in.slots().source(operand, Type.B32), "");
    }
    if (!name.component().matches(allowed)) {
      throw name.token()
          .unsupported("jsim does not model the selector '" + name.component() + "' here");
    }
    Operand plain = new Operand.Name(name.token(), "", name.negated(), name.offset());
    return new Selected(in.slots().source(plain, Type.B32), name.component().replace(".", ""));
  }

  private static Selected target(Instruction in, String allowed) {
    Operand operand = in.operand();
    if (!(operand instanceof Operand.Name)) {
      throw operand.token().error("expected a register");
    }
    return selected(in, operand, allowed);
  }

  private static DecodedInstruction scalar(
      Instruction in, LongBinaryOperator operation, Type result, Type first, Type second) {
    boolean saturates = in.flag(".sat");
    String secondary = in.option(".add", ".min", ".max");
    LongBinaryOperator combine = Atomics.reduction(secondary, Type.S64);
    Selected d = target(in, SCALAR);
    Selected a = selected(in, in.operand(), SCALAR);
    Selected b = selected(in, in.operand(), SCALAR);
    int c = in.hasOperand() ? in.source(Type.B32) : in.slots().layout().constant(0);
    int shift = d.width() * d.index(0, 0);
    long mask = ((1L << d.width()) - 1) << shift;
    return (thread, r) -> {
      long value = operation.applyAsLong(a.scalar(first, r), b.scalar(second, r));
      value = saturates ? saturate(result, d.width(), value) : value;
      value = secondary.isEmpty() ? value : combine.applyAsLong(value, result.extend(r[c]));
      r[d.slot()] = (value << shift & mask) | (r[c] & ~mask);
    };
  }

  private static DecodedInstruction vector(
      Instruction in,
      LongBinaryOperator operation,
      int lanes,
      Type result,
      Type first,
      Type second) {
    boolean saturates = in.flag(".sat");
    boolean accumulates = in.flag(".add");
    String sources = lanes == 2 ? "|\\.h[0-3]{2}" : "|\\.b[0-7]{4}";
    Selected d = target(in, lanes == 2 ? "|\\.h1?0?" : "|\\.b3?2?1?0?");
    Selected a = selected(in, in.operand(), sources);
    Selected b = selected(in, in.operand(), sources);
    int c = in.source(Type.B32);
    int width = 32 / lanes;
    return (thread, r) -> {
      long both = r[b.slot()] << 32 | r[a.slot()];
      long total = r[c];
      for (int lane = 0; lane < lanes; lane++) {
        if (d.selector().isEmpty() || d.selector().indexOf('0' + lane) >= 0) {
          long value =
              operation.applyAsLong(
                  part(first, width, both, a.index(lane, lane)),
                  part(second, width, both, b.index(lane, lanes + lane)));
          value = saturates ? saturate(result, width, value) : value;
          long mask = ((1L << width) - 1) << (width * lane);
          total = accumulates ? total + value : (total & ~mask) | (value << (width * lane) & mask);
        }
      }
      r[d.slot()] = total & Type.U32.mask;
    };
  }

  private static DecodedInstruction multiplyAdd(Instruction in, Type first, Type second) {
    BigInteger extra = in.flag(".po") ? BigInteger.ONE : BigInteger.ZERO;
    boolean saturates = in.flag(".sat");
    String scale = in.option(".shr7", ".shr15");
    int shift = scale.isEmpty() ? 0 : Integer.parseInt(scale.substring(4));
    int d = in.destination(Type.B32);
    Selected[] values = new Selected[3];
    boolean[] negated = new boolean[3];
    for (int i = 0; i < values.length; i++) {
      Operand operand = in.operand();
      if (operand instanceof Operand.Group minus && minus.bracket() == '-') {
        negated[i] = true;
        operand = minus.items().get(0);
      }
      values[i] = selected(in, operand, i < 2 ? SCALAR : "");
    }
    boolean subtracts = negated[0] != negated[1];
    Type result =
        first.isSigned() || second.isSigned() || subtracts || negated[2] ? Type.S32 : Type.U32;
    return (thread, r) -> {
      long a = values[0].scalar(first, r);
      long c = values[2].scalar(result, r);
      BigInteger sum =
          BigInteger.valueOf(subtracts ? -a : a)
              .multiply(BigInteger.valueOf(values[1].scalar(second, r)))
              .add(BigInteger.valueOf(negated[2] ? -c : c))
              .add(extra)
              .shiftRight(shift);
      if (saturates) {
        sum =
            sum.max(BigInteger.valueOf(result.least())).min(BigInteger.valueOf(result.greatest()));
      }
      r[d] = sum.longValue() & Type.U32.mask;
    };
  }
}
