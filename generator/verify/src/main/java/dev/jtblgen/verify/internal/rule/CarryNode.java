package dev.jtblgen.verify.internal.rule;

import dev.jtblgen.mc.select.Operation;
import dev.jtblgen.verify.internal.logic.Expr;
import dev.jtblgen.verify.internal.machine.State;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The nodes of {@code jtblgen/Flags.td} that are the words of a wide operation. */
enum CarryNode {
  ADDC(Chain.SUM),
  ADDE(Chain.SUM),
  SHLC(Chain.SUM),
  SHLE(Chain.SUM),
  SUBC(Chain.DIFFERENCE),
  SUBE(Chain.DIFFERENCE),
  SRAC(Chain.RIGHT_SHIFT),
  SRLC(Chain.RIGHT_SHIFT),
  SRLE(Chain.RIGHT_SHIFT);

  /** The nodes that may follow each other, and so must agree on how the carry is kept. */
  enum Chain {
    SUM,
    DIFFERENCE,
    RIGHT_SHIFT
  }

  /** How a machine keeps a carry or a borrow. A description does not state it. */
  record Convention(String flag, boolean isInverted) {
    Expr read(State state) {
      Expr value = state.read(flag).isNotZero();
      return isInverted ? value.not() : value;
    }
  }

  record Outcome(Expr value, Expr carry) {}

  final Chain chain;

  CarryNode(Chain chain) {
    this.chain = chain;
  }

  static Optional<CarryNode> named(String name) {
    return Arrays.stream(values())
        .filter(it -> it.name().toLowerCase(Locale.ROOT).equals(name))
        .findFirst();
  }

  boolean takesCarry() {
    return name().endsWith("E");
  }

  /** {@code carry} is false for the first word. */
  Outcome of(List<Expr> operands, Expr carry) {
    Expr left = operands.get(0);
    int width = left.width();
    if (chain == Chain.RIGHT_SHIFT) {
      Expr wide = left.pool().join(List.of(left, this == SRAC ? left.sign() : carry));
      return new Outcome(wide.slice(1, width), left.unsigned(1));
    }
    Operation operation = chain == Chain.SUM ? Operation.ADD : Operation.SUB;
    Expr right = operands.get(operands.size() - 1);
    Expr wide =
        left.unsigned(width + 1)
            .apply(operation, right.unsigned(width + 1))
            .apply(operation, carry.unsigned(width + 1));
    return new Outcome(wide.unsigned(width), wide.sign());
  }
}
