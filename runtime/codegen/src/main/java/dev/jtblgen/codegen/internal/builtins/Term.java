package dev.jtblgen.codegen.internal.builtins;

import dev.jtblgen.codegen.internal.transform.Accuracy;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Predicate;
import dev.jtblgen.ir.Value;

/**
 * A scalar whose methods emit instructions, chosen by its type as in C. None has a fast-math flag,
 * so every rounding happens as written.
 */
record Term(Code code, Numeric type, Value value) {
  /** A constant of this term's type. */
  Term like(Number number) {
    return code.constant(type, number);
  }

  Term plus(Term other) {
    return binary(type.isFloating() ? Opcode.FADD : Opcode.ADD, other);
  }

  Term plus(Number other) {
    return plus(like(other));
  }

  Term minus(Term other) {
    return binary(type.isFloating() ? Opcode.FSUB : Opcode.SUB, other);
  }

  Term minus(Number other) {
    return minus(like(other));
  }

  /** {@code other - this}. */
  Term from(Number other) {
    return like(other).minus(this);
  }

  Term times(Term other) {
    return binary(type.isFloating() ? Opcode.FMUL : Opcode.MUL, other);
  }

  Term times(Number other) {
    return times(like(other));
  }

  Term over(Term other) {
    return binary(
        type.isFloating() ? Opcode.FDIV : type.isSigned() ? Opcode.SDIV : Opcode.UDIV, other);
  }

  /** Lets the hardware's estimate serve for this quotient or square root. */
  Term estimated() {
    if (value instanceof Instruction operation) {
      Accuracy.allowEstimate(operation);
    }
    return this;
  }

  Term reciprocal() {
    return like(1).over(this);
  }

  Term negate() {
    return type.isFloating() ? new Term(code, type, code.builder().fneg(value)) : from(0);
  }

  Term negateIf(Term condition) {
    return condition.choose(negate(), this);
  }

  Term and(Term other) {
    return binary(Opcode.AND, other);
  }

  Term and(long mask) {
    return and(like(mask));
  }

  Term or(Term other) {
    return binary(Opcode.OR, other);
  }

  Term or(long mask) {
    return or(like(mask));
  }

  Term xor(Term other) {
    return binary(Opcode.XOR, other);
  }

  Term not() {
    return xor(like(-1));
  }

  Term shiftLeft(Term count) {
    return binary(Opcode.SHL, count.to(type));
  }

  Term shiftLeft(int count) {
    return shiftLeft(like(count));
  }

  Term shiftRight(Term count) {
    return binary(type.isSigned() ? Opcode.ASHR : Opcode.LSHR, count.to(type));
  }

  Term shiftRight(int count) {
    return shiftRight(like(count));
  }

  Term isLess(Term other) {
    return compare(Predicate.FCMP_OLT, type.isSigned() ? Predicate.SLT : Predicate.ULT, other);
  }

  Term isLess(Number other) {
    return isLess(like(other));
  }

  Term isGreater(Term other) {
    return compare(Predicate.FCMP_OGT, type.isSigned() ? Predicate.SGT : Predicate.UGT, other);
  }

  Term isGreater(Number other) {
    return isGreater(like(other));
  }

  Term is(Term other) {
    return compare(Predicate.FCMP_OEQ, Predicate.EQ, other);
  }

  Term is(Number other) {
    return is(like(other));
  }

  Term hasAnyOf(long mask) {
    return and(mask).compare(Predicate.NE, like(0));
  }

  Term compare(Predicate predicate, Term other) {
    return new Term(code, Numeric.BOOLEAN, code.builder().compare(predicate, value, other.value));
  }

  private Term compare(Predicate floating, Predicate integer, Term other) {
    return compare(type.isFloating() ? floating : integer, other);
  }

  Term isNaN() {
    return compare(Predicate.FCMP_UNO, this);
  }

  Term isInfinite() {
    return magnitudeBits().is(type.infinityBits());
  }

  /** Whether a floating-point number has no fraction. An infinity has none. */
  Term isWhole() {
    return apply("trunc").is(this);
  }

  Term isFinite() {
    return magnitudeBits().isLess(type.infinityBits());
  }

  /** Whether the top bit is set, whatever the type. */
  Term hasSignBit() {
    return as(type.signed()).isLess(0);
  }

  /** {@code this ? ifTrue : ifFalse}. */
  Term choose(Term ifTrue, Term ifFalse) {
    return new Term(code, ifTrue.type, code.builder().select(value, ifTrue.value, ifFalse.value));
  }

  /** This term, unless a condition calls for another. */
  Term unless(Term condition, Term replacement) {
    return condition.choose(replacement, this);
  }

  Term unless(Term condition, Number replacement) {
    return unless(condition, like(replacement));
  }

  /** The lesser; of a NaN and a number, the number. */
  Term min(Term other) {
    return code.intrinsic(
        type.isFloating() ? "minnum" : type.isSigned() ? "smin" : "umin", this, other);
  }

  Term min(Number other) {
    return min(like(other));
  }

  Term max(Term other) {
    return code.intrinsic(
        type.isFloating() ? "maxnum" : type.isSigned() ? "smax" : "umax", this, other);
  }

  Term max(Number other) {
    return max(like(other));
  }

  /** The nearest value from {@code -limit} to {@code limit}. */
  Term within(double limit) {
    return max(-limit).min(limit);
  }

  /** For an integer, the result is unsigned. */
  Term abs() {
    if (type.isFloating()) {
      return apply("fabs");
    }
    return type.isSigned() ? applyAtEveryValue("abs").as(type.unsigned()) : this;
  }

  Term withSignOf(Term other) {
    return code.intrinsic("copysign", this, other);
  }

  Term leadingZeros() {
    return applyAtEveryValue("ctlz");
  }

  /** An intrinsic of one operand. */
  Term apply(String intrinsic) {
    return code.intrinsic(intrinsic, this);
  }

  /**
   * Calls {@code abs}, {@code ctlz} or {@code cttz} with the flag that allows poison turned off.
   */
  Term applyAtEveryValue(String intrinsic) {
    return code.intrinsic(intrinsic, this, code.constant(Numeric.BOOLEAN, 0));
  }

  /** The value converted as in C. */
  Term to(Numeric target) {
    IrBuilder builder = code.builder();
    if (target.type().equals(type.type())) {
      return new Term(code, target, value);
    }
    if (!type.isFloating() && !target.isFloating()) {
      return new Term(code, target, builder.resize(value, target.type(), type.isSigned()));
    }
    Opcode opcode;
    if (!type.isFloating()) {
      opcode = type.isSigned() ? Opcode.SITOFP : Opcode.UITOFP;
    } else if (!target.isFloating()) {
      opcode = target.isSigned() ? Opcode.FPTOSI : Opcode.FPTOUI;
    } else {
      opcode = target.bits() > type.bits() ? Opcode.FPEXT : Opcode.FPTRUNC;
    }
    return new Term(code, target, builder.cast(opcode, value, target.type()));
  }

  /** The same bits, as another type of this width. */
  Term as(Numeric target) {
    return target.type().equals(type.type())
        ? to(target)
        : new Term(code, target, code.builder().cast(Opcode.BITCAST, value, target.type()));
  }

  Term bits() {
    return as(type.unsigned());
  }

  Term magnitudeBits() {
    return bits().and(type.signBit() - 1);
  }

  private Term binary(Opcode opcode, Term other) {
    return new Term(code, type, code.builder().binary(opcode, value, other.value));
  }
}
