package dev.jtblgen.lsp.internal.navigate;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.lsp.internal.Editor;
import dev.jtblgen.lsp.internal.text.FileNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.DocumentHighlightKind;
import org.eclipse.lsp4j.DocumentHighlightParams;
import org.eclipse.lsp4j.DocumentLink;
import org.eclipse.lsp4j.DocumentLinkParams;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.ReferenceContext;
import org.eclipse.lsp4j.ReferenceParams;
import org.eclipse.lsp4j.WorkspaceSymbol;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class NavigatorTest {
  private Editor editor;

  @BeforeEach
  void start(@TempDir Path folder) {
    editor = new Editor(folder);
    editor.write(
        "shared.td",
        """
        class Op { int Size = 0; }
        multiclass Forms {
          def _r : Op;
          def _use { Op op = !cast<Op>(NAME # "_r"); }
        }
        """);
  }

  @AfterEach
  void stop() {
    editor.close();
  }

  @Test
  void aComposedNameLeadsToTheDefmAndTheDef() {
    editor.open("a.td", "include \"shared.td\"\ndefm ADD : Forms;\ndefvar v = AD^D_r;");
    assertThat(places(definition("a.td"))).containsExactly("a.td:1:5", "shared.td:2:6").inOrder();
    assertThat(places(references("a.td", false))).containsExactly("a.td:2:11", "shared.td:3:31");
  }

  @Test
  void aPastedNameLeadsToItsDef() {
    editor.open("a.td", "foreach i = 0...3 in\ndef R#i;\ndefvar v = R2^;");
    assertThat(places(definition("a.td"))).containsExactly("a.td:1:4");
  }

  @Test
  void columnsCountUtf16Units() {
    editor.open("a.td", "/* \uD83D\uDE00 é */ def X;\r\n/* é */ defvar v = ^X;");
    assertThat(definition("a.td").get(0).getRange())
        .isEqualTo(new Range(new Position(0, 15), new Position(0, 16)));
  }

  @Test
  void nothingStandsInACommentOrAKeyword() {
    editor.open("a.td", "def X; // ^X\n");
    assertThat(definition("a.td")).isEmpty();
    assertThat(references("a.td", true)).isEmpty();
  }

  @Test
  void referencesComeFromEveryRoot() {
    editor.write("b.td", "include \"shared.td\"\ndef B : Op { let Size = 2; }");
    editor.open("a.td", "include \"shared.td\"\ndef A : Op { let ^Size = 1; }");
    assertThat(places(references("a.td", true)))
        .containsExactly("a.td:1:17", "b.td:1:17", "shared.td:0:15")
        .inOrder();
  }

  @Test
  void highlightsTellWritesFromReads() {
    editor.open("a.td", "include \"shared.td\"\ndef A : Op { let ^Size = 1; int b = Size; }");
    assertThat(
            editor
                .service()
                .documentHighlight(
                    new DocumentHighlightParams(editor.id("a.td"), editor.mark("a.td")))
                .join()
                .stream()
                .map(it -> it.getKind())
                .toList())
        .containsExactly(DocumentHighlightKind.Write, DocumentHighlightKind.Read)
        .inOrder();
  }

  @Test
  void theBundledLibraryCanBeOpened() throws IOException {
    editor.open("a.td", "include \"llvm/Target/Target.td\"\ndef R : ^Register<\"r\">;");
    Location found = definition("a.td").get(0);
    List<String> lines = Files.readAllLines(FileNames.pathOf(found.getUri()).orElseThrow());
    assertThat(lines.get(found.getRange().getStart().getLine())).startsWith("class Register<");
  }

  @Test
  void anIncludeIsALink() {
    editor.open("a.td", "include \"sha^red.td\"\ninclude \"missing.td\"");
    assertThat(editor.service().documentLink(new DocumentLinkParams(editor.id("a.td"))).join())
        .containsExactly(
            new DocumentLink(
                new Range(new Position(0, 9), new Position(0, 18)), editor.uri("shared.td")));
    assertThat(places(definition("a.td"))).containsExactly("shared.td:0:0");
  }

  @Test
  void symbolsAreRankedAndBounded() {
    editor.open(
        "a.td",
        """
        include "shared.td"
        defm ADD : Forms;
        def Stop; def Open; def OnTop;
        foreach i = 0...999 in def R#i;
        """);
    assertThat(symbols("op")).containsExactly("Op", "op", "Open", "Stop", "OnTop").inOrder();
    assertThat(symbols("addr")).containsExactly("ADD_r");
    assertThat(symbols("")).hasSize(256);
  }

  @Test
  void symbolsAreFoundBeforeAFileIsOpened() {
    editor.write("a.td", "include \"shared.td\"\ndefm ADD : Forms;");
    assertThat(symbols("addr")).containsExactly("ADD_r");
  }

  private List<String> symbols(String letters) {
    return editor.askWorkspace(view -> SymbolSearch.find(letters, view)).stream()
        .map(WorkspaceSymbol::getName)
        .toList();
  }

  private List<? extends Location> definition(String file) {
    return editor
        .service()
        .definition(new DefinitionParams(editor.id(file), editor.mark(file)))
        .join()
        .getLeft();
  }

  private List<? extends Location> references(String file, boolean withDeclarations) {
    return editor
        .service()
        .references(
            new ReferenceParams(
                editor.id(file), editor.mark(file), new ReferenceContext(withDeclarations)))
        .join();
  }

  private static List<String> places(List<? extends Location> locations) {
    return locations.stream()
        .map(
            it ->
                it.getUri().substring(it.getUri().lastIndexOf('/') + 1)
                    + ":"
                    + it.getRange().getStart().getLine()
                    + ":"
                    + it.getRange().getStart().getCharacter())
        .toList();
  }
}
