package dev.jtblgen.model.internal.behaviour;

import dev.jtblgen.lang.Definition;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The type of a value. An integer may have any width, even one for which no {@code ValueType}
 * exists.
 */
record Type(String name, int bits, boolean isFloat, int lanes) {
  /** The type of a step. */
  static final Type NONE = new Type("no value", 0, false, 0);

  static final Type BIT = integer(1);

  /** How the runtime holds the number of an operand. */
  static final Type NUMBER = integer(Long.SIZE);

  private static final Pattern NAME = Pattern.compile("(?:v([1-9]\\d{0,5}))?(?:i|f|bf)\\d+");

  static Type integer(int bits) {
    return new Type("i" + bits, bits, false, 1);
  }

  /** Empty for a record such as {@code OtherVT} or {@code iPTR}, which has no bits of its own. */
  static Optional<Type> of(Definition type) {
    int bits = (int) type.getInt("Size");
    Matcher name = NAME.matcher(type.name());
    if (bits <= 0 || !name.matches()) {
      return Optional.empty();
    }
    int lanes = name.group(1) == null ? 1 : Integer.parseInt(name.group(1));
    return Optional.of(new Type(type.name(), bits, type.getBit("isFP"), lanes));
  }

  boolean isScalarInteger() {
    return !isFloat && lanes == 1;
  }

  Type element() {
    return new Type(name.replaceFirst("^v\\d+", ""), bits / lanes, isFloat, 1);
  }

  /** Whether a lane holds {@code number}, written signed or unsigned. */
  boolean holds(long number) {
    int width = bits / lanes;
    return width >= Long.SIZE || number >> width == 0 || number >> (width - 1) == -1;
  }

  @Override
  public String toString() {
    return name;
  }
}
