package dev.jtblgen.mc.select;

import static java.math.BigInteger.ONE;

import dev.jtblgen.mc.ValueType;
import java.math.BigInteger;
import java.util.Random;

/** Seeded values, of which many lie where mistakes are made. */
final class Samples {
  private final Random random;

  Samples(long seed) {
    this.random = new Random(seed);
  }

  BitValue next(ValueType type) {
    return new BitValue(type, type.isFloat() ? floatBits(type) : integerBits(type.bits()));
  }

  private BigInteger integerBits(int width) {
    BigInteger near = BigInteger.valueOf(random.nextInt(3) - 1L);
    return switch (random.nextInt(6)) {
      case 0 -> near;
      case 1 -> ONE.shiftLeft(width - 1).add(near);
      case 2 -> ONE.shiftLeft(random.nextInt(width)).add(near);
      case 3 -> BigInteger.valueOf(random.nextInt(width + 1));
      default -> new BigInteger(width, random);
    };
  }

  /** Exponents near that of one make sums cancel and round, and few digits make ties. */
  private BigInteger floatBits(ValueType type) {
    int fractionBits = new FloatEncoding(type).precision() - 1;
    boolean storesLeadingOne = type.bits() == 80;
    int stored = fractionBits + (storesLeadingOne ? 1 : 0);
    int last = (1 << (type.bits() - 1 - stored)) - 1;
    int field =
        switch (random.nextInt(10)) {
          case 0 -> 0;
          case 1 -> last - random.nextInt(2);
          case 2 -> random.nextInt(3);
          case 3 -> random.nextInt(last);
          case 4, 5 -> Math.min(last - 1, last / 2 + random.nextInt(fractionBits + 12));
          default -> last / 2 + random.nextInt(7) - 3;
        };
    BigInteger fraction =
        switch (random.nextInt(5)) {
          case 0 -> BigInteger.ZERO;
          case 1 -> new BigInteger(3, random).shiftLeft(fractionBits - 3);
          default ->
              new BitValue(ValueType.integer(fractionBits), integerBits(fractionBits)).bits();
        };
    BigInteger bits = BigInteger.valueOf(field).shiftLeft(stored).or(fraction);
    bits = storesLeadingOne && field != 0 ? bits.setBit(fractionBits) : bits;
    return random.nextBoolean() ? bits.setBit(type.bits() - 1) : bits;
  }
}
