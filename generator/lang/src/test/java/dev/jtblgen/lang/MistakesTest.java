package dev.jtblgen.lang;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.lang.diagnostic.DiagnosticRenderer;
import dev.jtblgen.lang.source.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * In the files under mistakes/, a comment {@code //! tag: text} demands a diagnostic on its line
 * whose message holds the text. There may be no others, and every file makes many mistakes at once.
 */
final class MistakesTest {
  private static final Pattern DEMAND = Pattern.compile("//! ([a-z-]+): (.*?)(?= //!|$)");

  @TestFactory
  Stream<DynamicTest> eachMistakeGivesOneMessage() throws IOException {
    return Loads.files("mistakes").stream()
        .map(file -> DynamicTest.dynamicTest(file.getFileName().toString(), () -> check(file)));
  }

  private static void check(Path file) throws IOException {
    List<String> found = new ArrayList<>(Loads.summary(TableGen.loader().load(file)));
    List<String> lines = Files.readAllLines(file);
    for (int i = 0; i < lines.size(); i++) {
      for (Matcher demand = DEMAND.matcher(lines.get(i)); demand.find(); ) {
        String pattern =
            (i + 1) + ":\\d+ " + demand.group(1) + " .*" + Pattern.quote(demand.group(2)) + ".*";
        Optional<String> match =
            found.stream().filter(summary -> summary.matches(pattern)).findFirst();
        if (match.isPresent()) {
          found.remove(match.get());
        } else {
          found.add("missing on line " + (i + 1) + ": " + demand.group());
        }
      }
    }
    assertThat(found).isEmpty();
  }

  @Test
  void showsTheSourceAndTheWayThere() {
    TableGen loader =
        TableGen.loader()
            .withResolver(
                name ->
                    Optional.of(
                        SourceFile.of(
                            name,
                            """
            class Format<int op> {
              bits<3> Opcode = op;
            }
            class Alu<int op> : Format<op>;
            multiclass Forms<int op> {
            \tdef _r : Alu<op>;
            }
            """)));
    LoadResult result = loader.loadString("main.td", "include \"forms.td\"\ndefm ADD : Forms<9>;");

    assertThat(DiagnosticRenderer.PLAIN.render(result.diagnostics()))
        .isEqualTo(
            """
            forms.td:6:6: error: 9 does not fit in 3 bits [does-not-fit]
            \tdef _r : Alu<op>;
            \t    ^~
            forms.td:2:20: note: here, in the field 'Opcode' of 'ADD_r'
              bits<3> Opcode = op;
                               ^~
            forms.td:4:21: note: inherited from class 'Format' here
            class Alu<int op> : Format<op>;
                                ^~~~~~~~~~
            forms.td:6:11: note: inherited from class 'Alu' here
            \tdef _r : Alu<op>;
            \t         ^~~~~~~
            main.td:2:12: note: instantiated from multiclass 'Forms' here
            defm ADD : Forms<9>;
                       ^~~~~~~~
            main.td:1:9: note: included from here
            """);
  }

  @Test
  void aMissingIncludeIsTheOnlyError() {
    assertThat(
            Loads.summary(
                Loads.load("include \"gone.td\"\ndef A : Gone { let x = y; }\ndefm B : Also;")))
        .containsExactly("1:9 missing-include cannot find the included file 'gone.td'");
  }

  @Test
  void aDescriptionThatOftenReplacesListsGetsOneWarning() {
    String inner = "let l = [2] in def : A;\n";
    assertThat(
            Loads.load("class A { list<int> l; } let l = [1] in {" + inner.repeat(3) + "}")
                .diagnostics())
        .hasSize(3);
    assertThat(
            Loads.load("class A { list<int> l; } let l = [1] in {" + inner.repeat(9) + "}")
                .diagnostics())
        .hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void countsLinesAndCharactersInAnyStyle(String lineEnd) {
    assertThat(
            Loads.summary(
                Loads.load("\uFEFFdef A;" + lineEnd + "\f" + lineEnd + "/* é */\tdef B : Nope;")))
        .containsExactly("3:17 unknown-class unknown class 'Nope'");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16", "UTF-16LE", "UTF-16BE", "x-UTF-16LE-BOM", "UTF-32"})
  void namesWideEncodings(String charset) throws IOException {
    assertThat(
            Loads.summary(
                TableGen.loader().load(SourceFile.of("test.td", "def A;".getBytes(charset)))))
        .containsExactly("1:1 encoding this file is in UTF-16 or UTF-32; save it as UTF-8");
  }
}
