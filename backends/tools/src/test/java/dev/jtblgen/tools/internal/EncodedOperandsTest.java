package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.mc.assembler.Assembler;
import dev.jtblgen.mc.assembler.AssemblyTable;
import dev.jtblgen.mc.assembler.Decoder;
import dev.jtblgen.mc.assembler.InstructionPrinter;
import dev.jtblgen.mc.assembler.Program;
import dev.jtblgen.mc.assembler.Samples;
import dev.jtblgen.mc.registry.DescribedTarget;
import dev.jtblgen.testing.internal.EncodingAgreement;
import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Operands with formulas and lists of registers, on a few of ARM's instructions. */
final class EncodedOperandsTest {
  static final Path DESCRIPTION =
      Oracles.root().resolve("backends/tools/src/test/machines/Formulas.td");
  static final DescribedTarget TARGET = JmcRun.load(DESCRIPTION);
  static final AssemblyTable TABLE = TARGET.tables("", "").assembly().orElseThrow();

  @TempDir private Path folder;

  static Program assemble(String source) {
    return new Assembler(TABLE).assemble(source.getBytes(UTF_8), 0);
  }

  private EncodingAgreement llvm() {
    return new EncodingAgreement(folder, "-triple=armv7a", "-mattr=+vfp3");
  }

  @Test
  void everyInstructionHasTheBytesOfLlvmMc() throws IOException {
    Samples samples = Samples.of(TABLE, 1, 200);
    EncodingAgreement.Counts counts =
        llvm().check(samples.source(), samples.image(), samples.faults());
    assertThat(counts.agreed()).isGreaterThan(2_500);
    assertThat(counts.refused()).isLessThan(50);
  }

  @Test
  void theComparisonNoticesOneWrongBitAndAnInstructionThatIsLeftOut() {
    Samples samples = Samples.of(TABLE, 1, 2);
    byte[] wrong = samples.image();
    wrong[wrong.length - 2] ^= 1;
    assertThat(
            assertThrows(
                AssertionError.class, () -> llvm().check(samples.source(), wrong, List.of())))
        .hasMessageThat()
        .contains("llvm-mc gives");
    assertThat(
            assertThrows(
                AssertionError.class,
                () -> llvm().ignoring("^uxtb").check(samples.source(), samples.image(), List.of())))
        .hasMessageThat()
        .contains("UXTB was not covered");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ldm r0, {lr, r4-r7}       | ldm r0, {r4-r7, lr}
          ldm r0, {r1-r2,r11-r12,lr} | ldm r0, {r1, r2, r11, r12, lr}
          stm r0, { R4 - r6 }       | stm r0, {r4, r5, r6}
          vpush {d8-d9, d10}        | vpush {d8, d9, d10}
          add r0, r1, #0xf000000f   | add r0, r1, #-268435441
          ldr r0, [r1, #-4095]      | ldr r0, [r1, #-4095]
          """)
  void textComesBackInItsUsualForm(String source, String printed) {
    byte[] bytes = assemble(source).image();
    assertThat(
            new InstructionPrinter(TABLE)
                .print(new Decoder(TABLE).decode(bytes, 0, 4).orElseThrow().instruction()))
        .isEqualTo(printed);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          eor r0, r1, #0x101     | cannot be 257, which its field cannot hold
          lsr r0, r1, #0         | must be from 1 to 32, not 0
          uxtb r0, r1, ror #0    | must be a multiple of 8 from 8 to 24, not 0
          vldr d0, [r1, #-2]     | must be a multiple of 4 from -1020 to 1020, not -2
          vpush {d1, d3}         | cannot be this list of registers
          ldm r0, {}             | expected a register of Listed, not '}'
          ldm r0, {r1, sp}       | expected a register of Listed, not 'sp'
          ldm r0, {r12-lr}       | cannot be this list of registers
          ldm r0, {r5-r4}        | expected a register that is not below the start of the range
          ldm r0, {r1            | expected '}'
          """)
  void aMisfitIsExplained(String source, String message) {
    assertThat(assemble(source).problems().get(0).message()).contains(message);
  }
}
