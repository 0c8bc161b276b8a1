package dev.jtblgen.lsp.internal.rename;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lsp.internal.Editor;
import dev.jtblgen.lsp.internal.text.Positions;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletionException;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.PrepareRenameParams;
import org.eclipse.lsp4j.PrepareRenameResult;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.RenameParams;
import org.eclipse.lsp4j.TextDocumentEdit;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.WorkspaceClientCapabilities;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.WorkspaceEditCapabilities;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class RenameTest {
  private static final String TARGET =
      """
      include "llvm/Target/Target.td"
      def R0 : Register<"r0">;
      def GPR : RegisterClass<"T", [i32], 32, (add R0)>;
      def INC : Instruction {
        let Namespace = "T";
        let OutOperandList = (outs GPR:$rd);
        let InOperandList = (ins);
        let AsmString = "inc $rd";
        let Size = 1;
        bits<2> rd;
        bits<8> Inst = {0b000001, rd};
      }
      def Info : InstrInfo;
      def T : Target { let InstructionSet = Info; }
      """;

  @TempDir private Path folder;
  private Editor editor;

  @BeforeEach
  void start() {
    editor = new Editor(folder);
  }

  @AfterEach
  void stop() {
    editor.close();
  }

  /** Each {@code @} stands for the name, and each {@code old} is something else. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "class ^@; class B { @ a; } class @ { int old; } def X : @; // old",
        "multiclass ^@ { def a; } multiclass N : @; defm X : @; def old;",
        "class C; def ^@ : C; def Y { C a = @; C b = !cast<C>(\"@\"); string c = \"old\"; }",
        "class C; def ^@ : C; def Y : C; class D<bit b> { C c = !cast<C>(!if(b, \"@\", \"Y\")); }"
            + " def : D<1>;",
        "class A<int ^@> { int a = @; } def X : A<@ = 1>; class B<int old> : A<old>;",
        "class A { int @ = 0; } class B : A { int @ = 1; } class Other { int old = 0; }"
            + " let ^@ = 2 in def X : B; defvar v = X.@;",
        "class A { int @ = 0; } class B { int ^@ = 1; } def X : A, B;",
        "def X { bits<2> ^@; bits<3> Inst = {1, @}; }",
        "foreach ^@ = [1, 2] in def R#@ { int n = @; } def S#old;",
        "defvar v = !foldl(0, [1], ^@, x, !add(@, x));",
        "deftype ^@ = int; defset list<@> s = {}",
        "#ifndef ^@\n#define @\ndef old;\n#endif\n#ifdef NEVER\n#define @\n#endif\n",
        "class N { string Name = NAME; } def ^@ : N;",
        // Composed names.
        "multiclass M { def _r; def _old; } defm ^@ : M; defvar v = [@_r, @_old];",
        "multiclass M { def _r; def ^@; } defm old : M; defvar v = [old_r, old@];",
        "multiclass I { def ^@; } multiclass O { defm old : I; } defm old : O;"
            + " defvar v = oldold@;",
        "multiclass I { def old; } multiclass O { defm ^@ : I; } defm old : O;"
            + " defvar v = old@old;",
        "class C; multiclass M { def V#NAME#_r : C; } defm ^@ : M;"
            + " defvar v = [V@_r, !cast<C>(\"V@_r\")];",
        "class C; multiclass M { def ^@ : C; def _u { C c = !cast<C>(NAME # \"@\"); } }"
            + " defm old : M;",
        "class C; multiclass M { def _old : C; def _u { C c = !cast<C>(NAME # _old); } }"
            + " defm ^@ : M;",
        "class C; multiclass Unused { def ^@ : C; def _u { C c = !cast<C>(NAME # \"@\"); } }",
        "class C; foreach i = [1, 2] in def ^@#i : C; def old; defvar v = [@1, @2];"
            + " foreach i = [1, 2] in def { C c = !cast<C>(\"@\" # i); }",
        "class C; multiclass M { def NAME#\"^@\" : C; def _u { C c = !cast<C>(NAME#\"@\"); } }"
            + " defm A : M; defvar v = A@;",
        "multiclass M { def _r; } foreach i = [1] in defm V#i#^@ : M; defvar v = V1@_r;",
        "class C; class P<string n> { C c = !cast<C>(n # \"_r\"); } multiclass M { def _r : C; }"
            + " defm ^@ : M; def : P<\"@\">; def X { string s = \"old\"; }",
        // Errors elsewhere.
        "def ^@; def Y : Unknown<@>; def : ; defvar v = @;",
      })
  void renames(String pattern) {
    String marked = pattern.replace("@", "old");
    editor.open("a.td", marked);
    assertThat(edited("a.td", marked, rename("a.td", "fresh")))
        .isEqualTo(pattern.replace("@", "fresh").replace("^", ""));
  }

  @ParameterizedTest
  @CsvSource({"SUB_r, SUB, _r", "ADD_i, ADD, _i", "ADDC_r, ADDC, _r"})
  void aComposedNameChangesInThePieceThatDiffers(String whole, String defm, String def) {
    String text = "multiclass M { def %2$s; } defm %1$s : M; defvar v = ^%1$s%2$s;";
    String marked = text.formatted("ADD", "_r");
    editor.open("a.td", marked);
    assertThat(edited("a.td", marked, rename("a.td", whole)))
        .isEqualTo(text.formatted(defm, def).replace("^", ""));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          def ^A; def B;                                          | B     | exists already
          class ^A; class B;                                      | B     | clash
          class A { int ^a; int b; }                              | b     | clash with a field of 'A'
          class A { int ^a = 1; } class B { int b = 1; } def X : A, B; | b | clash with a field of 'X'
          multiclass M { def _r; } def B_r; defm ^A : M;          | B     | exists already
          defvar v = 1; class A<int ^n> { int a = !add(n, v); }   | v     | would mean what is declared at
          foreach ^i = [1] in def R#j;                            | j     | would become 'R1'
          multiclass Unused<int ^i> { def R#j; }                  | j     | would mean what is declared at
          def ^A;                                                 | class | reserved word
          def ^A;                                                 | NAME  | reserved word
          def ^A;                                                 | 0x1   | read as a number
          def ^A;                                                 | a b   | letters, digits
          foreach i = ["a"] in def !toupper(i); defvar v = ^A;    | S     | the name is computed
          foreach i = [1] in def R#i; defvar v = ^R1;             | R2    | can change only 'R'
          class C; def AB : C; defvar v = !cast<C>("^A" # "B");   | D     | the name is computed
          multiclass M { def _r; } defm A : M; defvar v = ^A_r;   | B_s   | only 'A' or '_r'
          class C; def ^AB : C; defvar v = !cast<C>("A" # "B");   | D     | computed at
          class C; def ^AB : C; def { C c = !cast<C>("A" # "B"); } | D    | computed would find nothing
          class C; def ^A : C; class D { C c = !cast<C>("B"); }   | B     | would mean what is declared at
          class C; def ^AB : C; def X { bit b = !exists<C>("A" # "B"); } | D | computed at
          class I { string Text = NAME # " x"; } def ^A : I;      | B     | from "A x" to "B x"
          class C; def ^A : C; class P<string n> { C c = !cast<C>(n); string s = n; } def : P<"A">; | B | would find nothing
          multiclass M { def _r; } defm ^A : M; defvar v = [,A_r]; | B    | what 'A_r' means
          def ^A; defvar v = [A,, A];                             | B     | is not known
          include "llvm/Target/Target.td" def R : ^Register<"">;  | B     | bundled library
          include "llvm/Target/Target.td" class I : Instruction { int ^Size = 4; } | B | bundled library
          """)
  void refuses(String marked, String newName, String cause) {
    editor.open("a.td", marked);
    assertThat(refusal("a.td", newName)).contains(cause);
  }

  @Test
  void refusesWhatTextThatIsLeftOutMentions() {
    editor.open("a.td", "def ^A;\n#ifdef OTHER\ndefvar v = A;\n#endif\n");
    assertThat(refusal("a.td", "B")).contains("a.td:3 is not known");
  }

  @ParameterizedTest
  @ValueSource(strings = {"rd", "Inst"})
  void refusesWhatTheGeneratorWouldMiss(String field) {
    editor.open("a.td", TARGET.replace("> " + field, "> ^" + field));
    assertThat(editor.<Boolean>ask("a.td", it -> it.analysis().target().isPresent())).isTrue();
    assertThat(refusal("a.td", "other")).containsMatch("would be an? (error|warning)|would miss");
  }

  @Test
  void renamesInATarget() {
    String marked = TARGET.replace("def GPR", "def ^GPR");
    editor.open("a.td", marked);
    assertThat(edited("a.td", marked, rename("a.td", "Words")))
        .isEqualTo(TARGET.replace("GPR", "Words"));
  }

  @Test
  void coversEveryRoot() {
    // The field reaches the second shared file only through the other root.
    String first = "class A { int f = 0; }";
    String second = "class B { int f = 0; }";
    String both = "include \"first.td\"\r\ninclude \"second.td\"\r\nlet f = 1 in def : A, B;";
    String last = "include \"second.td\"\ndef : B { let f = 2; }";
    editor.write("first.td", first).write("second.td", second);
    editor.write("both.td", both).write("last.td", last);
    editor.open("a.td", "include \"first.td\"\ndef : A { let ^f = 3; }");
    WorkspaceEdit edit = rename("a.td", "g");
    assertThat(edit.getChanges()).hasSize(5);
    assertThat(edited("both.td", both, edit)).endsWith("let g = 1 in def : A, B;");
    assertThat(edited("last.td", last, edit)).endsWith("let g = 2; }");
  }

  @Test
  void coversTextThatOnlyAnotherRootReads() {
    String shared = "def A;\n#ifdef OTHER\ndefvar v = A;\n#endif\n";
    editor.write("shared.td", shared).write("b.td", "#define OTHER\ninclude \"shared.td\"");
    editor.open("a.td", "include \"shared.td\"\ndefvar w = ^A;");
    assertThat(edited("shared.td", shared, rename("a.td", "B")))
        .isEqualTo(shared.replace('A', 'B'));
  }

  @Test
  void refusesAClashInAnotherRoot() {
    editor.write("shared.td", "def A;").write("b.td", "include \"shared.td\"\ndef B;");
    editor.open("a.td", "include \"shared.td\"\ndefvar v = ^A;");
    assertThat(refusal("a.td", "B")).contains("b.td:2");
  }

  @Test
  void editsAFileThatIsIncludedTwiceOnce() {
    String part = "def X#i { int n = i; }";
    editor.write("part.td", part);
    editor.open(
        "a.td",
        "foreach ^i = [1] in { include \"part.td\" }\nforeach i = [2] in { include \"part.td\" }");
    WorkspaceEdit edit = rename("a.td", "k");
    assertThat(edited("part.td", part, edit)).isEqualTo("def X#k { int n = k; }");
    assertThat(edit.getChanges().get(editor.uri("a.td"))).hasSize(2);
  }

  @Test
  void preparesOnlyAName() {
    editor.open("a.td", "def A^B; // ^AB");
    List<Position> marks = editor.marks("a.td");
    assertThat(prepare(marks.get(0)))
        .isEqualTo(
            new PrepareRenameResult(new Range(new Position(0, 4), new Position(0, 6)), "AB"));
    assertThat(
            editor
                .service()
                .prepareRename(new PrepareRenameParams(editor.id("a.td"), marks.get(1)))
                .join())
        .isNull();
  }

  @Test
  void givesVersionsToAnEditorThatTakesThem() {
    ClientCapabilities client = new ClientCapabilities();
    client.setWorkspace(new WorkspaceClientCapabilities());
    client.getWorkspace().setWorkspaceEdit(new WorkspaceEditCapabilities());
    client.getWorkspace().getWorkspaceEdit().setDocumentChanges(true);
    editor.close();
    editor = new Editor(folder, client).open("a.td", "def A;").change("a.td", "def ^B;");
    TextDocumentEdit edit = rename("a.td", "C").getDocumentChanges().get(0).getLeft();
    assertThat(edit.getTextDocument().getVersion()).isEqualTo(2);
  }

  private PrepareRenameResult prepare(Position position) {
    return editor
        .service()
        .prepareRename(new PrepareRenameParams(editor.id("a.td"), position))
        .join()
        .getSecond();
  }

  private WorkspaceEdit rename(String file, String name) {
    return editor
        .service()
        .rename(new RenameParams(editor.id(file), editor.mark(file), name))
        .join();
  }

  private String refusal(String file, String name) {
    Throwable cause = assertThrows(CompletionException.class, () -> rename(file, name)).getCause();
    assertThat(cause).isInstanceOf(ResponseErrorException.class);
    return ((ResponseErrorException) cause).getResponseError().getMessage();
  }

  private String edited(String file, String marked, WorkspaceEdit edit) {
    StringBuilder text = new StringBuilder(marked.replace("^", ""));
    Positions positions = Positions.ofSent(SourceFile.of(file, text.toString()));
    List<TextEdit> edits = edit.getChanges().getOrDefault(editor.uri(file), List.of());
    for (int i = edits.size() - 1; i >= 0; i--) {
      Range range = edits.get(i).getRange();
      text.replace(
          positions.offsetOf(range.getStart()),
          positions.offsetOf(range.getEnd()),
          edits.get(i).getNewText());
    }
    return text.toString();
  }
}
