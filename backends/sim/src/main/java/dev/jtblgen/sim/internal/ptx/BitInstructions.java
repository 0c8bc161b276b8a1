package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.machine.Garbage;
import java.util.Set;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;

/** Logic, shifts and bit fields. */
final class BitInstructions {

  private static final Set<Type> SHIFTABLE = Type.with(Type.INTEGERS, Type.B16, Type.B32, Type.B64);

  private BitInstructions() {}

  static DecodedInstruction decode(Instruction in) {
    return switch (in.opcode()) {
      case "and" -> logic(in, (a, b) -> a & b);
      case "or" -> logic(in, (a, b) -> a | b);
      case "xor" -> logic(in, (a, b) -> a ^ b);
      case "not" -> logic(in, (a, b) -> ~a);
      case "cnot" -> {
        Type type = in.type(Type.BITS);
        yield in.unary(type, type, a -> a == 0 ? 1 : 0);
      }
      case "shl" -> {
        Type type = in.type(Type.BITS);
        yield in.binary(type, type, Type.U32, (a, n) -> n > 63 ? 0 : a << n);
      }
      case "shr" -> {
        Type type = in.type(SHIFTABLE);
        yield type.isSigned()
            ? in.binary(type, type, Type.U32, (a, n) -> a >> Math.min(n, 63))
            : in.binary(type, type, Type.U32, (a, n) -> n > 63 ? 0 : a >>> n);
      }
      case "popc" -> in.unary(Type.U32, in.type(Type.B32, Type.B64), Long::bitCount);
      case "clz" -> {
        Type type = in.type(Type.B32, Type.B64);
        yield in.unary(Type.U32, type, a -> Long.numberOfLeadingZeros(a) - 64L + type.bits);
      }
      case "brev" -> {
        Type type = in.type(Type.B32, Type.B64);
        yield in.unary(type, type, a -> Long.reverse(a) >>> (64 - type.bits));
      }
      case "fns" -> in.ternary(in.type(Type.B32), BitInstructions::findNthSet);
      case "shf" -> funnelShift(in);
      case "lop3" -> lookUp(in);
      case "bfind" -> findHighest(in);
      case "bfe" -> extract(in);
      case "bfi" -> insert(in);
      case "prmt" -> permute(in);
      case "bmsk" -> {
        LongUnaryOperator limit = clampOrWrap(in);
        yield in.binary(
            in.type(Type.B32),
            (start, width) -> ones(limit.applyAsLong(width)) << limit.applyAsLong(start));
      }
      default -> extendLowBits(in);
    };
  }

  /** A predicate operand may be negated. */
  private static DecodedInstruction logic(Instruction in, LongBinaryOperator operation) {
    Type type = in.type(Type.B16, Type.B32, Type.B64, Type.PRED);
    boolean isUnary = in.opcode().equals("not");
    if (type != Type.PRED) {
      return isUnary ? in.unary(type, type, a -> ~a) : in.binary(type, operation);
    }
    int p = in.destination(type);
    Slots.Condition a = in.condition();
    Slots.Condition b = isUnary ? a : in.condition();
    return (thread, r) -> r[p] = operation.applyAsLong(a.holds(r) ? 1 : 0, b.holds(r) ? 1 : 0) & 1;
  }

  private static long ones(long count) {
    return count > 63 ? -1 : (1L << count) - 1;
  }

  private static LongUnaryOperator clampOrWrap(Instruction in) {
    return in.choice(".clamp", ".wrap").equals(".clamp") ? n -> Math.min(n, 32) : n -> n & 31;
  }

  private static DecodedInstruction funnelShift(Instruction in) {
    boolean left = in.choice(".l", ".r").equals(".l");
    LongUnaryOperator limit = clampOrWrap(in);
    return in.ternary(
        in.type(Type.B32),
        (low, high, n) ->
            (high << 32 | low) >>> (left ? 32 - limit.applyAsLong(n) : limit.applyAsLong(n)));
  }

  private static DecodedInstruction extendLowBits(Instruction in) {
    LongUnaryOperator limit = clampOrWrap(in);
    Type type = in.type(Type.U32, Type.S32);
    return in.binary(type, type, Type.U32, (a, n) -> field(type, a, 0, limit.applyAsLong(n)));
  }

