package dev.jtblgen.codegen.internal.loops;

import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Predicate;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import java.math.BigInteger;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The latch's comparison of a counter, when it ends the loop exactly in the first iteration in
 * which the counter's phi is {@code last}.
 */
record ExitTest(Inductions inductions, Instruction test, Inductions.Counter counter, Sum last) {
  /** How many blocks above the preheader a guard is looked for. */
  private static final int FARTHEST_GUARD = 4;

  /** The values from {@code least} to {@code most}. */
  private record Range(BigInteger least, BigInteger most) {
    static Range of(Type.Int type, boolean isSigned) {
      BigInteger count = BigInteger.ONE.shiftLeft(type.bits());
      BigInteger least = isSigned ? count.shiftRight(1).negate() : BigInteger.ZERO;
      return new Range(least, least.add(count).subtract(BigInteger.ONE));
    }

    /** The values for which a comparison with a constant holds. */
    static Range where(Predicate predicate, Constant.Int bound) {
      Range all = of(bound.type(), predicate.isSigned());
      BigInteger number = predicate.isSigned() ? bound.signed() : bound.value();
      return switch (predicate) {
        case SGT, UGT -> new Range(number.add(BigInteger.ONE), all.most);
        case SGE, UGE -> new Range(number, all.most);
        case SLT, ULT -> new Range(all.least, number.subtract(BigInteger.ONE));
        case SLE, ULE -> new Range(all.least, number);
        default ->
            predicate == Predicate.NE && bound.isZero() ? new Range(BigInteger.ONE, all.most) : all;
      };
    }

    Range plus(long amount) {
      return new Range(least.add(BigInteger.valueOf(amount)), most.add(BigInteger.valueOf(amount)));
    }

    boolean encloses(Range other) {
      return least.compareTo(other.least) <= 0 && other.most.compareTo(most) <= 0;
    }
  }

  static @Nullable ExitTest of(Inductions inductions) {
    Loop loop = inductions.loop();
    Instruction branch = inductions.latch().terminator();
    if (!branch.is(Opcode.BR)
        || !(branch.operand(0) instanceof Instruction test)
        || !test.is(Opcode.ICMP)
        || test.useCount() != 1
        || inductions.latch().successors().stream().allMatch(loop::contains)) {
      return null;
    }
    int side = loop.isInvariant(test.operand(0)) ? 1 : 0;
    Value bound = test.operand(1 - side);
    Sum tested = inductions.sumOf(test.operand(side));
    Sum limit = loop.isInvariant(bound) ? inductions.sumOf(bound) : null;
    Inductions.Counter counter = tested == null ? null : inductions.counterOf(tested);
    if (tested == null || limit == null || counter == null || !counter.step().isConstant()) {
      return null;
    }
    Predicate goesOn = side == 0 ? test.predicate() : test.predicate().swapped();
    goesOn = goesOnIfTrue(inductions) ? goesOn : goesOn.inverse();
    long step = counter.step().constant();
    Sum end = goesOn == Predicate.NE ? limit : null;
    if (end == null && goesOn != Predicate.EQ && bound instanceof Constant.Int number) {
      end = firstThatFails(inductions, inductions.startOf(tested), step, goesOn, number);
    }
    return end == null
        ? null
        : new ExitTest(inductions, test, counter, end.plus(-tested.constant()));
  }

  private static boolean goesOnIfTrue(Inductions inductions) {
    return inductions.latch().successors().get(0).equals(inductions.loop().header());
  }

  /**
   * The first value, counting from {@code first}, that fails the test. Null unless that value is
   * known and is reached without wrapping.
   */
  private static @Nullable Sum firstThatFails(
      Inductions inductions, Sum first, long step, Predicate goesOn, Constant.Int bound) {
    Range all = Range.of(bound.type(), goesOn.isSigned());
    Range passing = Range.where(goesOn, bound);
    BigInteger edge =
        step > 0 ? passing.most.add(BigInteger.ONE) : passing.least.subtract(BigInteger.ONE);
    Range reaching = step > 0 ? new Range(passing.least, edge) : new Range(edge, passing.most);
    Range start = rangeOf(inductions, first, goesOn.isSigned());
    if (start == null || !reaching.encloses(start)) {
      return null;
    }
    BigInteger end = edge;
    if (Math.abs(step) != 1) {
      BigInteger stride = BigInteger.valueOf(step).abs();
      BigInteger beyond = edge.subtract(start.least).abs().negate().mod(stride);
      end = step > 0 ? edge.add(beyond) : edge.subtract(beyond);
    }
    return (Math.abs(step) == 1 || first.isConstant()) && all.encloses(new Range(end, end))
        ? Sum.of(bound.type(), end.longValue())
        : null;
  }

