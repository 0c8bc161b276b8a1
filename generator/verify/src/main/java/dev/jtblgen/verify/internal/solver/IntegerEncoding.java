package dev.jtblgen.verify.internal.solver;

import static dev.jtblgen.verify.internal.solver.BitEncoding.call;
import static dev.jtblgen.verify.internal.solver.BitEncoding.ite;
import static dev.jtblgen.verify.internal.solver.LinearSystem.ones;
import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.Operation;
import dev.jtblgen.verify.internal.logic.Expr;
import dev.jtblgen.verify.internal.logic.UndecidedException;
import dev.jtblgen.verify.internal.solver.LinearSystem.Natural;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes expressions as polynomials over integers. Long multiplication, division and bit counting
 * follow from algebra, and a search over bits does not finish them beyond about 12 bits.
 *
 * <p>An operation that is no polynomial becomes an unknown. So if the script is unsatisfiable the
 * expression cannot hold, but a solution of the script shows nothing.
 */
final class IntegerEncoding {
  private static final int MOST_TERMS = 4096;

  private final LinearSystem system = new LinearSystem();
  private final Map<Expr, Natural> values = new HashMap<>();

  /**
   * The conditions that are known to hold. A select on one of them stays a polynomial, so its
   * products remain exact.
   */
  private final Set<Expr> facts = new HashSet<>();

  /** Whether an unknown is a sum of bits, as counting them needs, and not a single variable. */
  private final boolean isBitwise;

  private IntegerEncoding(boolean isBitwise) {
    this.isBitwise = isBitwise;
  }

  /** Whether algebra may succeed where a search over bits would not. */
  static boolean suits(Expr truth) {
    List<Expr> parts = Expr.partsOf(List.of(truth));
    return parts.stream().noneMatch(FloatEncoding::isNeededFor)
        && parts.stream().anyMatch(IntegerEncoding::isHardOnBits);
  }

  static boolean isHardOnBits(Expr expr) {
    return expr.head() instanceof Expr.Apply apply
        && switch (apply.operation()) {
          case MUL, MULHS, MULHU -> true;
          case SDIV, SREM, UDIV, UREM ->
              expr.operand(1).constant().map(it -> it.bits().bitCount() > 1).orElse(true);
          default -> false;
        };
  }

  /**
   * A script that is satisfiable if {@code truth} can hold.
   *
   * @throws UndecidedException if the polynomials grow too large
   */
  static String script(Expr truth) {
    IntegerEncoding encoding =
        new IntegerEncoding(
            Expr.partsOf(List.of(truth)).stream().anyMatch(it -> it.is(Operation.CTPOP)));
    encoding.addFacts(truth);
    encoding.system.require(encoding.isSet(truth));
    return encoding.system.script();
  }

  private void addFacts(Expr truth) {
    if (facts.add(truth) && truth.is(Operation.AND)) {
      truth.operands().forEach(this::addFacts);
    }
  }

  private Natural of(Expr expr) {
    Natural value = values.get(expr);
    if (value == null) {
      if (expr.head() instanceof Expr.Constant constant) {
        value = Natural.of(constant.value().bits());
      } else if (expr.head() instanceof Expr.Apply apply && !FloatEncoding.isNeededFor(expr)) {
        value = polynomial(apply.operation(), expr);
      }
      value = value == null ? unknown(expr.width()) : value;
      values.put(expr, value);
    }
    return value;
  }

  private Natural unknown(int width) {
    if (!isBitwise) {
      return system.variable(ones(width));
    }
    Natural sum = Natural.of(ZERO);
    for (int at = 0; at < width; at++) {
      sum = sum.plus(system.variable(ONE).shiftLeft(at));
    }
    return sum;
  }

  private @Nullable Natural polynomial(Operation operation, Expr expr) {
    int width = expr.width();
    Expr left = expr.operand(0);
    Expr right = expr.operand(Math.min(1, expr.operands().size() - 1));
    return switch (operation) {
      case BITCAST, ZERO_EXTEND -> of(left);
      case TRUNCATE -> low(of(left), width);
      case SIGN_EXTEND -> withSignCopies(of(left), left, left.width(), width);
      case BUILD_PAIR -> joined(expr.operands());
      case ADD -> low(of(left).plus(of(right)), width);
      case SUB -> low(of(left).plus(complement(of(right), width)).plus(Natural.of(ONE)), width);
      case MUL -> low(product(of(left), of(right)), width);
      case MULHU -> system.cut(product(of(left), of(right)), width).high();
      case MULHS -> {
        Expr wide = left.signed(2 * width).apply(Operation.MUL, right.signed(2 * width));
        yield of(wide.slice(width, width));
      }
      case UDIV -> quotient(left, right);
      case UREM ->
          new Natural(
              remainder(left, right, of(left.apply(Operation.UDIV, right))), of(left).most());
      case SDIV -> ofMagnitudes(Operation.UDIV, left, right, left.sign().xor(right.sign()));
      case SREM -> ofMagnitudes(Operation.UREM, left, right, left.sign());
      case ABS -> of(left.sign().select(left.negated(), left));
      case SHL, SRL, SRA -> shifted(operation, left, right);
      case AND, OR, XOR ->
          width == 1 ? logical(operation, left, right) : bitwise(operation, left, right);
      case CTPOP -> {
        Natural count = Natural.of(ZERO);
        for (int at = 0; at < width; at++) {
          count = count.plus(field(of(left), at, 1));
        }
        yield count;
      }
      case SELECT -> selected(left, right, expr.operand(2));
      case SETCC -> compared(BitEncoding.conditionOf(expr), left, right);
      default -> null;
    };
  }

