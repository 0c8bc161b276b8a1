package dev.jtblgen.emit;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.jtblgen.emit.internal.generator.GeneratedClasses;
import dev.jtblgen.lang.LoadResult;
import dev.jtblgen.lang.TableGen;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * Applies each paragraph of {@code SmallMistakes.txt} to {@code Small.td}. After its title, {@code
 * -} and {@code +} lines are edits, in which a {@code ^} marks where a diagnostic must point, and
 * {@code =} lines are in those diagnostics, in order. With none, the generated Java must compile.
 */
final class SmallTargetTest {
  @Test
  void theTargetIsSound() {
    check(List.of());
  }

  @TestFactory
  Stream<DynamicTest> eachMistakeIsReportedWhereItIsMade() {
    return Arrays.stream(Descriptions.resource("SmallMistakes.txt").split("\n\n"))
        .map(paragraph -> paragraph.lines().toList())
        .map(lines -> dynamicTest(lines.get(0), () -> check(lines)));
  }

  private static void check(List<String> paragraph) {
    String text = Descriptions.resource("Small.td");
    List<String> before = linesOf(paragraph, "- ");
    for (int edit = 0; edit < before.size(); edit++) {
      assertThat(text).contains(before.get(edit));
      text = text.replace(before.get(edit), linesOf(paragraph, "+ ").get(edit));
    }
    LoadResult loaded = TableGen.loader().loadString("Small.td", text.replace("^", ""));
    List<Diagnostic> found = new ArrayList<>(loaded.diagnostics());
    List<String> expected = linesOf(paragraph, "= ");
    if (!loaded.hasErrors()) {
      GeneratedClasses java = Descriptions.generate(loaded);
      found.addAll(java.diagnostics());
      if (found.isEmpty()) {
        Compiled.run(java.classes(), "assertThat(ToyOpcode.values().length).isAtLeast(4);");
      }
    }
    assertWithMessage("%s gave %s", paragraph, found)
        .that(found.stream().map(each -> each.span().orElseThrow().toString()).toList())
        .isEqualTo(marksIn(text));
    assertThat(found).hasSize(expected.size());
    for (int index = 0; index < expected.size(); index++) {
      assertThat(found.get(index).toString().lines().findFirst().orElseThrow())
          .contains(expected.get(index));
    }
  }

  private static List<String> linesOf(List<String> paragraph, String sign) {
    return paragraph.stream()
        .filter(line -> line.startsWith(sign))
        .map(line -> line.substring(sign.length()))
        .toList();
  }

  private static List<String> marksIn(String text) {
    List<String> lines = text.lines().toList();
    return IntStream.range(0, lines.size())
        .filter(line -> lines.get(line).contains("^"))
        .mapToObj(line -> "Small.td:" + (line + 1) + ":" + (lines.get(line).indexOf('^') + 1))
        .toList();
  }
}
