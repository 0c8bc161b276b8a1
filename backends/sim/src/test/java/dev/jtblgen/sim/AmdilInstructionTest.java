package dev.jtblgen.sim;

import static com.google.common.truth.Truth.assertWithMessage;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class AmdilInstructionTest {
  private static final Pattern LITERAL = Pattern.compile("<([^>]*)>");
  private static final String BUFFER = ";pointer:out:i32:1:1:0:uav:0:4 / ;memory:hwlocal:";

  static Stream<Arguments> results() throws IOException {
    return Programs.table("amdil-results.txt");
  }

  static Stream<Arguments> errors() throws IOException {
    return Programs.table("amdil-errors.txt");
  }

  /** Declares the literals that the code writes in angle brackets, and stores r1 at its end. */
  static String program(String device, String code) {
    List<String> declarations = new ArrayList<>(List.of("dcl_raw_uav_id(0)"));
    String body =
        LITERAL
            .matcher(code)
            .replaceAll(
                match -> {
                  String[] words = match.group(1).split(" ", -1);
                  String name = "l" + declarations.size();
                  declarations.add(
                      IntStream.range(0, 4)
                          .mapToObj(lane -> literal(words[lane % words.length]))
                          .collect(Collectors.joining(", ", "dcl_literal " + name + ", ", "")));
                  return name;
                });
    String metadata =
        BUFFER
            + (code.contains("dcl_lds_id(1) 32") ? 32 : 0)
            + (code.contains("dcl_gds") ? " / ;memory:hwregion:32" : "");
    return Programs.il(
        device,
        metadata,
        String.join(" / ", declarations)
            + " / "
            + body
            + " / uav_raw_store_id(0) mem0, cb1[0].x, r1");
  }

  /** A word with a point is a float; one that also ends in d is the high word of a double. */
  private static String literal(String word) {
    if (word.contains(".") && word.endsWith("d")) {
      long bits = Double.doubleToLongBits(Double.parseDouble(word));
      return Integer.toString((int) (bits >> 32));
    }
    return word.contains(".")
        ? Integer.toString(Float.floatToIntBits(Float.parseFloat(word)))
        : word;
  }

  @ParameterizedTest
  @MethodSource("results")
  void computes(String code, String expected) {
    long[] lanes = Programs.words(program("tahiti", code), 1, 8);
    String[] wanted = expected.split(" ", -1);
    for (int lane = 0; lane < wanted.length; lane++) {
      boolean differs = wanted[lane].startsWith("!");
      if (!wanted[lane].equals("_")) {
        int value = (int) (long) Long.decode(literal(wanted[lane].substring(differs ? 1 : 0)));
        assertWithMessage("lane %s is 0x%s", lane, Long.toHexString(lanes[lane]))
            .that((int) lanes[lane] == value)
            .isEqualTo(!differs);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("errors")
  void refuses(String device, String code, String culprit, String reason) {
    Launch launch = Programs.launch(device.startsWith("rv") ? 1 : 2, ElementType.U32, 8);
    Programs.assertFails(program(device, code), launch, culprit, reason);
  }
}
