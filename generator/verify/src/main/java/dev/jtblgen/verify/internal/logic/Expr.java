package dev.jtblgen.verify.internal.logic;

import static dev.jtblgen.mc.ValueType.I1;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.BitValue;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.Operation;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A value that depends on unknowns. Within one {@link ExprPool}, equal expressions are identical.
 */
public final class Expr {
  /** What an expression is, apart from its type and its operands. */
  public sealed interface Head {}

  public record Constant(BitValue value) implements Head {}

  public record Variable(String name) implements Head {}

  /** The byte that a memory holds at first, at the address that is the operand. */
  public record InitialByte(int space) implements Head {}

  /** Whether the operand, an {@code i64}, is in a set. */
  public record Member(NumberSet numbers) implements Head {}

  /** An operation on scalars, with the value that {@link Operation#evaluate} gives. */
  public record Apply(Operation operation) implements Head {}

  private final ExprPool pool;
  private final int id;
  private final Head head;
  private final ValueType type;
  private final List<Expr> operands;

  Expr(ExprPool pool, int id, Head head, ValueType type, List<Expr> operands) {
    this.pool = pool;
    this.id = id;
    this.head = head;
    this.type = type;
    this.operands = operands;
  }

  /** These expressions and all their parts, each after its operands. */
  public static List<Expr> partsOf(Collection<Expr> roots) {
    Set<Expr> seen = new HashSet<>(roots);
    Deque<Expr> waiting = new ArrayDeque<>(seen);
    while (!waiting.isEmpty()) {
      waiting.pop().operands.stream().filter(seen::add).forEach(waiting::push);
    }
    return seen.stream().sorted(Comparator.comparingInt(Expr::id)).toList();
  }

  public ExprPool pool() {
    return pool;
  }

  /** A number that is greater than those of the operands. */
  public int id() {
    return id;
  }

  public Head head() {
    return head;
  }

  public ValueType type() {
    return type;
  }

  public int width() {
    return type.bits();
  }

  public List<Expr> operands() {
    return operands;
  }

  public Expr operand(int index) {
    return operands.get(index);
  }

  public boolean is(Operation operation) {
    return head instanceof Apply apply && apply.operation() == operation;
  }

  /** Whether a solver or a test chooses the value. */
  public boolean isUnknown() {
    return head instanceof Variable || head instanceof InitialByte;
  }

  public Optional<BitValue> constant() {
    return head instanceof Constant it ? Optional.of(it.value()) : Optional.empty();
  }

  public boolean isZero() {
    return head instanceof Constant it && it.value().isZero();
  }

  /** Whether this is a constant other than 0. */
  public boolean isTrue() {
    return head instanceof Constant it && !it.value().isZero();
  }

  /** A constant of this type. */
  public Expr like(long number) {
    return pool.constant(type, number);
  }

  /** The constant of this type that has only one bit set. */
  public Expr powerOfTwo(int exponent) {
    return pool.constant(new BitValue(type, BigInteger.ONE.shiftLeft(exponent)));
  }

  /** An operation whose operands and result all have this type. */
  public Expr apply(Operation operation, Expr right) {
    return pool.apply(operation, type, this, right);
  }

  public Expr apply(Operation operation) {
    return pool.apply(operation, type, this);
  }

  public Expr plus(long number) {
    return apply(Operation.ADD, like(number));
  }

  public Expr negated() {
    return like(0).apply(Operation.SUB, this);
  }

  public Expr and(Expr other) {
    return apply(Operation.AND, other);
  }

  public Expr or(Expr other) {
    return apply(Operation.OR, other);
  }

  public Expr xor(Expr other) {
    return apply(Operation.XOR, other);
  }

  public Expr not() {
    return xor(like(-1));
  }

  public Expr implies(Expr other) {
    return not().or(other);
  }

  public Expr compare(Condition condition, Expr other) {
    return pool.apply(Operation.SETCC, I1, this, other, pool.constant(condition.asValue()));
  }

  /** Whether the bits are the same, even of floats. */
  public Expr isEqualTo(Expr other) {
    return bits().compare(Condition.SETEQ, other.bits());
  }

  public Expr isEqualTo(long number) {
    return isEqualTo(like(number));
  }

  public Expr isNotZero() {
    return type.equals(I1) ? this : isEqualTo(0).not();
  }

  /** One of two values, as this truth value says. */
  public Expr select(Expr ifTrue, Expr ifFalse) {
    return pool.apply(Operation.SELECT, ifTrue.type, this, ifTrue, ifFalse);
  }

  /** The same bits as another type of this width. */
  public Expr as(ValueType other) {
    return pool.apply(Operation.BITCAST, other, this);
  }

  /** The same bits as a scalar integer. */
  public Expr bits() {
    return as(ValueType.integer(width()));
  }

  /** The bits, cut to a width or extended with zeros. */
  public Expr unsigned(int width) {
    return resized(width, Operation.ZERO_EXTEND);
  }

  /** The bits, cut to a width or extended with the sign. */
  public Expr signed(int width) {
    return resized(width, Operation.SIGN_EXTEND);
  }

  private Expr resized(int width, Operation extension) {
    return width == width()
        ? bits()
        : pool.apply(
            width < width() ? Operation.TRUNCATE : extension, ValueType.integer(width), bits());
  }

  /** Some of the bits, as an integer. */
  public Expr slice(int lowest, int count) {
    Expr bits = bits();
    return bits.apply(Operation.SRL, bits.like(lowest)).unsigned(count);
  }

  public Expr sign() {
    return slice(width() - 1, 1);
  }

  /** One lane of a vector. A scalar is the same in every lane. */
  public Expr lane(int index) {
    ValueType element = type.element();
    return type.isVector() ? slice(index * element.bits(), element.bits()).as(element) : this;
  }
}
