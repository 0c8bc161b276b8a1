package dev.jtblgen.iss;

import static com.google.common.truth.Truth.assertThat;
import static dev.jtblgen.iss.Terms.apply;
import static dev.jtblgen.iss.Terms.constant;
import static dev.jtblgen.mc.ValueType.I32;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.mc.behaviour.Cell;
import dev.jtblgen.mc.behaviour.Effect;
import dev.jtblgen.mc.behaviour.Term;
import dev.jtblgen.mc.board.MemoryRegion;
import dev.jtblgen.mc.select.Operation;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How programs get into memory. */
final class ExecutableTest {
  private static Executable hex(String text) {
    return Executable.read("a.hex", text.replace(" ", "\n").getBytes(UTF_8));
  }

  @Test
  void intelHexMayHaveAByteOrderMarkAndAStart() {
    // A trap, then: add r1, r0, 9; sb r1, r0, 0xF2.
    String text =
        "\uFEFF:020000020010EC\r :0C0000000C00000001100009041000F2C8\r :0400000500000104F2\r :00000001FF\r ";
    assertThat(Probe.builder().load(hex(text)).run()).isEqualTo(new Stop.Exited(9));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          :0100000000FF                 | a.hex:1: the file has no end record
          :0100000000FF :0100000000FE   | a.hex:2: the record's checksum is wrong
          :0200000000FE                 | a.hex:1: the record's length is wrong
          :0100000000FG                 | a.hex:1: expected a colon
          :00000006FA                   | a.hex:1: the record's type is unknown
          :0100000400FB                 | a.hex:1: a record of this type has 2 bytes
          :00000001FF :00000001FF       | a.hex:2: text follows the end record
          :00000001FF                   | a.hex: the file has nothing to load
          :01900000006F :00000001FF     | needs memory at 0x9000, but the machine has only rom at 0x100
          hello                         | a.hex: this is neither an ELF file nor Intel HEX
          """)
  void aBadFileIsRefused(String text, String message) {
    assertThat(assertThrows(ProgramException.class, () -> Probe.builder().load(hex(text))))
        .hasMessageThat()
        .contains(message);
  }

  @Test
  void aHugeMemoryGrowsUnderTranslatedCode() {
    List<Cell> cells = RandomEffects.cells(I32);
    Term address = new Term.Read(cells.get(14));
    List<Effect> effects =
        List.of(
            new Effect.Store(0, address, address),
            new Effect.Write(
                cells.get(14), apply(Operation.ADD, I32, address, constant(I32, 1024))),
            new Effect.Jump(constant(I32, Probe.RAM)));
    Simulation simulation =
        new InventedMachine(cells, I32, false, (row, at) -> effects)
            .builder(List.of(new MemoryRegion("ram", 0, Probe.RAM, 0xF000_0000L, true, Probe.RAM)))
            .load(
                Executable.flat(
                    "a", InventedMachine.instruction(InventedMachine.ROW, 0), Probe.RAM));
    simulation.set(simulation.register("r14"), 0xE000_0000L);
    assertThat(simulation.run(24 << 10)).isEqualTo(new Stop.LimitReached());
    for (int mebibyte = 0; mebibyte < 24; mebibyte++) {
      long at = 0xE000_0400L + ((long) mebibyte << 20);
      assertThat(simulation.read(0, at, 4))
          .isEqualTo(new byte[] {0, 4, (byte) (at >> 16), (byte) (at >> 24)});
    }
  }
}
