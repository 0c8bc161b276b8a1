package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.lang.TableGen;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lang.source.Span;
import dev.jtblgen.model.internal.TargetReader;
import dev.jtblgen.model.internal.board.BoardModel;
import dev.jtblgen.model.internal.board.BoardModel.Kind;
import dev.jtblgen.model.internal.board.BoardModel.Region;
import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The defaults and the errors of Board.td, on a small machine of 32 bits. */
final class BoardTest {
  private static final String INCLUDE = "include \"jtblgen/Board.td\"\n";

  private static TargetReader.Outcome outcome(String records) throws IOException {
    String text =
        Files.readString(Oracles.root().resolve("backends/tools/src/test/machines/Bare.td"))
            + records;
    RecordSet loaded = TableGen.loader().loadString("Bare.td", text).recordsOrThrow();
    Span root = new Span(SourceFile.of("Bare.td", text), 0, 0);
    return TargetReader.read(loaded, root, Set.of(TargetReader.Part.EVERYTHING));
  }

  private static BoardModel board(String records) throws IOException {
    return outcome(records).target().orElseThrow().board().orElseThrow();
  }

  @Test
  void aDescriptionWithClassesOfTheseNamesGetsTheDefaults() throws IOException {
    BoardModel board = board("class Ports; def : Ports; class RAM; def : RAM;");
    assertThat(board.regions())
        .containsExactly(new Region("ram", Kind.RAM, 0, 0x1000, 0x3FFF000, 0x1000));
    assertThat(board.ports().output()).hasValue(0xFFC);
    assertThat(board.ports().exit()).hasValue(0xFFF);
  }

  @Test
  void theDefaultMemoryAvoidsPortsAndDevices() throws IOException {
    BoardModel board =
        board(
            INCLUDE
                + "def : Ports { let Exit = 0x8000; } def : DeviceMemory<\"io\", 0x3000000, 16>;");
    assertThat(board.regions())
        .contains(new Region("ram", Kind.RAM, 0, 0x8001, 0x3000000 - 0x8001, 0x8001));
    assertThat(board.ports().output()).isEmpty();
  }

  @Test
  void realMemoriesGetNoPortsThatWereNotStated() throws IOException {
    assertThat(board(INCLUDE + "def : RAM<\"ram\", 0x100, 16>;").ports().exit()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          def : RAM<"a", 0, 16>; def : ROM<"b", 15, 16>;                  | overlaps 'a'
          def : RAM<"a", 0, 16>; def : ROM<"a", 16, 16>;                  | two regions
          def : RAM<"a", 0, 16>; def : ROM<"b", 16, 1> { let FileOrigin = 8; } | in an ELF file
          def : RAM<"a", 0xFFFFFFFF, 2>;                                  | ends beyond 0xffffffff
          def : RAM<"a", 0, 0>;                                           | at least one byte
          def : RAM<"a", 0, 1> { let Space = 3; }                         | no MemorySpace
          def : ROM<"a", 0, 16>;                                          | the stack needs a RAM
          def : RAM<"a", 0, 16>; def : Ports { let Exit = 15; }           | lies in the region 'a'
          def : Ports { let Exit = 1; let Output = 1; }                   | different addresses
          def : Ports { let InputEnded = StatusBits<1>; }                 | there is no Input
          def : Ports { let Output = 1; let OutputReady = StatusBits<2, 256>; } | from 1 to 0xFF
          def : SystemCalls<RET, A2, [A0], A0>;                           | must be able to end
          def : SystemCalls<ADD, A2, [A0], A0> { let Exit = [1]; }        | must have no operands
          def : SystemCalls<RET, A0, [A0], A0> { let Exit = [1]; }        | a register of their own
          def : SystemCalls<RET, A2, [A0], A0> { let Exit = [1]; let Read = 2; } | Read three
          def : SystemCalls<RET, A2, [A0], A0> { let Exit = [1]; let Read = 1; } | has the number 1
          def : VectorTable<0, ["_start"]>;                               | has the address 0x0
          def : VectorTable<0x1000, ["a b"]>;                             | names of one or more
          def : ClangTarget<"msp430", ["-o"]>;                            | each flag starts
          """)
  void aMistakeIsAnErrorInItsLine(String records, String expected) throws IOException {
    Diagnostic error =
        outcome(INCLUDE + records).problems().stream()
            .filter(Diagnostic::isError)
            .findFirst()
            .orElseThrow();
    assertThat(error.message()).contains(expected);
    assertThat(error.tag()).isEqualTo("board");
    Span place = error.span().orElseThrow();
    assertThat(place.file().line(place.line()).text()).isEqualTo(records);
  }
}
