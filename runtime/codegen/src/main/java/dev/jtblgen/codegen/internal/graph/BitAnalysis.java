package dev.jtblgen.codegen.internal.graph;

import dev.jtblgen.mc.select.Operation;

/** Derives what is known of a node from what is known of its operands. */
public final class BitAnalysis {
  private BitAnalysis() {}

  /** Takes a node whose type is {@linkplain KnownBits#tracks tracked}. */
  public static KnownBits of(GraphNode node) {
    int width = node.type().bits();
    if (node.is(Operation.LOAD) && node.access().type().isInteger()) {
      return KnownBits.unsigned(width, node.access().type().bits());
    }
    if (node.is(Operation.SETCC)) {
      return KnownBits.unsigned(width, 1);
    }
    if (node.is(Operation.SELECT) || node.is(Operation.BRANCHING_SELECT)) {
      return node.operand(1).known().either(node.operand(2).known());
    }
    if (node.operandCount() == 0 || !KnownBits.tracks(node.operand(0).type())) {
      return KnownBits.unknown(width);
    }
    KnownBits first = node.operand(0).known();
    return switch (node.operation()) {
      case AND -> first.and(second(node));
      case OR -> first.or(second(node));
      case XOR -> first.xor(second(node));
      case ADD -> first.plus(second(node), 0);
      case SUB -> first.minus(second(node));
      case MUL -> first.times(second(node));
      case MULHU ->
          KnownBits.unsigned(width, first.unsignedBits() + second(node).unsignedBits() - width);
      case SMAX, SMIN, UMAX, UMIN -> first.either(second(node));
      case SHL, SRA, SRL -> shift(node.operation(), first, second(node));
      case UDIV, UREM ->
          second(node).ones() == 0
              ? KnownBits.unknown(width)
              : KnownBits.unsigned(
                  width, (node.is(Operation.UDIV) ? first : second(node)).unsignedBits());
      case CTPOP -> KnownBits.unsigned(width, Integer.SIZE - Integer.numberOfLeadingZeros(width));
      case ANY_EXTEND, TRUNCATE -> first.resize(width);
      case ZERO_EXTEND -> first.zeroExtend(width);
      case SIGN_EXTEND -> first.signExtend(width);
      case SIGN_EXTEND_INREG -> first.resize(node.operand(1).type().bits()).signExtend(width);
      case EXTRACT_ELEMENT ->
          (node.operand(1).isConstant(0) ? first : first.shiftRightSigned(width)).resize(width);
      case BUILD_PAIR ->
          first.zeroExtend(width).or(second(node).zeroExtend(width).shiftLeft(width / 2));
      default -> KnownBits.unknown(width);
    };
  }

  private static KnownBits second(GraphNode node) {
    return node.operand(1).known();
  }

  /** Machines differ on an amount that is too large, but all shift in only zeros or the sign. */
  private static KnownBits shift(Operation shift, KnownBits value, KnownBits amount) {
    int width = value.width();
    if (!amount.isConstant() || Long.compareUnsigned(amount.ones(), width) >= 0) {
      return switch (shift) {
        case SRL -> KnownBits.unsigned(width, value.unsignedBits());
        case SRA -> KnownBits.signed(width, value.signedBits());
        default -> KnownBits.unknown(width);
      };
    }
    int by = (int) amount.ones();
    return switch (shift) {
      case SRL -> value.shiftRight(by);
      case SRA -> value.shiftRightSigned(by);
      default -> value.shiftLeft(by);
    };
  }
}
