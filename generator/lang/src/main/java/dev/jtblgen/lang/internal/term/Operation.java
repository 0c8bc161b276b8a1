package dev.jtblgen.lang.internal.term;

import dev.jtblgen.lang.internal.base.Operator;
import dev.jtblgen.lang.internal.base.Symbol;
import java.util.List;

/** An operator that cannot be applied yet. The parts are its operands. */
public final class Operation extends Compound {
  /**
   * All of an operation but its operands. Rewriting shares it.
   *
   * @param type the type of the result
   * @param subject the type in angle brackets, or else the type of the result
   * @param bound the variables that the last operand may use
   * @param at where the operation was written; no part of equality
   */
  public record Head(Operator operator, Type type, Type subject, List<Symbol> bound, long at) {
    public Head(Operator operator, Type type, long at) {
      this(operator, type, type, List.of(), at);
    }
  }

  public final Head head;

  public Operation(Head head, Term[] operands) {
    super(Shape.around(ownFlags(head, operands), operands), operands);
    this.head = head;
  }

  private static int ownFlags(Head head, Term[] operands) {
    return switch (head.operator()) {
      case EXISTS, INSTANCES -> OPEN | LATE;
      case CAST -> head.type().isRecord() ? OPEN | LATE : OPEN;
      case AND, OR -> decides(head.operator(), operands[0]) ? OPEN | REDUCIBLE : OPEN;
      default -> OPEN;
    };
  }

  /** Whether the first operand of {@code !and} or {@code !or} makes the second irrelevant. */
  public static boolean decides(Operator operator, Term first) {
    IntTerm number = Conversions.toInt(first);
    return number != null && number.value == (operator == Operator.AND ? 0 : -1);
  }

  public Operator operator() {
    return head.operator();
  }

  @Override
  public Type type() {
    return head.type();
  }

  @Override
  boolean hasSameHead(Compound other) {
    Head theirs = ((Operation) other).head;
    return head.operator() == theirs.operator()
        && head.type().equals(theirs.type())
        && head.subject().equals(theirs.subject())
        && head.bound().equals(theirs.bound());
  }

  @Override
  int headHash() {
    return head.operator().hashCode();
  }
}
