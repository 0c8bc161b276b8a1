package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.jtblgen.sim.ElementType;
import dev.jtblgen.sim.Values;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An {@code arg_in} or {@code arg_out} line of piglit, such as {@code 0 buffer float2[1] 1.0 2.0
 * tolerance 2 ulp}.
 */
@SuppressWarnings("ArrayRecordComponent") // Arguments are never compared.
record PiglitArgument(
    int index,
    boolean isBuffer,
    boolean isNull,
    ScalarKind kind,
    int lanes,
    long[] bits,
    double tolerance,
    boolean isInUlps) {
  private static final Pattern LINE =
      Pattern.compile(
          "(\\d+)\\s+(buffer\\s+)?(u?(?:char|short|int|long)|half|float|double)(\\d+)?"
              + "(?:\\[(\\d+)])?\\s+(.*?)(?:\\s*tolerance\\s+(\\S+)\\s*(ulp)?)?");

  static PiglitArgument parse(String line) {
    Matcher parts = LINE.matcher(line.toLowerCase(Locale.ROOT));
    assumeTrue(parts.matches(), "an argument is an image or a sampler");
    ScalarKind kind = ScalarKind.valueOf(parts.group(3).toUpperCase(Locale.ROOT));
    int lanes = parts.group(4) == null ? 1 : Integer.parseInt(parts.group(4));
    int length = parts.group(5) == null ? 1 : Integer.parseInt(parts.group(5));
    String[] words =
        parts
            .group(6)
            .replaceAll("^(null|random).*", "0")
            .replaceFirst("repeat\\s+", "")
            .split("\\s+", -1);
    long[] bits = new long[length * lanes];
    Arrays.setAll(bits, at -> number(kind, words[at % words.length]));
    return new PiglitArgument(
        Integer.parseInt(parts.group(1)),
        parts.group(2) != null,
        parts.group(6).equals("null"),
        kind,
        lanes,
        bits,
        parts.group(7) == null ? 0 : Double.parseDouble(parts.group(7)),
        parts.group(8) != null);
  }

  private static long number(ScalarKind kind, String word) {
    boolean isHex = word.contains("0x");
    if (!kind.isFloating()) {
      return kind.wrap(new BigInteger(word.replace("0x", ""), isHex ? 16 : 10).longValue());
    }
    if (word.equals("-nan")) {
      return kind.bits(Double.NaN) | 1L << (kind.width - 1);
    }
    String java = word.replaceFirst("inf(inity)?", "Infinity").replace("nan", "NaN");
    return kind.bits(Double.parseDouble(isHex && !word.contains("p") ? java + "p0" : java));
  }

  /** A vector of three lanes takes the room of four. */
  private int place(int element) {
    return lanes == 3 ? element / 3 * 4 + element % 3 : element;
  }

  private ElementType type() {
    return ElementType.valueOf((kind.isFloating() && kind.width > 16 ? "F" : "U") + kind.width);
  }

  Values asValue() {
    return Values.of(type(), bits);
  }

  /** Some kernels read a little past their buffers. An output starts as a pattern, and not as 0. */
  Values asBuffer(boolean isInput) {
    long[] memory = new long[place(bits.length) + 128];
    for (int at = 0; at < bits.length; at++) {
      memory[place(at)] = isInput ? bits[at] : kind.wrap(0xA5A5A5A5A5A5A5A5L);
    }
    return Values.of(type(), memory);
  }

  void assertIsIn(Values buffer, String test) {
    long[] memory = buffer.toLongArray();
    for (int at = 0; at < bits.length; at++) {
      long actual = kind.wrap(memory[place(at)]);
      assertWithMessage("%s: the bits of element %s are %s, not %s", test, at, actual, bits[at])
          .that(isClose(actual, bits[at]))
          .isTrue();
    }
  }

  private boolean isClose(long actualBits, long wantedBits) {
    if (!kind.isFloating()) {
      BigInteger distance = kind.integer(actualBits).subtract(kind.integer(wantedBits));
      return distance.abs().doubleValue() <= tolerance;
    }
    double actual = kind.value(actualBits);
    double wanted = kind.value(wantedBits);
    if (!Double.isFinite(wanted)) {
      return Double.compare(actual, wanted) == 0;
    }
    long magnitude = kind.bits(Math.abs(wanted));
    double ulp =
        Double.isFinite(kind.value(magnitude + 1))
            ? kind.value(magnitude + 1) - Math.abs(wanted)
            : Math.abs(wanted) - kind.value(magnitude - 1);
    return Math.abs(actual - wanted) <= (isInUlps ? tolerance * ulp : tolerance);
  }
}
