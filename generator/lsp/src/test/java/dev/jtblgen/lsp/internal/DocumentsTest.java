package dev.jtblgen.lsp.internal;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.lang.Definition;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class DocumentsTest {
  @TempDir Path folder;

  @Test
  void unsavedTextAndChangesOnDiskCount() {
    try (Editor editor = new Editor(folder)) {
      editor.write("a.td", "def A;").open("root.td", "include \"a.td\"");
      assertThat(defs(editor)).containsExactly("A");
      editor.write("a.td", "def B;");
      assertThat(defs(editor)).containsExactly("B");
      editor.open("a.td", "def C;");
      assertThat(defs(editor)).containsExactly("C");
    }
  }

  private static List<String> defs(Editor editor) {
    return editor.ask("root.td", query -> query.analysis().load().records().defs()).stream()
        .map(Definition::name)
        .toList();
  }
}
