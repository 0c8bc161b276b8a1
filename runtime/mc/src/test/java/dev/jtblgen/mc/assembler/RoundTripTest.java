package dev.jtblgen.mc.assembler;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.mc.Toy;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The encoder, the decoder, the printer and the assembler undo each other. */
final class RoundTripTest {
  private final AssemblyTable table = new Toy("+short").assembly().orElseThrow();
  private final Encoder encoder = new Encoder(table);
  private final Decoder decoder = new Decoder(table);

  @Test
  void whateverDecodesIsEncodedAsTheSameBytes() {
    Random random = new Random(7);
    Set<String> seen = new HashSet<>();
    for (int half = 0; half < 1 << 16; half++) {
      byte[] bytes = {
        (byte) half, (byte) (half >> 8), (byte) random.nextInt(), (byte) random.nextInt()
      };
      Optional<Decoder.Decoded> decoded = decoder.decode(bytes, 0, bytes.length);
      if (decoded.isPresent()) {
        MachineInstruction instruction = decoded.get().instruction();
        seen.add(instruction.opcode().name());
        assertThat(encoder.encode(instruction))
            .isEqualTo(Arrays.copyOf(bytes, decoded.get().size()));
      }
    }
    assertThat(seen).containsExactly("ADDI", "BUMP", "FAR", "HIGH", "NEAR", "NOP");
  }

  @Test
  void assemblyDecodesToItsOwnTextWhetherOrNotItIsCompressed() {
    Assembler assembler = new Assembler(table);
    InstructionPrinter printer = new InstructionPrinter(table);
    for (int value : new int[] {-32768, -9, -8, 0, 7, 8, 32767}) {
      for (int source = 0; source < 2; source++) {
        MachineInstruction instruction =
            MachineInstruction.of(
                Toy.Op.ADDI, Toy.register(1), Toy.register(source), Toy.number(value));
        String text = printer.print(instruction);
        assertThat(text).startsWith(value == 0 ? "mv" : "addi");
        byte[] bytes = assembler.assemble(text.getBytes(UTF_8), 0).image();
        assertThat(bytes).hasLength(source == 1 && value >= -8 && value <= 7 ? 2 : 4);
        assertThat(
                printer.print(decoder.decode(bytes, 0, bytes.length).orElseThrow().instruction()))
            .isEqualTo(text);
      }
    }
  }

  @Test
  void neitherPartOfAnInstructionNorOneOfAnAbsentFeatureDecodes() {
    assertThat(decoder.decode(new byte[] {1, 5, 7}, 0, 3)).isEmpty();
    Decoder plain = new Decoder(new Toy("").assembly().orElseThrow());
    assertThat(plain.decode(new byte[] {2, 0x74}, 0, 2)).isEmpty();
  }

  @Test
  void theEncoderRefusesWhatHasNoBits() {
    for (MachineOperand wrong :
        List.of(Toy.number(128), Toy.register(0), new MachineOperand.Symbol("x"))) {
      assertThrows(
          IllegalArgumentException.class,
          () -> encoder.encode(MachineInstruction.of(Toy.Op.NEAR, wrong)));
    }
  }
}
