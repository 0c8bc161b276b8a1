package dev.jtblgen.lsp.internal;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lsp.internal.analysis.Analysis;
import dev.jtblgen.lsp.internal.analysis.Query;
import dev.jtblgen.lsp.internal.text.FileNames;
import dev.jtblgen.lsp.internal.workspace.Root;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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

  /** The first load waits inside the request until the edit has come. */
  @ParameterizedTest
  @ValueSource(strings = {"root.td", "a.td"})
  void anEditCancelsTheWorkOnOlderText(String edited) {
    try (Editor editor = new Editor(folder)) {
      editor.open("a.td", "def A;").open("root.td", "include \"a.td\"");
      CompletableFuture<Boolean> hasChanged = new CompletableFuture<>();
      CompletableFuture<Boolean> hasStarted = new CompletableFuture<>();
      CompletableFuture<String> name =
          editor.start(
              "root.td",
              query -> {
                Root root = query.analysis().root();
                hasStarted.complete(true);
                hasChanged.join();
                return query.analysisWith(root, Map.of()).load().records().defs().get(0).name();
              });
      hasStarted.join();
      editor.change(edited, "def B;");
      hasChanged.complete(true);
      assertThat(name.exceptionally(Throwable::getMessage).join())
          .isEqualTo(edited.equals("a.td") ? "B" : "the document has changed");
    }
  }

  @Test
  void anOlderAnalysisIsReleased() {
    try (Editor editor = new Editor(folder)) {
      editor.open("root.td", "def A;").published();
      WeakReference<Analysis> old = new WeakReference<>(editor.ask("root.td", Query::analysis));
      editor.change("root.td", "def B;").published();
      System.gc();
      assertThat(old.get()).isNull();
    }
  }

  private static List<String> defs(Editor editor) {
    return editor.ask("root.td", query -> query.analysis().load().records().defs()).stream()
        .map(Definition::name)
        .toList();
  }

  @Test
  void aUriKeepsAnAccentApartFromItsLetter() {
    String uri = FileNames.uriOf(Path.of("a")) + "/cafe%CC%81%2050%25%23.td";
    assertThat(FileNames.pathOf(uri).map(FileNames::uriOf)).hasValue(uri);
  }
}
