package dev.jtblgen.verify.internal.solver;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.BitValue;
import dev.jtblgen.mc.select.Operation;
import dev.jtblgen.verify.internal.logic.Expr;
import dev.jtblgen.verify.internal.logic.NumberSet;
import dev.jtblgen.verify.internal.logic.Valuation;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Chooses values for the unknowns of some expressions: first the edges of their types and the
 * constants of the expressions, and then random ones. The same expressions get the same values.
 */
final class Sampler {
  private static final long SEED = 21;
  private static final int TRIES_FOR_A_PREMISE = 64;

  private final Random random = new Random(SEED);
  private final List<Expr> variables = new ArrayList<>();
  private final List<BigInteger> constants;
  private final List<NumberSet> sets = new ArrayList<>();

  /** The premises that depend on a single variable, which is chosen again until they hold. */
  private final Map<Expr, List<Expr>> limits = new HashMap<>();

  private final Map<ValueType, List<BitValue>> edges = new HashMap<>();
  private int round;

  Sampler(List<Expr> premises, Expr goal) {
    List<Expr> roots = new ArrayList<>(List.of(goal));
    roots.addAll(premises);
    Set<BigInteger> found = new LinkedHashSet<>();
    for (Expr part : Expr.partsOf(roots)) {
      if (part.head() instanceof Expr.Variable) {
        variables.add(part);
      } else if (part.head() instanceof Expr.Member member && member.numbers().size() > 0) {
        sets.add(member.numbers());
      }
      for (Expr operand : part.operands().subList(0, numberCount(part))) {
        operand.constant().ifPresent(value -> found.add(value.signed()));
      }
    }
    constants = List.copyOf(found);
    for (Expr premise : premises) {
      List<Expr> unknowns =
          Expr.partsOf(List.of(premise)).stream().filter(Expr::isUnknown).toList();
      if (unknowns.size() == 1) {
        limits.computeIfAbsent(unknowns.get(0), key -> new ArrayList<>()).add(premise);
      }
    }
  }

  private static int numberCount(Expr part) {
    return part.is(Operation.SETCC) ? 2 : part.operands().size();
  }

  Valuation next() {
    Map<Expr, BitValue> chosen = new HashMap<>();
    List<BitValue> earlier = new ArrayList<>();
    // Even rounds take each variable in turn through its edges, so that none is left to chance.
    int turn = round % 2 == 0 && !variables.isEmpty() ? round / 2 % variables.size() : -1;
    for (int at = 0; at < variables.size(); at++) {
      Expr variable = variables.get(at);
      List<BitValue> own = edgesOf(variable.type());
      int place = round / 2 / variables.size();
      BitValue value =
          at == turn && place < own.size() ? own.get(place) : draw(variable.type(), earlier);
      for (int tries = 0; tries < TRIES_FOR_A_PREMISE && !fits(variable, value); tries++) {
        value = draw(variable.type(), earlier);
      }
      chosen.put(variable, value);
      earlier.add(value);
    }
    round++;
    return new Valuation(
        unknown ->
            chosen.computeIfAbsent(
                unknown,
                key ->
                    key.head() instanceof Expr.Variable
                        ? BitValue.of(key.type(), 0)
                        : draw(key.type(), List.of())));
  }

  private boolean fits(Expr variable, BitValue value) {
    List<Expr> premises = limits.get(variable);
    return premises == null || premises.stream().allMatch(new Valuation(only -> value)::holds);
  }

  private BitValue draw(ValueType type, List<BitValue> earlier) {
    if (type.isVector()) {
      return BitValue.join(
          type,
          IntStream.range(0, type.lanes()).mapToObj(at -> draw(type.element(), earlier)).toList());
    }
    int width = type.bits();
    BigInteger bits =
        switch (random.nextInt(8)) {
          case 0, 1 -> oneOf(edgesOf(type)).bits();
          case 2 -> earlier.isEmpty() ? ZERO : oneOf(earlier).bits();
          case 3 -> eitherSign(anyBelow(random.nextInt(width + 1)));
          case 4 ->
              eitherSign(LinearSystem.ones(random.nextInt(width)).shiftLeft(random.nextInt(width)));
          case 5 -> sets.isEmpty() ? anyBelow(width).shiftLeft(random.nextInt(width)) : member();
          case 6 -> type.isFloat() ? moderate(type) : anyBelow(random.nextInt(7));
          default -> anyBelow(width);
        };
    return new BitValue(type, bits);
  }

  private BigInteger member() {
    NumberSet set = oneOf(sets);
    return eitherSign(BigInteger.valueOf(set.get(random.nextInt(set.size()))));
  }

  /** A whole number of halves or quarters, or a neighbour: where rounding decides. */
  private BigInteger moderate(ValueType type) {
    BigInteger quarters = eitherSign(anyBelow(random.nextInt(Long.SIZE)));
    return Operation.FDIV
        .evaluate(type, toFloat(type, quarters), toFloat(type, BigInteger.valueOf(4)))
        .bits()
        .add(BigInteger.valueOf(random.nextInt(3) - 1L));
  }

  private static BitValue toFloat(ValueType type, BigInteger number) {
    return Operation.SINT_TO_FP.evaluate(
        type, new BitValue(ValueType.integer(number.bitLength() + 1), number));
  }

  private List<BitValue> edgesOf(ValueType type) {
    return edges.computeIfAbsent(type, this::listEdges);
  }

  private List<BitValue> listEdges(ValueType type) {
    BigInteger sign = ONE.shiftLeft(type.bits() - 1);
    List<BigInteger> centres = new ArrayList<>(List.of(ZERO, sign));
    if (type.isFloat() && !type.isVector()) {
      BitValue one = toFloat(type, ONE);
      BitValue infinity = Operation.FDIV.evaluate(type, one, BitValue.of(type, 0));
      BitValue half = Operation.FDIV.evaluate(type, one, toFloat(type, BigInteger.TWO));
      BitValue nan = Operation.FSUB.evaluate(type, infinity, infinity);
      for (BitValue each : List.of(one, infinity, half, nan)) {
        centres.addAll(List.of(each.bits(), each.bits().or(sign)));
      }
    }
    centres.add(BigInteger.valueOf(type.bits()));
    constants.forEach(each -> centres.addAll(List.of(each, each.negate())));
    Set<BitValue> all = new LinkedHashSet<>();
    for (BigInteger centre : centres) {
      for (BigInteger each : List.of(centre, centre.add(ONE), centre.subtract(ONE))) {
        all.add(new BitValue(type, each));
      }
    }
    return List.copyOf(all);
  }

  private BigInteger eitherSign(BigInteger number) {
    return switch (random.nextInt(4)) {
      case 0 -> number.negate();
      case 1 -> number.not();
      default -> number;
    };
  }

  private BigInteger anyBelow(int bits) {
    return new BigInteger(bits, random);
  }

  private <T> T oneOf(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
