package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.codegen.CodeGenTarget;
import dev.jtblgen.codegen.MachineOptions;
import dev.jtblgen.ir.text.IrReader;
import dev.jtblgen.mc.assembler.Assembler;
import dev.jtblgen.mc.assembler.Program;
import dev.jtblgen.mc.registry.DescribedTarget;
import dev.jtblgen.testing.internal.Oracles;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The assembler reads a machine's own syntax, and so all that the compiler prints for it. */
final class DialectTest {
  private static final DescribedTarget TARGET =
      JmcRun.load(Oracles.root().resolve("backends/tools/src/test/machines/Accumulator.td"));
  private static final Assembler ASSEMBLER =
      new Assembler(TARGET.tables("", "").assembly().orElseThrow());

  private static Program assemble(String source) {
    return ASSEMBLER.assemble(source.getBytes(UTF_8), 0);
  }

  private static String bytesOf(String source) {
    Program program = assemble(source);
    assertThat(program.problems()).isEmpty();
    return HexFormat.of().formatHex(program.image());
  }

  @Test
  void whatTheCompilerPrintsIsAssembled() {
    String text =
        CodeGenTarget.of(TARGET)
            .createMachine(MachineOptions.DEFAULT)
            .compile(
                IrReader.read(
                    "in.ll",
                    """
                    @zeros = global [3 x i16] zeroinitializer
                    @pointer = global ptr @f
                    @number = constant i16 4660
                    define void @f(ptr %p) {
                      br label %again
                    again:
                      %v = load volatile i16, ptr @zeros
                      store volatile i16 %v, ptr %p
                      br label %again
                    }
                    """));
    assertThat(text).contains("st r1, (p0+0)");
    assertThat(text).contains("bra @BB");
    assertThat(bytesOf(text))
        .isEqualTo(
            "01011200" + "04110000" + "05010000" + "0301f0ff" + "3412" + "000000000000" + "0100");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ld r1, 5                  | 01010500
          ld r1, (5)                | 02010500
          ld r1, (2 + 3) * 2        | 01010a00
          top: ld r1, (top + 1)     | 02010100
          ld r1, (p2 - 2)           | 0421feff
          ld r1, $1F + 0ABh + %101  | 0101cf00
          bhs .+2                   | 03000200
          .float -1.5               | 0000c0bf
          .double 1e0               | 000000000000f03f
          .fill 2, 3, 0x010203      | 030201030201
          .fill 0, 4, 1             | ''
          """)
  void aStatementHasItsBytes(String source, String bytes) {
    assertThat(bytesOf(source)).isEqualTo(bytes);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          .setcpu "other"           | unknown directive
          .set reorder              | has no modes
          .res -1, 0                | a size cannot be -1
          .fill 1, 9, 0             | must be from 0 to 8
          .fill 1, 1, 256           | must be from -128 to 255
          .fill 1 << 62, 8, 1       | larger than 256 MiB
          .float 0x10               | expected a floating-point number
          """)
  void anythingElseIsRefused(String source, String message) {
    assertThat(assemble(source).problems().get(0).message()).contains(message);
  }

  /** The formula of the operand {@code odd}, which has every operator and function. */
  private static long odd(int field) {
    int rotated = ((field << 3) | (field >> 4)) & 0x7F;
    long first = (1L << (field + 20)) + (field % 2 == 0 ? field / 3 % 5 : 0);
    long middle =
        (field > 9 && field <= 40) || field == 2
            ? Integer.bitCount(field)
            : Long.numberOfTrailingZeros(field) + Math.abs(field << 28 >> 28);
    long count =
        (field != 5 ? 1 : 0)
            + (field >= 7 ? 1 : 0)
            + (field < 3 ? 1 : 0)
            + new long[] {11, 18, 1, 0}[field & 3];
    int reversed = Integer.reverse(field) >>> 23;
    return (first ^ (~(long) rotated >>> 50) ^ (reversed << 3) ^ middle ^ (count << 40))
        | (field == 0 ? 0 : 4);
  }

  @Test
  void aFormulaMeansWhatItDoesInC() {
    for (int field = 0; field < 64; field++) {
      assertThat(bytesOf("odd " + odd(field))).isEqualTo("0900%02x00".formatted(field));
    }
  }
}
