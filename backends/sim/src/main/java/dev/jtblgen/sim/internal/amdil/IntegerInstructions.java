package dev.jtblgen.sim.internal.amdil;

import dev.jtblgen.sim.internal.machine.Garbage;
import java.util.List;

/** The 32-bit integer and bit instructions. A result that is unconfirmed is garbage. */
final class IntegerInstructions {
  private static final long LOW = 0xFFFFFFFFL;

  private IntegerInstructions() {}

  /** Returns false if the instruction is not one of these. */
  static boolean decode(Instruction in) {
    switch (in.shape()) {
      case "mov" -> {
        List<Token> words = in.statement().operands(2);
        SourceOperand source = in.operands().input(words.get(1), true);
        in.operands()
            .output(words.get(0), true)
            .copy(lane -> source.lane(lane, SourceOperand.Kind.FLOAT));
      }
      case "cmov_logical" ->
          in.lanewise(3, SourceOperand.Kind.UNKNOWN, (c, a, b, d) -> c != 0 ? a : b);
      case "iadd" -> apply(in, 2, (a, b, c, d) -> a + b);
      case "inegate" -> apply(in, 1, (a, b, c, d) -> -a);
      case "imul", "umul" -> apply(in, 2, (a, b, c, d) -> a * b);
      case "imad", "umad" -> apply(in, 3, (a, b, c, d) -> a * b + c);
      case "imul_high" -> apply(in, 2, (a, b, c, d) -> (int) (((long) a * b) >> 32));
      case "umul_high" -> apply(in, 2, (a, b, c, d) -> (int) (((a & LOW) * (b & LOW)) >> 32));
      case "udiv" ->
          apply(in, 2, (a, b, c, d) -> b == 0 ? Garbage.word(a) : Integer.divideUnsigned(a, b));
      case "umod" ->
          apply(in, 2, (a, b, c, d) -> b == 0 ? Garbage.word(a) : Integer.remainderUnsigned(a, b));
      case "imin" -> apply(in, 2, (a, b, c, d) -> Math.min(a, b));
      case "imax" -> apply(in, 2, (a, b, c, d) -> Math.max(a, b));
      case "umin" -> apply(in, 2, (a, b, c, d) -> below(a, b) ? a : b);
      case "umax" -> apply(in, 2, (a, b, c, d) -> below(a, b) ? b : a);
      case "iand", "and" -> apply(in, 2, (a, b, c, d) -> a & b);
      case "ior" -> apply(in, 2, (a, b, c, d) -> a | b);
      case "ixor" -> apply(in, 2, (a, b, c, d) -> a ^ b);
      case "inot" -> apply(in, 1, (a, b, c, d) -> ~a);
      case "ishl" -> apply(in, 2, (a, b, c, d) -> a << b);
      case "ishr" -> apply(in, 2, (a, b, c, d) -> a >> b);
      case "ushr" -> apply(in, 2, (a, b, c, d) -> a >>> b);
      case "ieq" -> apply(in, 2, (a, b, c, d) -> Instruction.truth(a == b));
      case "ine" -> apply(in, 2, (a, b, c, d) -> Instruction.truth(a != b));
      case "ilt" -> apply(in, 2, (a, b, c, d) -> Instruction.truth(a < b));
      case "ige" -> apply(in, 2, (a, b, c, d) -> Instruction.truth(a >= b));
      case "ult" -> apply(in, 2, (a, b, c, d) -> Instruction.truth(below(a, b)));
      case "uge" -> apply(in, 2, (a, b, c, d) -> Instruction.truth(!below(a, b)));
      case "umul24", "umad24", "umul24_high" -> product24(in.requireGeneration(5), false);
      case "imul24", "imad24", "imul24_high" ->
          product24(in.requireAbility(Device.Ability.SIGNED_24), true);
      default -> {
        return decodeBits(in);
      }
    }
    return true;
  }

  private static boolean decodeBits(Instruction in) {
    switch (in.shape()) {
      case "icarry" -> apply(in.warnUnconfirmed(), 2, (a, b, c, d) -> below(a + b, a) ? 1 : 0);
      case "iborrow" -> apply(in.warnUnconfirmed(), 2, (a, b, c, d) -> below(a, b) ? 1 : 0);
      case "ffb_hi" -> apply(in, 1, (a, b, c, d) -> firstBit(a));
      case "ffb_lo" -> apply(in, 1, (a, b, c, d) -> firstBit(Integer.reverse(a)));
      case "ffb_shi" -> apply(in.warnUnconfirmed(), 1, (a, b, c, d) -> firstBit(a < 0 ? ~a : a));
      case "icbits" -> apply(in, 1, (a, b, c, d) -> Integer.bitCount(a));
      case "ubit_reverse" -> apply(in, 1, (a, b, c, d) -> Integer.reverse(a));
      case "ubit_extract" ->
          apply(in, 3, (width, offset, v, d) -> extract(width, offset, v, false));
      case "ibit_extract" -> apply(in, 3, (width, offset, v, d) -> extract(width, offset, v, true));
      case "ubit_insert" ->
          apply(in, 4, (width, offset, v, base) -> merge(ones(width, offset), v << offset, base));
      case "bfi" -> apply(in, 3, (mask, a, b, d) -> merge(mask, a, b));
      case "bfm" -> apply(in, 2, (width, offset, c, d) -> ones(width, offset));
      case "bitalign" -> apply(in.warnUnconfirmed(), 3, (high, low, n, d) -> align(high, low, n));
      case "bytealign" ->
          apply(in.warnUnconfirmed(), 3, (high, low, n, d) -> align(high, low, 8 * n));
      default -> {
        return false;
      }
    }
    in.requireGeneration(5);
    return true;
  }

  private static void apply(Instruction in, int sources, Instruction.Operation operation) {
    in.lanewise(sources, SourceOperand.Kind.INTEGER, operation);
  }

  private static void product24(Instruction in, boolean signed) {
    boolean adds = in.shape().contains("mad");
    int shift = in.shape().endsWith("high") ? 32 : 0;
    apply(
        in,
        adds ? 3 : 2,
        (a, b, c, d) -> {
          boolean fits = signed ? a << 8 >> 8 == a && b << 8 >> 8 == b : (a | b) >>> 24 == 0;
          return fits ? (int) (((long) a * b) >> shift) + (adds ? c : 0) : Garbage.word(a ^ b);
        });
  }

  static boolean below(int a, int b) {
    return Integer.compareUnsigned(a, b) < 0;
  }

  private static int firstBit(int a) {
    return a == 0 ? -1 : Integer.numberOfLeadingZeros(a);
  }

  private static int extract(int width, int offset, int value, boolean signed) {
    int bits = width & 31;
    int above = 32 - bits - (offset & 31);
    if (above < 0) {
      return Garbage.word(value);
    }
    return bits == 0 ? 0 : signed ? value << above >> (32 - bits) : value << above >>> (32 - bits);
  }

  private static int ones(int width, int offset) {
    return ((1 << width) - 1) << offset;
  }

  private static int merge(int mask, int a, int b) {
    return (a & mask) | (b & ~mask);
  }

  private static int align(int high, int low, int bits) {
    return (int) (((long) high << 32 | (low & LOW)) >> (bits & 31));
  }
}
