package dev.jtblgen.sim.internal.amdil;

import dev.jtblgen.sim.internal.machine.Fault;
import dev.jtblgen.sim.internal.machine.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A piece of a line: a mnemonic, an operand or a field of the metadata. */
record Token(String text, Location location) {
  private static final Pattern NUMBER = Pattern.compile("-?\\d{1,18}|0x\\p{XDigit}{1,15}");

  Fault error(String message) {
    return location.error(message);
  }

  boolean is(String wanted) {
    return text.equals(wanted);
  }

  /** The characters in a range, without the blanks around them. */
  Token part(int start, int end) {
    String part = text.substring(start, end);
    int blanks = part.length() - part.stripLeading().length();
    return new Token(part.strip(), location.plus(start + blanks));
  }

  Token from(int start) {
    return part(start, text.length());
  }

  Token group(Matcher matcher, int group) {
    return part(matcher.start(group), matcher.end(group));
  }

  List<Token> split(char separator) {
    List<Token> parts = new ArrayList<>();
    int start = 0;
    for (int end; (end = text.indexOf(separator, start)) >= 0; start = end + 1) {
      parts.add(part(start, end));
    }
    if (!text.isEmpty()) {
      parts.add(from(start));
    }
    return parts;
  }

  /** A decimal or hexadecimal number in a range; the result is its low 32 bits. */
  int number(long least, long greatest) {
    if (NUMBER.matcher(text).matches()) {
      long value =
          text.startsWith("0x") ? Long.parseLong(text.substring(2), 16) : Long.parseLong(text);
      if (value >= least && value <= greatest) {
        return (int) value;
      }
    }
    String range = least == greatest ? "" + least : "a number from " + least + " to " + greatest;
    throw error("expected " + range + ", found '" + text + "'");
  }

  int natural() {
    return number(0, Integer.MAX_VALUE);
  }

  /** A signed or unsigned 32-bit number. */
  int bits() {
    return number(Integer.MIN_VALUE, 0xFFFFFFFFL);
  }
}
