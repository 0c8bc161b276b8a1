package dev.jtblgen.lsp.internal.text;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.lang.source.SourceFile;
import java.util.List;
import java.util.Random;
import org.eclipse.lsp4j.Position;
import org.junit.jupiter.api.Test;

final class PositionsTest {
  private static final List<String> PIECES = List.of("a", "é", "€", "😀", "\n", "\r", "\r\n", "\t");

  /** Java's strings are UTF-16, so they are the oracle. */
  @Test
  void agreesWithJavasStrings() {
    Random random = new Random(1);
    for (int round = 0; round < 200; round++) {
      StringBuilder built = new StringBuilder(round % 2 == 0 ? "" : "\uFEFF");
      int first = built.length();
      random.ints(20, 0, PIECES.size()).forEach(piece -> built.append(PIECES.get(piece)));
      String text = built.toString();
      Positions positions = Positions.ofSent(SourceFile.of("a.td", text));
      for (int end = first; end < text.length(); end = text.offsetByCodePoints(end, 1)) {
        if (!text.startsWith("\r\n", end - 1)) {
          String[] lines = text.substring(0, end).split("\r\n|\r|\n", -1);
          Position place = new Position(lines.length - 1, lines[lines.length - 1].length());
          int offset = text.substring(0, end).getBytes(UTF_8).length;
          assertThat(positions.positionOf(offset)).isEqualTo(place);
          assertThat(positions.offsetOf(place)).isEqualTo(offset);
        }
      }
    }
  }

  @Test
  void aPositionOutsideTheTextIsItsNearerEnd() {
    Positions positions = Positions.ofSent(SourceFile.of("a.td", "ab\r\ncd"));
    assertThat(positions.offsetOf(new Position(0, Integer.MAX_VALUE))).isEqualTo(2);
    assertThat(positions.offsetOf(new Position(1, -1))).isEqualTo(4);
    assertThat(positions.offsetOf(new Position(Integer.MAX_VALUE, 0))).isEqualTo(6);
    assertThat(positions.offsetOf(new Position(-1, 1))).isEqualTo(0);
  }

  @Test
  void theMarkOfASavedFileHasNoColumn() {
    assertThat(Positions.ofSaved(SourceFile.of("a.td", "\uFEFFab")).positionOf(4))
        .isEqualTo(new Position(0, 1));
  }

  @Test
  void aLineInLatin1HasAColumnForEachByte() {
    SourceFile file = SourceFile.of("a.td", "ñòóôa".getBytes(ISO_8859_1));
    assertThat(Positions.ofSaved(file).positionOf(5)).isEqualTo(new Position(0, 5));
  }
}
