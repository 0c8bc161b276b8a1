package dev.jtblgen.lang;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.lang.source.SourceFile;
import org.junit.jupiter.api.Test;

final class SyntaxTest {
  @Test
  void givesTheTokensOfEveryBranchAndOfBrokenText() {
    SourceFile file =
        SourceFile.of("a.td", "#ifdef A // c\ninclude \"x\"\n#else\na#else !no \"open\n/* b");
    assertThat(
            Syntax.tokens(file).stream()
                .map(it -> it.kind() + " " + file.text(it.start(), it.end())))
        .containsExactly(
            "DIRECTIVE #ifdef A",
            "COMMENT // c",
            "INCLUDE include",
            "STRING \"x\"",
            "DIRECTIVE #else",
            "NAME a",
            "PASTE #",
            "ELSE else",
            "INVALID !no",
            "INVALID \"open",
            "INVALID /* b")
        .inOrder();
  }
}
