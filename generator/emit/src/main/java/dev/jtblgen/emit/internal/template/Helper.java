package dev.jtblgen.emit.internal.template;

import java.math.BigInteger;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A function that a template can call.
 *
 * @param usage how it is called, for the message about a wrong call
 */
record Helper(String usage, int least, int most, Function<Helper.Call, @Nullable Object> body) {
  /** A mistake in a template that the model finds. */
  static final class Mistake extends RuntimeException {
    private static final long serialVersionUID = 1;

    Mistake(String message) {
      super(message);
    }
  }

  /** The arguments of one call, as plain values. */
  record Call(String usage, List<@Nullable Object> arguments) {
    String text(int index) {
      Object value = arguments.get(index);
      if (value instanceof String || value instanceof Number) {
        return value.toString();
      }
      throw wrong(index, "a string");
    }

    BigInteger number(int index) {
      if (arguments.get(index) instanceof BigInteger number) {
        return number;
      }
      throw wrong(index, "a whole number");
    }

    /** A number of bits or digits; 0 if it is left out. */
    int count(int index) {
      BigInteger count = index < arguments.size() ? number(index) : BigInteger.ZERO;
      if (count.signum() < 0 || count.bitLength() > Short.SIZE) {
        throw wrong(index, "from 0 to 65535");
      }
      return count.intValue();
    }

    private Mistake wrong(int index, String wanted) {
      return new Mistake("argument " + (index + 1) + " of " + usage + " must be " + wanted);
    }
  }

  @Nullable Object call(List<@Nullable Object> arguments) {
    if (arguments.size() < least || arguments.size() > most) {
      throw new Mistake("wrong number of arguments for " + usage);
    }
    return body.apply(new Call(usage, arguments));
  }
}
