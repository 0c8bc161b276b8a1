package dev.jtblgen.lsp.internal.assist;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.lsp.internal.Editor;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.lsp4j.CompletionContext;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionList;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.CompletionTriggerKind;
import org.eclipse.lsp4j.InsertReplaceEdit;
import org.eclipse.lsp4j.InsertTextFormat;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextEdit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class CompletionTest {
  @TempDir Path folder;

  private static List<String> labels(CompletionList list) {
    return list.getItems().stream().map(item -> item.getLabel().replace(" ", "")).toList();
  }

  /** The labels, which must be the same before and after the text is analysed. */
  private List<String> offered(String marked) {
    try (Typist typist = new Typist(folder)) {
      List<String> early = labels(typist.type(marked.replace("\\n", "\n")).complete());
      assertThat(labels(typist.analyse().complete())).isEqualTo(early);
      return early;
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          def X : ^                                        | Op Reg SDPatternOperator Unit Wide
          def X : Unit, w^ {                               | Wide
          class Own; class Other : O^\\nclass Old;         | Op Own
          defm X : ^                                       | Forms
          defm X : Forms<"x">, U^                          | Unit
          multiclass M : ^                                 | Forms
          def X : Wide<1> { let ^                          | Aliases Low Name Number append prepend
          def X : Unit { int Late; let La^ }               | Late Latency
          class C : Unit { bit Lax; } def X : C { let La^  | Latency Lax
          def X : Reg<1> { let append ^ = []; }            | Aliases Name Number
          let ^ in def X : Unit;                           | Latency append prepend
          let Name = "", L^\\ndef X : Unit;                | Latency
          let L^ = 1 in { foreach i = [1] in def : Wide<i>; def : Unit; } | Latency Low
          let is^ in defm X : Forms<"x">;                  | isBranch
          multiclass M { defm a : Forms<"x">; } let La^ in defm X : M; | Latency
          let La^                                          | Latency
          defvar v = ALU.^                                 | Latency
          defvar v = ADD_unit.^                            | Latency
          defvar v = W0.Low.N^                             | Name Number
          defvar v = Zero.N^                               | Name Number
          defvar v = Units[0].^                            | Latency
          defvar v = Units[0...1].^                        |
          defvar v = Wide<1>.L^                            | Low
          defvar v = !cast<Unit>("ALU").^                  | Latency
          defvar v = !head(Units).^                        | Latency
          defvar v = !foreach(u, Units, u.^                | Latency
          defvar v = !foldl(R0, Units, r, u, r.Nu^         | Number
          defvar u = !if(1, ALU, FPU); defvar v = u.^      | Latency
          foreach u = [ALU, FPU] in def : Reg<u.^          | Latency
          class C<Regs all> { int n = all[0].Nu^           | Number
          def Y { int own; } defvar v = Y.^                | own
          class C<int width> { defvar wider = 1; int n = wid^; int widest; } | width wider Wide
          multiclass M<int count> { foreach cover = [1] in def X#co^ | count cover
          multiclass M { def X : Op<NA^                    | NAME
          foreach over = [1] in def X; defvar v = ov^      |
          defvar v = hid^                                  |
          let Name = "" in defvar seen = 1; defvar v = see^ | seen
          defvar v = !foreach(item, [1], ite^              | item
          defvar v = !foreach(item, ite^                   |
          def X : Op<"x", com^                             | commutes=
          def X : Op<"x", uses = [], un^ = ALU>;           | unit
          def X : Op<"x", mne^                             |
          def X : Op<"x"> { dag d = (ins R0:^              | $left $right
          def : Op<"x"> { dag d = (ins $own, $o^           | $own
          defvar v = !lists^                               | !listsplat
          class C<li^                                      | list
          class C<list<Re^                                 | Regs Reg
          defvar v = !isa<U^>(ALU);                        | Unit
          def X { f^ }                                     | field
          def X { le^ }                                    | let
          def X;\\ndefs^                                   | defset
          def X : Unit\\nmul^                              | multiclass
          if 1 then def X; e^                              | else
          multiclass M { def A; def^                       | def defm deftype defvar
          foreach n = [1] in if n then def X; else def Y#^ | n
          def X; e^                                        |
          foreach i = [1] ^                                | in
          if 1 ^                                           | then
          def X : Op<"x", [(in^                            | ins
          def A : Op<"x", [R0\\ndef B : Un^                | Unit
          let Name = "" in { def A : Op<"x", {\\n let is^  | isBranch
          """)
  void offersExactly(String marked, String expected) {
    assertThat(offered(marked))
        .containsExactlyElementsIn(expected == null ? new String[0] : expected.split(" "))
        .inOrder();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          def X : Op<"x", [], ^                                | ADD_unit ALU FPU Unit
          def X : Op<"x", unit = ^>;                           | ADD_unit ALU FPU Unit
          def X : Op<"x", [R0, ^                               | R0 R1 W0 Zero Reg Wide
          def X : Op<"x"> { let Uses = !listconcat([], [^      | R0 R1 W0 Zero Reg Wide
          def X : Op<"x"> { let Runs = !if(1, ALU, ^           | ADD_unit ALU FPU Runs Unit
          let Runs = ^ in def X : Op<"x">;                     | ADD_unit ALU FPU Unit
          def New : Unit; class C<Unit mine> { Unit u = ^      | mine ADD_unit ALU FPU New Unit
          def X : Op<"x"> { let isBranch = ^                   | false true
          def X : Op<"x", unit = ALU, ^                        | commutes= uses=
          let Runs = ^                                         | ADD_unit ALU FPU Unit
          class C<Unit u> { bit b = !eq(u, ^                   | u ADD_unit ALU FPU Unit
          class DAGOperand; def imm : DAGOperand; dump (ins ^  | imm DAGOperand
          def X { dag d = (^                                   | ins plus
          """)
  void offersFirst(String marked, String expected) {
    List<String> first = List.of(expected.split(" "));
    assertThat(offered(marked).subList(0, first.size())).isEqualTo(first);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "// def X : ^",
        "def X : /* ^ */ Unit;",
        "def X : /* ^",
        "def X : Op<\"R^\">;",
        "def X : Op<\"R^",
        "def X : Op<\"x\"^",
        "def X { code c = [{ R^ }]; }",
        "def X { code c = [{ R^",
        "def X : Reg<1^",
        "#ifdef R^",
        "class R^",
        "class C<int R^",
        "def X { bits<^",
        "include ^\"base.td\"",
        "include \"base.td\"^",
      })
  void offersNothing(String marked) {
    assertThat(offered(marked)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"/^, /, 0", "defvar v = [0...^, ., 0", "defvar v = ALU.^, ., 1"})
  void opensByItselfOnlyWhereTheKeyAsksForAName(String marked, String key, int count) {
    try (Typist typist = new Typist(folder)) {
      Editor editor = typist.type(marked).editor;
      CompletionParams params =
          new CompletionParams(
              editor.id(Typist.FILE),
              editor.mark(Typist.FILE),
              new CompletionContext(CompletionTriggerKind.TriggerCharacter, key));
      assertThat(editor.service().completion(params).join().getRight().getItems()).hasSize(count);
    }
  }

  @Test
  void forgetsAClassThatTheTextNoLongerHas() {
    try (Typist typist = new Typist(folder)) {
      typist.type("class Gone; class Kept { int before; }").analyse();
      assertThat(labels(typist.type("def X : G^").complete())).isEmpty();
      typist.type("class Kept { int after; } def X : Kept { let ^");
      assertThat(labels(typist.complete())).containsExactly("after", "append", "prepend");
    }
  }

  @Test
  void givesDetailsAndComments() {
    try (Typist typist = new Typist(folder)) {
      assertThat(described(typist, "def X : Re^"))
          .isEqualTo("Reg<int number, string name = \"r\"> | A register of the machine.");
      assertThat(described(typist, "def X : Reg<1> { let Nu^"))
          .isEqualTo("int | The number in an encoding.");
      assertThat(described(typist, "defvar v = AL^")).isEqualTo("Unit | Adds.");
      assertThat(described(typist, "// Just typed.\ndef New : Unit;\ndefvar v = Ne^"))
          .isEqualTo("Unit | Just typed.");
      assertThat(described(typist, "defvar v = !su^"))
          .isEqualTo("!sub(a, b) -> int | Subtracts b from a.");
    }
  }

  private static String described(Typist typist, String marked) {
    CompletionItem item = first(typist, marked);
    return item.getDetail() + " | " + item.getDocumentation().getLeft();
  }

  private static CompletionItem first(Typist typist, String marked) {
    return typist.type(marked).complete().getItems().get(0);
  }

  @Test
  void replacesTheWholeWordAndCountsInUtf16() {
    try (Typist typist = new Typist(folder)) {
      typist.editor.change(
          Typist.FILE, "\uFEFFclass Own;\r\n/* \uD83D\uDE00\u00E9 */ def X : Ow^ner;\r\n");
      CompletionItem item = typist.complete().getItems().get(0);
      assertThat(item.getTextEdit().getLeft()).isEqualTo(new TextEdit(onLine(1, 18, 23), "Own"));
      assertThat(item.getInsertTextFormat()).isNull();
      assertThat(first(typist, "defvar v = !su^").getTextEdit().getLeft())
          .isEqualTo(new TextEdit(onLine(1, 11, 14), "!sub"));
    }
  }

  private static Range onLine(int line, int start, int end) {
    return new Range(new Position(line, start), new Position(line, end));
  }

  @Test
  void usesWhatTheEditorCanShow() {
    try (Typist typist = Typist.rich(folder)) {
      CompletionItem item = first(typist, "def X : Re^");
      assertThat(item.getInsertTextFormat()).isEqualTo(InsertTextFormat.Snippet);
      assertThat(item.getTextEdit().getLeft().getNewText()).isEqualTo("Reg<${1:number}>");
      assertThat(first(typist, "defvar v = !cas^").getTextEdit().getLeft().getNewText())
          .isEqualTo("!cast<${1:type}>(${2:value})");
      assertThat(first(typist, "def X : R^ug<1>;").getTextEdit().getRight())
          .isEqualTo(new InsertReplaceEdit("Reg", onLine(1, 8, 9), onLine(1, 8, 11)));
      item = first(typist, "// A list<T> of_all.\nclass Own;\ndef X : Ow^");
      assertThat(item.getDocumentation().getRight().getValue()).isEqualTo("A list\\<T\\> of_all.");
    }
  }

  @Test
  void cutsALongListAndKeepsTheBest() {
    try (Typist typist = new Typist(folder)) {
      String many = "foreach i = 0...1999 in def A#i; def a#\".b\"; def Z#1 : Unit;\n";
      CompletionList all = typist.type(many + "def X : Op<\"x\", [], ^").analyse().complete();
      assertThat(all.isIncomplete()).isTrue();
      assertThat(all.getItems()).hasSize(Candidates.MOST);
      assertThat(labels(all)).containsAtLeast("Z1", "!if");
      assertThat(all.getItems().stream().map(CompletionItem::getSortText).toList())
          .isInStrictOrder();

      CompletionList few = typist.type(many + "defvar v = a199^").complete();
      assertThat(few.isIncomplete()).isFalse();
      assertThat(labels(few)).hasSize(11);
      assertThat(labels(typist.type(many + "defvar v = a^").complete())).doesNotContain("a.b");
    }
  }

  @Test
  void completesIncludePaths() {
    try (Typist typist = new Typist(folder)) {
      typist.editor.write("parts/One.td", "").write("parts/Other.txt", "").write(Typist.FILE, "");
      List<String> top = labels(typist.type("include \"^\"").complete());
      assertThat(top).containsAtLeast("base.td", "llvm/", "parts/");
      assertThat(top).containsNoneOf(Typist.FILE, ".cache/");
      assertThat(first(typist, "include \"parts/O^ld.td\"").getTextEdit().getLeft())
          .isEqualTo(new TextEdit(onLine(1, 15, 21), "One.td"));
      assertThat(first(typist, "include \"p^a/One.td\"").getTextEdit().getLeft())
          .isEqualTo(new TextEdit(onLine(1, 9, 12), "parts/"));
      assertThat(labels(typist.type("include \"llvm/Target/Target.^").complete()))
          .containsExactly("Target.td");
    }
  }
}