  private static DecodedInstruction lookUp(Instruction in) {
    String combiner = in.option(".or", ".and");
    Type type = in.type(Type.B32);
    int[] results = in.slots().destinationAndPredicate(in.operand(), type);
    int[] inputs = {in.source(type), in.source(type), in.source(type)};
    int table = in.source(type);
    Slots.Condition other = combiner.isEmpty() ? new Slots.Condition(table, false) : in.condition();
    boolean needsBoth = combiner.equals(".and");
    return (thread, r) -> {
      long result = 0;
      for (int row = 0; row < 8; row++) {
        long term = -((r[table] >> row) & 1);
        for (int i = 0; i < 3; i++) {
          term &= (row & (4 >> i)) != 0 ? r[inputs[i]] : ~r[inputs[i]];
        }
        result |= term;
      }
      boolean any = (result & type.mask) != 0;
      r[results[1]] = (needsBoth ? any && other.holds(r) : any || other.holds(r)) ? 1 : 0;
      r[results[0]] = result & type.mask;
    };
  }

  private static DecodedInstruction findHighest(Instruction in) {
    boolean shiftAmount = in.flag(".shiftamt");
    Type type = in.type(Type.WORDS);
    boolean signed = type.isSigned();
    return in.unary(
        Type.U32,
        type,
        a -> {
          int position = 63 - Long.numberOfLeadingZeros(signed && a < 0 ? ~a : a);
          return shiftAmount && position >= 0 ? type.bits - 1 - position : position;
        });
  }

  private static long findNthSet(long mask, long base, long offsetBits) {
    int offset = (int) offsetBits;
    if (base > 31) {
      return Garbage.of(base);
    }
    if (offset == 0) {
      return ((mask >> base) & 1) == 1 ? base : -1;
    }
    long remaining = Math.abs((long) offset);
    for (long position = base; position >= 0 && position < 32; position += Integer.signum(offset)) {
      remaining -= (mask >> position) & 1;
      if (remaining == 0) {
        return position;
      }
    }
    return -1;
  }

  private static DecodedInstruction extract(Instruction in) {
    Type type = in.type(Type.WORDS);
    return in.ternary(
        type,
        type,
        Type.U32,
        Type.U32,
        (a, start, length) -> field(type, a, start & 255, length & 255));
  }

  /** A field of an extended value; past the top, the value's extension goes on. */
  private static long field(Type type, long value, long start, long length) {
    if (length == 0) {
      return 0;
    }
    long spare = Math.max(0, 64 - length);
    if (type.isSigned()) {
      return value >> Math.min(start, 63) << spare >> spare;
    }
    return start > 63 ? 0 : (value >>> start) & ones(length);
  }

  private static DecodedInstruction insert(Instruction in) {
    Type type = in.type(Type.B32, Type.B64);
    int d = in.destination(type);
    int field = in.source(type);
    int base = in.source(type);
    int position = in.source(Type.U32);
    int length = in.source(Type.U32);
    return (thread, r) -> {
      long start = r[position] & 255;
      long mask = start > 63 ? 0 : (ones(r[length] & 255) << start) & type.mask;
      r[d] = (r[base] & ~mask) | ((r[field] << start) & mask);
    };
  }

  private static DecodedInstruction permute(Instruction in) {
    // Each mode is four fixed selectors, chosen by the low two bits of the last operand.
    long selectors =
        switch (in.option(".f4e", ".b4e", ".rc8", ".ecl", ".ecr", ".rc16")) {
          case ".f4e" -> 0x6543_5432_4321_3210L;
          case ".b4e" -> 0x0123_7012_6701_5670L;
          case ".rc8" -> 0x3333_2222_1111_0000L;
          case ".ecl" -> 0x3333_3222_3211_3210L;
          case ".ecr" -> 0x3210_2210_1110_0000L;
          case ".rc16" -> 0x3232_1010_3232_1010L;
          default -> 0;
        };
    return in.ternary(
        in.type(Type.B32),
        (low, high, control) -> {
          long selector = selectors == 0 ? control : selectors >> (16 * (control & 3));
          long result = 0;
          for (int i = 0; i < 4; i++, selector >>= 4) {
            byte chosen = (byte) ((high << 32 | low) >> (8 * (selector & 7)));
            result |= (((selector & 8) == 0 ? chosen : chosen >> 7) & 0xFFL) << (8 * i);
          }
          return result;
        });
  }
}
