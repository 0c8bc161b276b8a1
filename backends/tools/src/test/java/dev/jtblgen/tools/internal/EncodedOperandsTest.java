package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.codegen.CodeGenTarget;
import dev.jtblgen.codegen.MachineOptions;
import dev.jtblgen.ir.text.IrReader;
import dev.jtblgen.mc.assembler.Assembler;
import dev.jtblgen.mc.assembler.AssemblyTable;
import dev.jtblgen.mc.assembler.Decoder;
import dev.jtblgen.mc.assembler.InstructionPrinter;
import dev.jtblgen.mc.assembler.Program;
import dev.jtblgen.mc.assembler.Samples;
import dev.jtblgen.mc.registry.DescribedTarget;
import dev.jtblgen.testing.internal.EncodingAgreement;
import dev.jtblgen.testing.internal.ManualPage;
import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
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
    // Only for sp does llvm-mc prefer a pool to a move.
    EncodingAgreement.Counts counts =
        llvm().ignoring("^ldr sp, =").check(samples.source(), samples.image(), samples.faults());
    assertThat(counts.agreed()).isGreaterThan(2_500);
    assertThat(counts.refusals()).isEmpty();
  }

  @Test
  void theComparisonNoticesOneWrongBitAndAnInstructionThatIsLeftOut() {
    // Within assertThrows, a skip would count as a failure.
    Stream.of("llvm-mc-22", "ld.lld-22").forEach(Oracles::program);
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
          vmov.f64 d0, #0.1      | is a number that its field cannot hold
          vpush {d1, d3}         | cannot be this list of registers
          ldm r0, {}             | expected a register of Listed, not '}'
          ldm r0, {r1, sp}       | expected a register of Listed, not 'sp'
          ldm r0, {r12-lr}       | cannot be this list of registers
          ldm r0, {r5-r4}        | expected a register that is not below the start of the range
          ldm r0, {r1            | expected '}'
          """)
  void anOperandMismatchIsExplained(String source, String message) {
    assertThat(assemble(source).problems().get(0).message()).contains(message);
  }

  @Test
  void theManualsLinesHaveTheBytesInTheirComments() throws IOException {
    ManualPage page = ManualPage.read("operands");
    Path description = Files.write(folder.resolve("Tiny.td"), page.blocks("tablegen"));
    AssemblyTable table = JmcRun.load(description).tables("", "").assembly().orElseThrow();
    String source = String.join("", page.blocks("asm"));
    Program program = new Assembler(table).assemble(source.getBytes(UTF_8), 0);
    assertThat(program.problems()).isEmpty();
    assertThat(HexFormat.of().formatHex(program.image()))
        .isEqualTo(source.replaceAll(".*#|\\s", ""));
    assertThat(Samples.of(table, 1, 20).faults()).isEmpty();
  }

  @Test
  void aConstantOrAnOffsetIsFoldedOnlyIfItsFieldHoldsIt() {
    String text =
        CodeGenTarget.of(TARGET)
            .createMachine(MachineOptions.DEFAULT)
            .compile(
                IrReader.read(
                    "in.ll",
                    """
                    define i32 @f(ptr %p) {
                      %near = getelementptr i8, ptr %p, i32 -4092
                      %far = getelementptr i8, ptr %p, i32 4096
                      %a = load i32, ptr %near
                      %b = add i32 %a, -1020
                      %c = xor i32 %b, -268435441
                      %d = xor i32 %a, 257
                      store i32 %d, ptr %far
                      ret i32 %c
                    }
                    """));
    assertThat(text.replaceAll("r\\d+", "r").lines().map(String::strip).toList())
        .containsAtLeast(
            "ldr r, [r, #-4092]",
            "sub r, r, #1020",
            "eor r, r, #-268435441",
            "eor r, r, r",
            "add r, r, #4096",
            "str r, [r, #0]");
  }
}
