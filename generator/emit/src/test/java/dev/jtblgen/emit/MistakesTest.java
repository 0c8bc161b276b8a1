package dev.jtblgen.emit;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.jtblgen.emit.internal.generator.Emitter;
import dev.jtblgen.emit.internal.generator.GeneratedClasses;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * Each paragraph of {@code Mistakes.td} is added to a sound description. It must draw exactly the
 * diagnostics that its comments name, on the lines of those comments.
 */
final class MistakesTest {
  private static final Pattern EXPECTATION =
      Pattern.compile("// (error|warning) \\[([\\w-]+)\\] (.*)");

  @TestFactory
  Stream<DynamicTest> eachIsReportedWhereItIsMade() {
    return Arrays.stream(Descriptions.resource("Mistakes.td").split("\n\n"))
        .map(
            text ->
                dynamicTest(text.lines().findFirst().orElseThrow(), () -> check("Base.td", text)));
  }

  @TestFactory
  Stream<DynamicTest> soIsEachInAnEncoding() {
    return Arrays.stream(Descriptions.resource("EncodingMistakes.td").split("\n\n"))
        .map(
            text ->
                dynamicTest(
                    text.lines().findFirst().orElseThrow(), () -> check("Encoded.td", text)));
  }

  @TestFactory
  Stream<DynamicTest> soIsEachInTheNumbersOfObjects() {
    return Arrays.stream(Descriptions.resource("ObjectMistakes.td").split("\n\n"))
        .map(
            text ->
                dynamicTest(
                    text.lines().findFirst().orElseThrow(), () -> check("Encoded.td", text)));
  }

  @Test
  void unsetBitsAreShownInADiagram() {
    String text =
        "include \"Encoded.td\"\ndef A : Bare<(outs), (ins), \"a\"> { let Inst{15-4} = 5; }";
    assertThat(Descriptions.generate(text).diagnostics().get(0).toString())
        .contains(
            "  | 15-4         | 3-0  |\n  | 000000000101 | ???? |\n                   ^^^^\n");
  }

  private static void check(String base, String paragraph) {
    String text = "include \"" + base + "\"\n" + paragraph;
    GeneratedClasses java = Descriptions.generate(text);
    List<String> found =
        new ArrayList<>(java.diagnostics().stream().map(Diagnostic::toString).toList());
    List<String> lines = text.lines().toList();
    for (int line = 1; line <= lines.size(); line++) {
      Matcher expected = EXPECTATION.matcher(lines.get(line - 1));
      if (expected.find()) {
        Pattern first =
            Pattern.compile(
                "Toy.td:%s:\\d+: %s: .*%s.* \\[%s\\]\n"
                    .formatted(
                        line,
                        expected.group(1),
                        Pattern.quote(expected.group(3)),
                        expected.group(2)));
        assertWithMessage("%s\nis among %s", lines.get(line - 1), found)
            .that(found.removeIf(each -> first.matcher(each).lookingAt()))
            .isTrue();
      }
    }
    assertThat(found).isEmpty();
    assertThat(java.classes().isEmpty()).isEqualTo(paragraph.contains("// error"));
  }

  @Test
  void aDescriptionNeedsATarget() {
    assertThat(Descriptions.generate("def A;").diagnostics().toString())
        .contains("Toy.td:1:1: error: the description has no Target");
  }

  @Test
  void aFaultInAPatternDoesNotStopAnotherEmitter() {
    String text = "include \"Base.td\"\ndef FADD : Binary<\"fadd\", fadd>;";
    assertThat(Descriptions.generate(text).hasErrors()).isTrue();
    assertThat(Descriptions.generate(text, Emitter.SUBTARGET).classes().keySet())
        .containsExactly("ToyFeature", "ToySubtarget");
  }

  @Test
  void aVeryDeepPatternIsRefusedWithItsPlace() {
    String tree = "(ctpop ".repeat(3_000) + "GPR:$a" + ")".repeat(3_000);
    GeneratedClasses java =
        Descriptions.generate(
            "include \"Base.td\"\ndef I : Inst<(outs GPR:$d), (ins GPR:$a), \"\", [(set GPR:$d, "
                + tree
                + ")]>;");
    assertThat(java.diagnostics().stream().map(Diagnostic::tag).toList())
        .containsExactly("pattern-size");
  }
}
