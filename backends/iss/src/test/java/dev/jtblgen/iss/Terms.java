package dev.jtblgen.iss;

import static dev.jtblgen.mc.select.Operation.BITCAST;
import static dev.jtblgen.mc.select.Operation.TRUNCATE;
import static dev.jtblgen.mc.select.Operation.ZERO_EXTEND;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.behaviour.Term;
import dev.jtblgen.mc.select.BitValue;
import dev.jtblgen.mc.select.Operation;
import java.util.List;
import java.util.Random;

/** Shorthand for terms. */
final class Terms {
  private static final double[] FLOATS = {
    0,
    0.5,
    1,
    1.5,
    2.5,
    127,
    128,
    255.5,
    0x1p31,
    0x1p32,
    0x1p63,
    0x1p64,
    0x1p-149,
    0x1p-126,
    Double.MIN_VALUE,
    Float.MAX_VALUE,
    Double.MAX_VALUE,
    Double.POSITIVE_INFINITY,
    Double.NaN
  };

  private Terms() {}

  static Term apply(Operation operation, ValueType type, Term... operands) {
    return new Term.Apply(operation, type, List.of(operands));
  }

  static Term constant(ValueType type, long value) {
    return new Term.Constant(BitValue.of(type, value));
  }

  /** The low bits of a term, or its bits with zeros above, as any type. */
  static Term resize(Term term, ValueType type) {
    ValueType from = ValueType.integer(term.type().bits());
    ValueType to = ValueType.integer(type.bits());
    Term bits = from.equals(term.type()) ? term : apply(BITCAST, from, term);
    if (!from.equals(to)) {
      bits = apply(to.bits() < from.bits() ? TRUNCATE : ZERO_EXTEND, to, bits);
    }
    return to.equals(type) ? bits : apply(BITCAST, type, bits);
  }

  /** Bits that are often at an edge of the type. */
  static long value(Random random, ValueType type) {
    if (type.isOneOf(ValueType.F32, ValueType.F64) && random.nextInt(4) > 0) {
      double number =
          random.nextBoolean() ? FLOATS[random.nextInt(FLOATS.length)] : 300 * random.nextDouble();
      number = random.nextBoolean() ? number : -number;
      return type.bits() == 32
          ? Float.floatToRawIntBits((float) number)
          : Double.doubleToRawLongBits(number);
    }
    long near = random.nextInt(3) - 1L;
    return switch (random.nextInt(6)) {
      case 0 -> near;
      case 1 -> near + (1L << (type.bits() - 1));
      case 2 -> near + (1L << random.nextInt(type.bits()));
      case 3 -> random.nextInt(type.bits() + 2);
      default -> random.nextLong();
    };
  }
}
