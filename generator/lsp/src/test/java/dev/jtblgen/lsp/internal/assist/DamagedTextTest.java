package dev.jtblgen.lsp.internal.assist;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.FoldingRange;
import org.eclipse.lsp4j.InlayHint;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.SignatureHelp;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Whatever the text and the position, each request is answered, with ranges that lie in the text.
 */
final class DamagedTextTest {
  private static final int SEEDS = Integer.getInteger("jtblgen.seeds", 30);

  private static final Comparator<Position> IN_TEXT =
      Comparator.comparing(Position::getLine).thenComparing(Position::getCharacter);

  private static final String SOUND =
      Typist.INCLUDE
          + Typist.BASE
          + """
          #ifndef X
          let append Uses = [R0], Inst<3-0> = 1 in
          if !eq(Zero.Aliases[0].Name, "r") then {
            def A : Op<"a", unit = !cast<Unit>("ALU")> { let Inst{1} = 0; code c = [{ a }]; }
          } else defm B : Forms<!foldl("", [R0]<Reg>, a, r, a # r.Name)>, Unit; /* b */
          assert !cond(1: 1), "text";
          #endif
          """;

  private static final List<String> SCRAPS =
      List.of(
          ("< > ( ) [ ] { } [{ }] /* */ // \" \\ ! $ . , : ; = # \n \r\n \r \uFEFF \u00E9 \uD83D\uDE00"
                  + " \0 let in def defm class multiclass defvar foreach if else include list< bits<"
                  + " field !foreach( Reg< Op append \n#else\n 0x ...")
              .split(" "));

  @TempDir Path folder;

  @Test
  void randomDamage() {
    try (Typist typist = Typist.rich(folder)) {
      for (int seed = 0; seed < SEEDS; seed++) {
        Random random = new Random(seed);
        String text = damaged(random);
        typist.editor.change(Typist.FILE, text);
        if (seed % 4 == 0) {
          typist.analyse();
        }
        try {
          askEverything(typist, random, 12);
        } catch (RuntimeException | AssertionError failure) {
          throw new AssertionError("seed " + seed + ":\n" + text, failure);
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[",
        "Reg<",
        "let a = 1 in {",
        "if 1 then ",
        "W0.Low.",
        "list<",
        "!foreach(x, x, "
      })
  void endlessNesting(String opening) {
    try (Typist typist = Typist.rich(folder)) {
      typist.type("deftype T = T; class C : C { T t = " + opening.repeat(1500));
      askEverything(typist, new Random(0), 1);
      assertThat(typist.outline()).hasSize(2);
    }
  }

  private static String damaged(Random random) {
    StringBuilder text = new StringBuilder(SOUND);
    for (int edits = 1 + random.nextInt(30); edits > 0; edits--) {
      int start =
          text.offsetByCodePoints(0, random.nextInt(text.codePointCount(0, text.length()) + 1));
      int left = text.codePointCount(start, text.length());
      int cut = random.nextInt(40) == 0 ? left : Math.min(left, random.nextInt(8));
      String scrap = SCRAPS.get(random.nextInt(SCRAPS.size()));
      text.replace(
          start,
          text.offsetByCodePoints(start, cut),
          random.nextBoolean() ? scrap : " " + scrap + " ");
    }
    return text.toString();
  }

  private static void askEverything(Typist typist, Random random, int positions) {
    List<String> lines = typist.lines();
    Position end = new Position(lines.size() - 1, lines.get(lines.size() - 1).length());
    Range all = new Range(new Position(0, 0), end);
    typist.outline().forEach(entry -> checkEntry(entry.getRight(), all, lines));
    for (FoldingRange fold : typist.folds()) {
      assertThat(List.of(-1, fold.getStartLine(), fold.getEndLine(), lines.size()))
          .isInStrictOrder();
    }
    Position previous = all.getStart();
    for (Typist.Colour colour : typist.colours()) {
      checkInside(colour.range(), new Range(previous, end), lines);
      previous = colour.range().getEnd();
    }
    for (InlayHint hint : typist.hints(all)) {
      checkInside(new Range(hint.getPosition(), hint.getPosition()), all, lines);
    }
    for (int i = 0; i < positions; i++) {
      int line = random.nextInt(lines.size());
      Position at = i == 0 ? end : new Position(line, random.nextInt(lines.get(line).length() + 2));
      askAt(typist, at, lines);
      typist.colours(new Range(at, end)).forEach(colour -> checkInside(colour.range(), all, lines));
    }
  }

  private static void askAt(Typist typist, Position at, List<String> lines) {
    Range line =
        new Range(new Position(at.getLine(), 0), new Position(at.getLine(), Integer.MAX_VALUE));
    typist.complete(at).getItems().stream()
        .map(CompletionItem::getTextEdit)
        .map(edit -> edit.isLeft() ? edit.getLeft().getRange() : edit.getRight().getReplace())
        .distinct()
        .forEach(range -> checkInside(range, line, lines));
    SignatureHelp help = typist.signature(at);
    if (help != null) {
      int count = help.getSignatures().get(help.getActiveSignature()).getParameters().size();
      assertThat(List.of(0, help.getActiveParameter(), count)).isInOrder();
    }
  }

  private static void checkEntry(DocumentSymbol entry, Range outer, List<String> lines) {
    assertThat(entry.getName().strip()).isNotEmpty();
    checkInside(entry.getRange(), outer, lines);
    checkInside(entry.getSelectionRange(), entry.getRange(), lines);
    entry.getChildren().forEach(child -> checkEntry(child, entry.getRange(), lines));
  }

  private static void checkInside(Range inner, Range outer, List<String> lines) {
    assertThat(List.of(outer.getStart(), inner.getStart(), inner.getEnd(), outer.getEnd()))
        .isInOrder(IN_TEXT);
    for (Position place : List.of(inner.getStart(), inner.getEnd())) {
      assertWithMessage("line %s", place.getLine())
          .that(place.getCharacter())
          .isAtMost(lines.get(place.getLine()).length());
    }
  }
}
