package dev.jtblgen.lang;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;

import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.testing.internal.ManualPage;
import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The formatter's style, and what it must keep. Each character of a text here is one byte. */
final class FormatTest {
  static String format(String text) {
    FormatResult result = Syntax.format(SourceFile.of("test.td", text.getBytes(ISO_8859_1)));
    assertWithMessage(text).that(result.diagnostics()).isEmpty();
    return new String(result.formatted().orElseThrow().bytes(), ISO_8859_1);
  }

  static String resource(String name) throws IOException {
    return Files.readString(
        Oracles.root().resolve("generator/lang/src/test/resources/format").resolve(name),
        ISO_8859_1);
  }

  @Test
  void tidiesAMessyFile() throws IOException {
    assertThat(format(resource("messy.in"))).isEqualTo(resource("messy.td"));
  }

  @Test
  void leavesWellKeptLayoutsAlone() throws IOException {
    assertThat(format(resource("kept.td"))).isEqualTo(resource("kept.td"));
  }

  @Test
  void leavesTheManualsExamplesAlone() {
    List<String> examples = ManualPage.read("format").blocks("tablegen");
    assertThat(examples).isNotEmpty();
    examples.forEach(example -> assertThat(format(example)).isEqualTo(example));
  }

  @Test
  void indentsTextThatHasNoIndentation() {
    assertThat(format("multiclass M {\nlet a = 1 in {\ndef A : B<1,\n2> { let b = 1;\n}\n}\n}"))
        .isEqualTo(
            """
            multiclass M {
              let a = 1 in {
                def A : B<1,
                          2> {
                  let b = 1;
                }
              }
            }
            """);
  }

  @Test
  void movesAlignedLinesAndCommentsWithTheirCode() {
    assertThat(
            format(
                """
                multiclass M {
                def A:Pat<(add a,
                               b),
                          (c)>;
                def B   : X<1,2>;// one
                def CCC : X;     // two
                }
                """))
        .isEqualTo(
            """
            multiclass M {
              def A : Pat<(add a,
                               b),
                          (c)>;
              def B   : X<1, 2>; // one
              def CCC : X;       // two
            }
            """);
  }

  @Test
  void turnsTabsIntoSpacesWithoutLosingATable() {
    assertThat(format("class C {\n\tint\ta\t= 1;\n\tstring\tbb\t= \"\t\";\n}\n"))
        .isEqualTo("class C {\n  int     a       = 1;\n  string  bb      = \"\t\";\n}\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\r\n", "\r"})
  void keepsLineEnds(String lineEnd) throws IOException {
    assertThat(format(resource("messy.in").replace("\n", lineEnd).stripTrailing()))
        .isEqualTo(resource("messy.td").replace("\n", lineEnd));
  }

  @Test
  void keepsTheByteOrderMarkAndBytesOfAnyEncoding() {
    String mark = "\u00ef\u00bb\u00bf";
    assertThat(format(mark + " def  A;  // caf\u00e9 \u00a0\u0085"))
        .isEqualTo(mark + "def A; // caf\u00e9 \u00a0\u0085\n");
    String table = "def A : S<\"\u00c3\u00a9\",  1>;\ndef B : S<\"ee\", 2>;\n";
    assertThat(format(table)).isEqualTo(table);
    assertThat(format(mark + "\n \n")).isEqualTo(mark);
  }

  @Test
  void neverJoinsTokensOrMakesADirective() {
    assertThat(format("defvar a = [  {1}];")).isEqualTo("defvar a = [ {1} ];\n");
    assertThat(format("defvar a = b{3 -  1,7 -4};")).isEqualTo("defvar a = b{3 - 1, 7-4};\n");
    assertThat(format("def a\n#define{}")).isEqualTo("def a\n    # define {}\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "multiclass M { include \"a.td\" }\n",
        "if 1 then include \"a.td\" else include \"b.td\"\n",
        "def A { list<int> l = [include \"a.td\"]; }\n",
        "def A : Unknown<undefined>;\n"
      })
  void needsNoIncludes(String text) {
    assertThat(format(text)).isEqualTo(text);
  }

  @Test
  void givesEverySyntaxErrorAndNoText() {
    FormatResult result =
        Syntax.format(
            SourceFile.of("a.td", "def A\nif 1 then { def B { int x = ; } }\n#ifdef X\n"));
    assertThat(result.formatted()).isEmpty();
    assertThat(result.isChanged()).isFalse();
    assertThat(result.diagnostics().stream().map(it -> it.span().get().line() + " " + it.tag()))
        .containsExactly("1 missing-semicolon", "2 syntax", "4 preprocessor")
        .inOrder();
  }

  @Test
  void refusesWideEncodingsAndNestingPastTheLimit() {
    byte[] deep = ("defvar a = " + "[".repeat(30_000)).getBytes(ISO_8859_1);
    assertThat(
            List.of("def A;".getBytes(UTF_16), deep).stream()
                .map(
                    bytes ->
                        Syntax.format(SourceFile.of("a.td", bytes)).diagnostics().get(0).tag()))
        .containsExactly("encoding", "limit");
  }

  @Test
  void boundsTheIndentationOfDeepNesting() {
    int depth = 3_000;
    String text = "if 1 then {\n".repeat(depth) + "def A;\n" + "}\n".repeat(depth);
    assertThat(format(text).lines().mapToInt(String::length).max().orElseThrow()).isAtMost(420);
  }
}
