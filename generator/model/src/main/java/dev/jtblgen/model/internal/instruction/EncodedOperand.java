package dev.jtblgen.model.internal.instruction;

import dev.jtblgen.model.internal.formula.Formula;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;

/**
 * The formulas that convert between an operand's value and its field.
 *
 * @param typeWidth a value is sign-extended from so many bits
 * @param encoding absent if the lowest field that gives a value stands for it
 * @param originAlignment what the origin of a label is rounded down to; otherwise 1
 */
public record EncodedOperand(
    String name,
    int width,
    int typeWidth,
    Formula value,
    Optional<Formula> encoding,
    Optional<Formula> condition,
    int originAlignment,
    Optional<RegisterList> list) {

  /** The widest field whose every value is tried. */
  static final int WIDEST_LISTED = 16;

  /** The registers that a mask names, and how assembly writes them. */
  public record RegisterList(
      String registerClass,
      boolean isWritten,
      String open,
      String separator,
      String rangeMark,
      String close,
      boolean printsRanges) {}

  long valueOf(long field) {
    return value.evaluate(field, 0) << -typeWidth >> -typeWidth;
  }

  boolean isValid(long field) {
    return condition.isEmpty() || condition.get().evaluate(field, valueOf(field)) != 0;
  }

  long allBits() {
    return -1L >>> -width;
  }

  /** What the formula {@code Encoding} makes of a value. */
  long statedField(long number) {
    return encoding.orElseThrow().evaluate(0, number) & allBits();
  }

  boolean takes(long number) {
    if (encoding.isPresent()) {
      long field = statedField(number);
      return isValid(field) && valueOf(field) == number;
    }
    return validFields().orElseThrow().stream().anyMatch(field -> valueOf(field) == number);
  }

  /** The fields that can be decoded, unless the field is too wide to list them. */
  public Optional<List<Long>> validFields() {
    return width > WIDEST_LISTED
        ? Optional.empty()
        : Optional.of(LongStream.rangeClosed(0, allBits()).filter(this::isValid).boxed().toList());
  }

  /** The bits that are set in some valid field. */
  public long usedBits() {
    return validFields()
        .map(all -> all.stream().reduce(0L, (some, more) -> some | more))
        .orElse(allBits());
  }
}
