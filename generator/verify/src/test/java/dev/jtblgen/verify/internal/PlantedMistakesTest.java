package dev.jtblgen.verify.internal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.jtblgen.lang.LoadResult;
import dev.jtblgen.lang.TableGen;
import dev.jtblgen.lang.diagnostic.DiagnosticRenderer;
import dev.jtblgen.lang.source.SourceFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each rule of two descriptions must get the status that the comment on its line gives. */
final class PlantedMistakesTest {
  private static final Pattern MARK = Pattern.compile("// => (\\w+)(?:: (.*))?");

  @ParameterizedTest
  @ValueSource(strings = {"PlantedMachine.td", "PlantedPatterns.td"})
  void theSolverProvesAndRefutes(String name) {
    LoadResult loaded = load(name);
    check(Descriptions.prove(loaded, false), loaded, Map.of("hidden", "wrong"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"PlantedMachine.td", "PlantedPatterns.td"})
  void valuesRefuteAllButTheHiddenMistakeAndProveNothing(String name) {
    LoadResult loaded = load(name);
    Report report = Descriptions.test(loaded);
    check(report, loaded, Map.of("hidden", "tested", "proved", "tested"));
    assertThat(report.text(true)).doesNotContain("proved");
  }

  private static LoadResult load(String name) {
    return TableGen.loader()
        .loadResource(
            PlantedMistakesTest.class.getClassLoader(), "dev/jtblgen/verify/internal/" + name);
  }

  private static void check(Report report, LoadResult loaded, Map<String, String> instead) {
    SourceFile file = loaded.records().rootFile();
    List<String> surprises = new ArrayList<>();
    for (Finding finding : report.findings()) {
      String shown =
          finding
              + finding
                  .error()
                  .map(DiagnosticRenderer.PLAIN::render)
                  .orElse("")
                  .replaceAll("// =>.*", "");
      Matcher mark = MARK.matcher(file.line(finding.check().record().span().line()).text());
      if (!mark.find()
          || !finding.status().toString().equals(instead.getOrDefault(mark.group(1), mark.group(1)))
          || (mark.group(2) != null && !shown.contains(mark.group(2)))) {
        surprises.add(shown);
      }
    }
    assertWithMessage(String.join("\n", surprises)).that(surprises.size()).isEqualTo(0);
    assertThat(report.findings())
        .hasSize((int) MARK.matcher(file.text(0, file.length())).results().count());
  }
}
