package dev.jtblgen.mc.internal.encode;

import dev.jtblgen.mc.instruction.Relocation;
import java.util.List;

/** One function, such as {@code %hi}, in the chain from an address to the bits that are stored. */
public sealed interface Part {
  /** The function {@code -x}. */
  Part NEGATION = new Arithmetic("-", 0, true);

  long of(long whole);

  /** The assembly text that applies this function to the text {@code whole}. */
  String around(String whole);

  /** The same for several parts, the innermost first. */
  static String around(List<Part> parts, String whole) {
    String text = whole;
    for (Part part : parts) {
      text = part.around(text);
    }
    return text;
  }

  /** A {@code Relocation} of the description, such as {@code %hi}. */
  record Named(Relocation relocation) implements Part {
    @Override
    public long of(long whole) {
      return relocation.value().applyAsLong(whole);
    }

    @Override
    public String around(String whole) {
      return relocation.prefix() + whole + relocation.suffix();
    }
  }

  /**
   * An operator with a constant, as in {@code x >> 8}. A divisor is always the constant, and never
   * zero.
   */
  record Arithmetic(String operator, long constant, boolean isConstantFirst) implements Part {
    @Override
    public long of(long whole) {
      return isConstantFirst
          ? Operators.apply(operator, constant, whole)
          : Operators.apply(operator, whole, constant);
    }

    @Override
    public String around(String whole) {
      return "(%s %s %s)"
          .formatted(
              isConstantFirst ? constant : whole, operator, isConstantFirst ? whole : constant);
    }
  }
}
