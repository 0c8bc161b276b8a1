package dev.jtblgen.ir.analysis;

import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;

/**
 * What a function's {@code denormal-fp-math} attributes do to subnormal numbers.
 *
 * @param output what may become of a subnormal result
 * @param input what a subnormal operand must count as
 */
public record DenormalMode(Treatment output, Treatment input) {
  /** What is done to a subnormal number. The dynamic mode is the hardware's own, which keeps it. */
  public enum Treatment {
    KEEP,
    PRESERVE_SIGN,
    POSITIVE_ZERO
  }

  private static final String GENERAL = "denormal-fp-math";
  private static final String FLOATS = "denormal-fp-math-f32";
  private static final DenormalMode IEEE = new DenormalMode(Treatment.KEEP, Treatment.KEEP);

  /** The mode of the type {@code float}. */
  public static DenormalMode ofFloats(IrFunction function) {
    return of(function, function.hasAttribute(FLOATS) ? FLOATS : GENERAL);
  }

  /** The mode of the other floating-point types. */
  public static DenormalMode ofOtherTypes(IrFunction function) {
    return of(function, GENERAL);
  }

  /** Whether both inputs and results flush to a zero of their sign, as they do on old GPUs. */
  public boolean preservesSign() {
    return output == Treatment.PRESERVE_SIGN && input == Treatment.PRESERVE_SIGN;
  }

  private static DenormalMode of(IrFunction function, String attribute) {
    String text = function.attributes().function().value(attribute);
    if (text == null) {
      return IEEE;
    }
    int comma = text.indexOf(',');
    return new DenormalMode(
        treatment(comma < 0 ? text : text.substring(0, comma), attribute, function),
        treatment(text.substring(comma + 1), attribute, function));
  }

  private static Treatment treatment(String word, String attribute, IrFunction function) {
    return switch (word) {
      case "", "ieee", "dynamic" -> Treatment.KEEP;
      case "preserve-sign" -> Treatment.PRESERVE_SIGN;
      case "positive-zero" -> Treatment.POSITIVE_ZERO;
      default ->
          throw new IrException(
              function.position(),
              "\"%s\" takes ieee, preserve-sign, positive-zero or dynamic, not '%s'"
                  .formatted(attribute, word));
    };
  }
}
