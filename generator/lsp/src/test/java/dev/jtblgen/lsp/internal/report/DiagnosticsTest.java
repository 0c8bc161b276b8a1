package dev.jtblgen.lsp.internal.report;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.lsp.internal.Editor;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.lsp4j.CodeActionContext;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.Range;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class DiagnosticsTest {
  private static final String TARGET =
      """
      include "llvm/Target/Target.td"
      def R0 : Register<"r0">;
      def GPR : RegisterClass<"T", [i32], 32, (add R0)>;
      class Op<bits<8> opcode, string text> : Instruction {
        bits<8> Inst = opcode;
        let Size = 1;
        let AsmString = text;
        let OutOperandList = (outs);
        let InOperandList = (ins);
      }
      def T : Target { let InstructionSet = InstrInfo<>; }
      def A : Op<1, "a">;
      """;

  @TempDir Path folder;
  private Editor editor;

  @BeforeEach
  void start() {
    editor = new Editor(folder);
  }

  @AfterEach
  void stop() {
    editor.close();
  }

  @Test
  void eachVersionGetsAListAnEmptyOneToo() {
    editor.open("a.td", "def A;").published();
    editor.change("a.td", "def B;").published();
    editor.change("a.td", "/* 😀 */ def B : ^C^;").published();
    Diagnostic error = editor.diagnostics("a.td").get(0);
    assertThat(error.getRange())
        .isEqualTo(new Range(editor.marks("a.td").get(0), editor.marks("a.td").get(1)));
    assertThat(error.getCode().getLeft()).isEqualTo("unknown-class");
    assertThat(
            editor.close("a.td").published().stream()
                .map(list -> list.getVersion() + ": " + list.getDiagnostics().size())
                .toList())
        .containsExactly("1: 0", "2: 0", "3: 1", "null: 0")
        .inOrder();
  }

  @Test
  void anErrorInAClosedFileIsShownAndCleared() {
    editor.write("part.td", "def X : Base;").open("root.td", "include \"part.td\"");
    assertThat(editor.diagnostics("part.td")).hasSize(1);
    assertThat(editor.diagnostics("root.td")).isEmpty();
    editor.change("root.td", "class Base; include \"part.td\"");
    assertThat(editor.diagnostics("part.td")).isEmpty();
  }

  @Test
  void anErrorInAClosedFileIsAlsoShownWhereItWasCaused() {
    editor.write("part.td", "def X;").open("root.td", "def ^X; include \"part.td\"");
    Diagnostic error = editor.diagnostics("root.td").get(0);
    assertThat(error.getRange().getStart()).isEqualTo(editor.mark("root.td"));
    assertThat(error.getRelatedInformation().get(0).getLocation().getUri())
        .isEqualTo(editor.uri("part.td"));
  }

  @Test
  void encodingsThatClashAreShownWithBothPlaces() {
    assertThat(editor.open("a.td", TARGET + "def B : Op<2, \"b\">;").diagnostics("a.td")).isEmpty();
    List<Diagnostic> clash =
        editor.change("a.td", TARGET + "def B : Op<1, \"b\">;").diagnostics("a.td");
    assertThat(clash).hasSize(1);
    assertThat(clash.get(0).getMessage()).containsMatch("'A'.*'B'|'B'.*'A'");
    assertThat(clash.get(0).getRelatedInformation()).isNotEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          class Base; def X : ^Bsae;                                     | Bsae     | Base
          class C { int Size; } def X : C { let ^Sise = 1; }             | Sise     | Size
          def X { int Size = 1; } def Y { int a = X.^Sise; }             | Sise     | Size
          class C<int width> { int w = width; } def X : C<^widht = 1>;   | widht    | width
          class C; def Zero : C; def X { C c = !cast<C>("é" ^# "Zreo"); } | none     | none
          class C; def Zero : C; def X { C c = ^!cast<C>("Zreo"); }      | Zreo     | Zero
          def X { int a = ^!sise([1]); }                                 | !sise    | !size
          ^clas C;                                                       | clas     | class
          include ^"prat.td"                                             | prat     | part
          class C { int Latency; } def X : C { int ^Latncy = 2; } | int Latncy | let Latency
          TARGET def B : Op<2, "b $^rdd"> { let InOperandList = (ins GPR:$rd); } | rdd | rd
          """)
  void aSuggestionIsAQuickFix(String marked, String wrong, String meant) {
    editor.write("part.td", "").open("a.td", marked.replace("TARGET ", TARGET));
    String text = editor.text("a.td");
    Range cursor = new Range(editor.mark("a.td"), editor.mark("a.td"));
    var actions =
        editor
            .service()
            .codeAction(new CodeActionParams(editor.id("a.td"), cursor, new CodeActionContext()))
            .join();
    assertThat(actions).hasSize(meant.equals("none") ? 0 : 1);
    for (var action : actions) {
      editor.apply("a.td", action.getRight().getEdit().getChanges().get(editor.uri("a.td")));
    }
    assertThat(editor.text("a.td")).isEqualTo(text.replace(wrong, meant));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "def X { int a = !div(1, 0); }",
        "class C<int n> { int v = C<!add(n, 1)>.v; } def X : C<0>;",
        "include \"/dev/stdin\"",
        "include \"\0\" include \"\" include \"/\" include \"..\"",
      })
  void badInputIsAnError(String text) {
    assertThat(editor.open("a.td", text).diagnostics("a.td").get(0).getCode().getLeft())
        .isNotEqualTo("internal");
    assertThat(editor.change("a.td", "def X;").diagnostics("a.td")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "untitled:Untitled-1",
        "git:/a.td?{\"ref\":1}",
        "file:///no such/[é]%.td",
        "file:///",
        "%",
        ""
      })
  void aDocumentMayHaveAnyUri(String uri) {
    PublishDiagnosticsParams list = editor.openUri(uri, "def X : Y;").published().get(0);
    assertThat(list.getUri()).isEqualTo(uri);
    assertThat(list.getDiagnostics().get(0).getCode().getLeft()).isEqualTo("unknown-class");
  }
}