  /** The range of an invariant that is a constant, or that a branch before the loop tests. */
  private static @Nullable Range rangeOf(Inductions inductions, Sum value, boolean isSigned) {
    if (value.isConstant()) {
      Constant.Int number = Constant.Int.of(value.type(), value.constant());
      BigInteger only = isSigned ? number.signed() : number.value();
      return new Range(only, only);
    }
    BasicBlock block = inductions.preheader();
    for (int up = 0; up < FARTHEST_GUARD && block.hasOnePredecessor(); up++) {
      BasicBlock above = block.predecessors().get(0);
      if (above.terminator().is(Opcode.BR)
          && above.terminator().operand(0) instanceof Instruction guard
          && guard.is(Opcode.ICMP)
          && guard.operand(1) instanceof Constant.Int bound) {
        Sum guarded = inductions.sumOf(guard.operand(0));
        if (guarded != null && guarded.withoutConstant().equals(value.withoutConstant())) {
          boolean holds = above.successors().get(0).equals(block);
          Range range =
              Range.where(holds ? guard.predicate() : guard.predicate().inverse(), bound)
                  .plus(value.minus(guarded).constant());
          return Range.of(value.type(), isSigned).encloses(range) ? range : null;
        }
      }
      block = above;
    }
    return null;
  }

  /** How far the phi of an integer counter moves. */
  private Sum distance() {
    return last.minus(counter.start());
  }

  /** How often the loop runs if nothing else ends it; 0 if that is not known or is huge. */
  long trips() {
    Sum distance = distance();
    long step = counter.step().constant();
    long count = distance.constant() / step;
    return distance.isConstant()
            && distance.constant() % step == 0
            && count >= 0
            && count < Integer.MAX_VALUE
        ? count + 1
        : 0;
  }

  /**
   * Whether a counter with this step can end the loop instead. If its step is an even multiple of
   * the old step, the new counter wraps back to its start sooner than the old counter does. The
   * loop must then be known to end before that wrap.
   *
   * @param walksObject whether each iteration accesses one object at the new counter
   */
  boolean canUse(Sum step, boolean walksObject) {
    long own = counter.step().constant();
    int bits = step.type().bits();
    if (!(counter.phi().type() instanceof Type.Int)
        || !step.type().equals(last.type())
        || !step.isConstant()
        || step.constant() == 0
        || step.constant() % own != 0) {
      return false;
    }
    int stepBits = BigInteger.valueOf(step.constant()).abs().bitLength();
    return step.constant() / own % 2 != 0
        || (trips() > 0 && BigInteger.valueOf(trips()).bitLength() + stepBits <= bits)
        || (walksObject && stepBits < bits - 1 && isOnlyExit());
  }

  /** With another way out, the bound may lie far beyond the object. A call might never return. */
  private boolean isOnlyExit() {
    Loop loop = inductions.loop();
    return loop.isInnermost()
        && loop.ownBlocks().stream()
            .allMatch(
                block ->
                    (block.equals(inductions.latch())
                            || block.successors().stream().allMatch(loop::contains))
                        && block.instructions().stream().allMatch(ExitTest::returns));
  }

  private static boolean returns(Instruction instruction) {
    return !instruction.isCall() || instruction.hasAttribute("willreturn");
  }

  /** Tests the next value of a counter that is the present one, or that {@link #canUse} allows. */
  void use(Inductions.Counter other) {
    boolean isEquality = test.predicate() == Predicate.EQ || test.predicate() == Predicate.NE;
    if (isEquality && test.operands().contains(inductions.nextOf(other))) {
      return;
    }
    long ratio = other.step().constant() / counter.step().constant();
    Sum end = other.equals(counter) ? last : other.start().plus(distance().times(ratio));
    compare(other, end.plus(other.step()));
  }

  /** Replaces an integer counter by one that ends at zero, which needs no register to compare. */
  void countToZero() {
    long sign = Long.signum(counter.step().constant());
    Sum whole = distance().plus(counter.step());
    compare(
        inductions.add(counter.phi().type(), whole.times(sign), counter.step().times(-sign)),
        Sum.of(last.type(), 0));
  }

  private void compare(Inductions.Counter other, Sum end) {
    Instruction next = inductions.nextOf(other);
    // The last increment was allowed to overflow only while its result was unused.
    next.setFlags(Set.of());
    test.setOperand(0, next);
    test.setOperand(1, end.build(inductions.before()));
    test.setPredicate(goesOnIfTrue(inductions) ? Predicate.NE : Predicate.EQ);
    test.setFlags(Set.of());
    test.moveBefore(inductions.latch().terminator());
  }
}
