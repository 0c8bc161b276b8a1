package dev.jtblgen.lsp.internal.assist;

import static com.google.common.truth.Truth.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.InlayHint;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The outline, folding, highlighting and inlay hints. */
final class StructureTest {
  private static final Range ALL = new Range(new Position(0, 0), new Position(1000, 0));

  @TempDir Path folder;

  @Test
  void theOutlineIsATreeThatSurvivesErrors() {
    try (Typist typist = Typist.rich(folder)) {
      typist.type(
          """
          class C<int n> : Unit { bits<4> Code; let Code{1-0} = n; }
          let Latency = 2 in {
            def Broken : Op<"x", [R0
            multiclass M { defvar v = 1; def _a : C<v>; }
          }
          foreach i = 0...3 in if i then def X#i : C<i>, Unit; else def : Unit;
          defset list<C> All = { defm Y : M; }
          class
          """);
      assertThat(tree(typist.outline().stream().map(Either::getRight).toList(), ""))
          .isEqualTo(
              """
              C Class Unit
                n Variable int
                Code Field bits<4>
                Code{1-0} Property n
              Broken Constant Op
              M Module null
                v Variable 1
                _a Constant C
              foreach i Namespace 0...3
                X#i Constant C, Unit
                (anonymous) Constant Unit
              All Array list<C>
                Y Constant M
              """);
      DocumentSymbol first = typist.outline().get(0).getRight();
      assertThat(first.getRange()).isEqualTo(new Range(new Position(1, 0), new Position(1, 58)));
      assertThat(first.getSelectionRange())
          .isEqualTo(new Range(new Position(1, 6), new Position(1, 7)));
    }
  }

  private static String tree(List<DocumentSymbol> entries, String indent) {
    return entries.stream()
        .map(
            entry ->
                "%s%s %s %s\n%s"
                    .formatted(
                        indent,
                        entry.getName(),
                        entry.getKind(),
                        entry.getDetail(),
                        tree(entry.getChildren(), indent + "  ")))
        .collect(Collectors.joining());
  }

  @Test
  @SuppressWarnings("deprecation")
  void theOutlineIsFlatForAnEditorThatShowsNoTree() {
    try (Typist typist = new Typist(folder)) {
      assertThat(
              typist.type("class C { int n; }").outline().stream()
                  .map(
                      entry ->
                          entry.getLeft().getContainerName() + "." + entry.getLeft().getName()))
          .containsExactly("null.C", "C.n")
          .inOrder();
    }
  }

  private static final String FOLDED =
      """
      include "other.td"
      // Two
      // lines.
      let Latency = 1 in {
        def A : Op<"a", [
          R0
        ]> {
          code c = [{
            text
          }];
        }
        def B : Op<"b",  // Alone.
                   []>;  // Alone.
      }
      #ifdef X
      /*
      */
      #else
      def C;
      #endif
      """;

  private static List<String> folds(Typist typist) {
    return typist.type(FOLDED).folds().stream()
        .map(fold -> fold.getStartLine() + "-" + fold.getEndLine() + " " + fold.getKind())
        .toList();
  }

  @Test
  void foldsStatementsCommentsAndConditionals() {
    try (Typist typist = new Typist(folder)) {
      assertThat(folds(typist))
          .containsExactly(
              "0-1 imports",
              "2-3 comment",
              "4-13 null",
              "5-10 null",
              "8-9 null",
              "12-13 null",
              "15-17 region",
              "16-17 comment",
              "18-19 region")
          .inOrder();
    }
    try (Typist typist = new Typist(folder, "{textDocument: {foldingRange: {rangeLimit: 2}}}")) {
      assertThat(folds(typist)).containsExactly("4-13 null", "5-10 null").inOrder();
    }
  }

  /** Each token as text:type, with a plus for a declaration. */
  private static String coloured(Typist typist, List<Typist.Colour> colours) {
    List<String> lines = typist.lines();
    return colours.stream()
        .map(
            colour -> {
              Position start = colour.range().getStart();
              int end = colour.range().getEnd().getCharacter();
              return lines.get(start.getLine()).substring(start.getCharacter(), end)
                  + (colour.declares() ? "+" : ":")
                  + colour.type();
            })
        .collect(Collectors.joining(" "));
  }

  @Test
  void coloursNamesByWhatTheyStandFor() {
    try (Typist typist = new Typist(folder)) {
      typist.type(
          """
          class C<Regs ALU> : Reg<number = 1> { let append Aliases = ALU; int n = Number; }
          foreach i = [R1.Number, nothing] in defm X#i : Forms<!foreach(x, Units, x)>;
          """);
      assertThat(coloured(typist, typist.colours()))
          .isEqualTo(
              """
              include:keyword "base.td":string class:keyword C+class Regs:type ALU+parameter \
              Reg:class number:parameter 1:number let:keyword append:keyword Aliases:property \
              ALU:parameter int:type n+property Number:property foreach:keyword i+variable \
              R1:enumMember Number:property in:keyword defm:keyword X+enumMember i:variable \
              Forms:macro !foreach:function x+variable Units:variable x:variable""");
    }
  }

  @Test
  void cutsLongTokensAtLineEndsAndCountsInUtf16() {
    try (Typist typist = new Typist(folder)) {
      typist.editor.change(
          Typist.FILE, "\uFEFF/*\uD83D\uDE00\r\n\r\n\u00E9*/dump [{a\r\nb}];\r\n#define X");
      assertThat(coloured(typist, typist.colours()))
          .isEqualTo(
              "/*\uD83D\uDE00:comment \u00E9*/:comment dump:keyword [{a:string b}]:string"
                  + " #define X:keyword");
      assertThat(
              coloured(typist, typist.colours(new Range(new Position(3, 0), new Position(4, 0)))))
          .isEqualTo("b}]:string");
    }
  }

  @Test
  void namesTheArgumentsThatDoNotNameThemselves() {
    try (Typist typist = new Typist(folder)) {
      typist.type(
          """
          def A : Op<^"a", ^[Reg<^1>, Wide<R0.Number>], /*unit=*/ALU, ^true, 5>;
          class B<int number> : Reg<number, name = "b">, Unknown<1>;
          defm C : Forms<^"c", ^2
          """);
      List<InlayHint> hints = typist.hints(ALL);
      assertThat(hints.stream().map(InlayHint::getPosition).toList())
          .isEqualTo(typist.editor.marks(Typist.FILE));
      assertThat(hints.stream().map(hint -> hint.getLabel().getLeft()))
          .containsExactly("mnemonic:", "uses:", "number:", "commutes:", "stem:", "cost:")
          .inOrder();
      assertThat(typist.hints(new Range(new Position(3, 0), new Position(4, 0)))).hasSize(2);
    }
  }
}