  private Natural selected(Expr condition, Expr ifTrue, Expr ifFalse) {
    if (facts.contains(condition) || facts.contains(condition.not())) {
      return of(facts.contains(condition) ? ifTrue : ifFalse);
    }
    return system.define(
        ite(isSet(condition), text(ifTrue), text(ifFalse)),
        of(ifTrue).most().max(of(ifFalse).most()));
  }

  private Natural joined(List<Expr> parts) {
    Natural sum = Natural.of(ZERO);
    int offset = 0;
    for (Expr part : parts) {
      sum = sum.plus(of(part).shiftLeft(offset));
      offset += part.width();
    }
    return sum;
  }

  private Natural product(Natural left, Natural right) {
    if ((long) left.value().terms().size() * right.value().terms().size() > MOST_TERMS) {
      throw new UndecidedException("a product has too many terms");
    }
    return system.product(left, right);
  }

  private Natural quotient(Expr dividend, Expr divisor) {
    BigInteger allOnes = ones(dividend.width());
    Natural quotient = system.variable(allOnes);
    String remainder = system.text(remainder(dividend, divisor, quotient));
    system.require(
        ite(
            call("=", text(divisor), "0"),
            call(
                "and",
                call("=", system.text(quotient.value()), allOnes.toString()),
                call("=", remainder, text(dividend))),
            call("and", call("<=", "0", remainder), call("<", remainder, text(divisor)))));
    return quotient;
  }

  private Polynomial remainder(Expr dividend, Expr divisor, Natural quotient) {
    return of(dividend).value().minus(product(quotient, of(divisor)).value());
  }

  private Natural ofMagnitudes(Operation unsigned, Expr left, Expr right, Expr isNegative) {
    Expr result = left.apply(Operation.ABS).apply(unsigned, right.apply(Operation.ABS));
    return of(isNegative.select(result.negated(), result));
  }

  private @Nullable Natural shifted(Operation operation, Expr value, Expr amount) {
    int width = value.width();
    if (amount.constant().isEmpty()) {
      return null;
    }
    int by = amount.constant().get().bits().min(BigInteger.valueOf(width)).intValue();
    if (operation == Operation.SHL) {
      return low(of(value), width - by).shiftLeft(by);
    }
    Natural high = by == width - 1 ? sign(value) : system.cut(of(value), by).high();
    return operation == Operation.SRL ? high : withSignCopies(high, value, width - by, width);
  }

  private Natural withSignCopies(Natural low, Expr signed, int from, int to) {
    return low.plus(product(sign(signed), Natural.of(ones(to - from).shiftLeft(from))));
  }

  /** A single variable where possible, so that its products are exact. */
  private Natural sign(Expr value) {
    if (value.is(Operation.XOR) && value.width() > 1) {
      return of(value.operand(0).sign().xor(value.operand(1).sign()));
    }
    return system.cut(of(value), value.width() - 1).high();
  }

  private Natural logical(Operation operation, Expr left, Expr right) {
    String function = operation == Operation.AND ? "and" : operation == Operation.OR ? "or" : "xor";
    return truth(call(function, isSet(left), isSet(right)));
  }

  /** {@code or} and {@code xor} are the sum, less the common bits once or twice. */
  private @Nullable Natural bitwise(Operation operation, Expr left, Expr right) {
    Natural common = commonBits(left, right);
    common = common == null ? commonBits(right, left) : common;
    if (common == null || operation == Operation.AND) {
      return common;
    }
    Natural sum = of(left).plus(of(right));
    Polynomial excess = common.value().shiftLeft(operation == Operation.XOR ? 1 : 0);
    return new Natural(sum.value().minus(excess), sum.most()).atMost(ones(left.width()));
  }

  private @Nullable Natural commonBits(Expr value, Expr mask) {
    Natural number = of(value);
    BigInteger allOnes = ones(value.width());
    if (of(mask).value().isMultipleOf(allOnes)) {
      return product(number, new Natural(of(mask).value().map(it -> it.divide(allOnes)), ONE));
    }
    if (mask.constant().isPresent()) {
      BigInteger rest = mask.constant().get().bits();
      Natural sum = Natural.of(ZERO);
      while (rest.signum() != 0) {
        int lowest = rest.getLowestSetBit();
        int count = rest.shiftRight(lowest).not().getLowestSetBit();
        sum = sum.plus(field(number, lowest, count).shiftLeft(lowest));
        rest = rest.andNot(ones(lowest + count));
      }
      return sum;
    }
    boolean isAbove = of(mask).value().isMultipleOf(ONE.shiftLeft(number.most().bitLength()));
    return isAbove ? Natural.of(ZERO) : null;
  }

  private Natural compared(Condition condition, Expr left, Expr right) {
    Polynomial difference = of(left).value().minus(of(right).value());
    if (condition.isSigned()) {
      difference =
          difference.minus(sign(left).value().minus(sign(right).value()).shiftLeft(left.width()));
    }
    String text = system.text(difference);
    return truth(
        call(
            "or",
            condition.holdsFor(-1) ? call("<", text, "0") : "false",
            condition.holdsFor(0) ? call("=", text, "0") : "false",
            condition.holdsFor(1) ? call(">", text, "0") : "false"));
  }

  private Natural truth(String condition) {
    return system.define(ite(condition, "1", "0"), ONE);
  }

  private static Natural complement(Natural number, int width) {
    return new Natural(Polynomial.constant(ones(width)).minus(number.value()), ones(width));
  }

  private Natural field(Natural number, int lowest, int count) {
    return low(system.cut(number, lowest).high(), count);
  }

  private Natural low(Natural number, int bits) {
    return system.cut(number, bits).low();
  }

  private String isSet(Expr truth) {
    return call("=", text(truth), "1");
  }

  private String text(Expr expr) {
    return system.text(of(expr).value());
  }
}
