package dev.jtblgen.lsp.internal.text;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.lang.Syntax;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lsp.internal.Editor;
import java.nio.file.Path;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextEdit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class ReformattingTest {
  @TempDir Path folder;

  private static Document document(String text) {
    return new Document("a.td", 1, SourceFile.of("a.td", text));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "def  A{int a=1;}",
        "\uFEFF  def A { // é😀  \r\nstring s=\"😀\" ;\r\n\r\n\r\n\r\n}\r\n\r\n",
        "\n\ndef A {\r\nint a;\nint b;\r\n}\n",
      })
  void theEditsGiveTheFormattersText(String text) {
    SourceFile formatted = Syntax.format(SourceFile.of("a.td", text)).formatted().orElseThrow();
    try (Editor editor = new Editor(folder)) {
      editor.open("a.td", text).apply("a.td", Reformatting.of(document(text)));
      assertThat(editor.text("a.td")).isEqualTo(formatted.text(0, formatted.length()));
    }
  }

  @Test
  void onlyWhatDiffersIsEdited() {
    Document document = document("def  A;\ndef   B;\n");
    TextEdit first = new TextEdit(new Range(new Position(0, 4), new Position(0, 5)), "");
    TextEdit second = new TextEdit(new Range(new Position(1, 4), new Position(1, 6)), "");
    assertThat(Reformatting.of(document("def  A;\n"))).containsExactly(first);
    assertThat(Reformatting.of(document, new Range(new Position(1, 2), new Position(2, 0))))
        .containsExactly(second);
    assertThat(Reformatting.of(document("def  A"))).isEmpty();
  }
}
