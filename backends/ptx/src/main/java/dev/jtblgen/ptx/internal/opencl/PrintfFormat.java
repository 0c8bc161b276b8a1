package dev.jtblgen.ptx.internal.opencl;

import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes apart a format string of OpenCL's {@code printf}. */
final class PrintfFormat {
  /** A stretch of a format. */
  sealed interface Piece {}

  /** Text that takes no argument. A percent sign in it is still doubled. */
  record Text(String text) implements Piece {}

  /**
   * A conversion specification.
   *
   * @param spelling all of it, as written
   * @param layout the flags, the width and the precision
   * @param lanes the length of the vector, or 1 for a scalar
   * @param length the length modifier, which may be empty
   */
  record Conversion(String spelling, String layout, int lanes, String length, char letter)
      implements Piece {
    /** The number of arguments that give a width or a precision. */
    int stars() {
      return (int) layout.chars().filter(it -> it == '*').count();
    }
  }

  private static final Pattern CONVERSION =
      Pattern.compile(
          "%([-+ #0]*+(?:\\*|\\d*+)(?:\\.(?:\\*|\\d*+))?)(?:v(2|3|4|8|16))?(hh|hl|h|ll|l|z|t|j)?"
              + "([diouxXfFeEgGaAcsp])");

  private PrintfFormat() {}

  /**
   * The pieces of a format, in order.
   *
   * @throws IrException at {@code place}, if a percent sign starts no conversion
   */
  static List<Piece> parse(String format, Position place) {
    List<Piece> pieces = new ArrayList<>();
    Matcher matcher = CONVERSION.matcher(format);
    int start = 0;
    for (int at = format.indexOf('%'); at >= 0; at = format.indexOf('%', at)) {
      if (format.startsWith("%%", at)) {
        at += 2;
        continue;
      }
      if (!matcher.region(at, format.length()).lookingAt()) {
        throw new IrException(
            place, "the '%' at offset " + at + " of printf's format starts no valid conversion");
      }
      pieces.add(new Text(format.substring(start, at)));
      pieces.add(
          new Conversion(
              matcher.group(),
              matcher.group(1),
              matcher.group(2) == null ? 1 : Integer.parseInt(matcher.group(2)),
              Objects.requireNonNullElse(matcher.group(3), ""),
              matcher.group(4).charAt(0)));
      start = matcher.end();
      at = start;
    }
    pieces.add(new Text(format.substring(start)));
    return pieces;
  }
}
