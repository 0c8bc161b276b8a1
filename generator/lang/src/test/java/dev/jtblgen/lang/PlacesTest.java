package dev.jtblgen.lang;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lang.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Offsets, lines and columns, and the excerpts that diagnostics make of them. */
class PlacesTest {
  @Test
  void columnsCountCharactersAndLeadBackToOffsets() {
    Random random = new Random(1);
    List<String> characters = List.of("a", "\t", "é", "€", "😀");
    List<String> lineEnds = List.of("\n", "\r", "\r\n");
    StringBuilder text = new StringBuilder("\ufeff");
    List<int[]> places = new ArrayList<>();
    for (int line = 1; line <= 50; line++) {
      int length = 1 + random.nextInt(8);
      for (int column = 1; column <= length + 1; column++) {
        places.add(new int[] {text.toString().getBytes(UTF_8).length, line, column, length});
        List<String> choices = column <= length ? characters : lineEnds;
        text.append(choices.get(random.nextInt(choices.size())));
      }
    }
    SourceFile file = SourceFile.of("f", text.toString());
    for (int[] place : places) {
      assertThat(new Span(file, place[0], place[0]).toString())
          .isEqualTo("f:" + place[1] + ":" + place[2]);
      assertThat(file.offsetOf(place[1], place[2])).isEqualTo(place[0]);
      assertThat(file.line(place[1]).text().codePoints().count()).isEqualTo(place[3]);
      assertThat(file.offsetOf(place[1], 99)).isEqualTo(file.line(place[1]).end());
      assertThat(file.offsetOf(place[1], -5)).isEqualTo(file.line(place[1]).start());
    }
  }

  @Test
  void aLineThatIsNotUtf8HasAColumnForEachByte() {
    SourceFile file = SourceFile.of("f", new byte[] {(byte) 0xA9, (byte) 0xE9, 'x', '\n'});
    assertThat(Diagnostic.error("t", new Span(file, 2, 3), "m").toString())
        .isEqualTo("f:1:3: error: m [t]\n©éx\n  ^\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a", "é", "😀"})
  void aLongLineIsShownAroundTheCaret(String filler) {
    SourceFile file = SourceFile.of("f", filler.repeat(1000) + "xyz" + filler.repeat(1000));
    int start = filler.getBytes(UTF_8).length * 1000;
    assertThat(
            Diagnostic.error("t", new Span(file, start, start + 3), "m")
                .toString()
                .lines()
                .toList())
        .containsExactly(
            "f:1:1001: error: m [t]",
            "..." + filler.repeat(120) + "xyz" + filler.repeat(117) + "...",
            " ".repeat(123) + "^~~")
        .inOrder();
  }
}
