package dev.jtblgen.mc.assembler;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.mc.Toy;
import dev.jtblgen.mc.hooks.AssemblyHooks;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.OperandDescriptor;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Expressions, layout, relaxation, compression and hooks, on a table that is built by hand. */
final class AssemblerTest {
  private static final int BASE = 0x100;

  private static Program assemble(Toy toy, String source) {
    return new Assembler(toy.assembly().orElseThrow()).assemble(source.getBytes(UTF_8), BASE);
  }

  private static String hex(Toy toy, String source) {
    Program program = assemble(toy, source);
    assertThat(program.problems()).isEmpty();
    return HexFormat.of().formatHex(program.image());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '=',
      quoteCharacter = '`',
      textBlock =
          """
          1 + 2 * 3 = 7
          (1 + 2) * 3 = 9
          10 - 3 - 2 = 5
          1 + 1 << 4 = 17
          1 + 2 & 2 = 3
          -7 / 2 = -3
          -7 % 2 = -1
          -1 >> 60 = 15
          1 << 64 = 0
          ~0x10 = -17
          !5 = 0
          2 < 3 = -1
          2 && 3 = 1
          0b101 + 010 + 'a' = 110
          %hi(0x12348000) = 4661
          %lo(0x12348000) = -32768
          end - start = 8
          %lo(end + 2) = 266
          later * 2 = 18
          """)
  void anExpressionHasTheValueThatGnuGivesIt(String expression, long value) {
    assertThat(hex(new Toy(""), "start: .8byte " + expression + "\nend: later = end - start + 1"))
        .isEqualTo(HexFormat.of().toHexDigits(Long.reverseBytes(value)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''     | j 1f; .zero 127; 1:                 | 129 | 057f
          ''     | j 1f; .zero 128; 1:                 | 132 | 03008000
          ''     | 1: j 1b                             | 2   | 05fe
          ''     | nop; j (1f >> 1) << 1; 1:           | 4   | 06000500
          ''     | j x; 1: x = 1b / 2 * 2              | 2   | 0500
          ''     | 1: j (2f - 1b) * 2; 2:              | 2   | 0504
          ''     | nop; .org (. + 7) / 8 * 8           | 8   | 06000000
          ''     | j 1f; j 2f; .zero 124; 1: .zero 3; 2: | 131 | 057e057f
          ''     | j 1f; j 2f; .zero 124; 1: .zero 4; 2: | 136 | 0300800003008000
          ''     | nop; .balign 8; .byte 1             | 9   | 060006000600060001
          ''     | .data; .byte 1; .text; nop          | 3   | 060001
          ''     | set r1, x; x:                       | 8   | 0404000001050801
          ''     | high r1, x; x:                      | 4   | 04040104
          ''     | addi r1, r1, 7                      | 4   | 01050700
          +short | addi r1, r1, 7; addi r1, r1, 8      | 6   | 027401050800
          +short | addi r1, r2, 7; mv r3, r3           | 6   | 01060700020c
          +short | set r1, 0x10001                     | 6   | 040400010214
          +short | x: addi r1, r1, %hi(x)              | 4   | 01050000
          +short | .option norvc; addi r1, r1, 7       | 4   | 01050700
          """)
  void eachInstructionTakesTheShortestFormThatFits(
      String features, String source, int size, String start) {
    String image = hex(new Toy(features), source);
    assertThat(image).startsWith(start);
    assertThat(image).hasLength(2 * size);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          .byte 1 / 0           | 8  | division by zero
          .byte 256             | 6  | 256 does not fit in 8 bits
          addi r1, r1, 32768    | 13 | must be from -32768 to 32767, not 32768
          addi r1, r1, r2       | 13 | not the register 'r2'
          j 1f; .zero 40000; 1: | 2  | is too far
          bump r1, 1            | 0  | needs the feature 'short'
          twice                 | 0  | has no encoding
          adi r1, r1, 1         | 0  | did you mean 'addi'
          nop; d missing        | 5  | undefined label 'missing'
          .rept 3; d y; .endr   | 9  | undefined label 'y'
          """)
  void aMistakeIsReportedAtItsPlace(String source, int offset, String message) {
    List<Program.Problem> problems = assemble(new Toy(""), source).problems();
    assertThat(problems).hasSize(1);
    assertThat(problems.get(0).message()).contains(message);
    assertThat(problems.get(0).start()).isEqualTo(offset);
  }

  @Test
  void aListingHasStructuredSymbols() {
    Program program = assemble(new Toy(""), "x: addi r1, r1, %lo(x-8)");
    assertThat(((Program.Code) program.listing().get(1)).instruction().operand(2))
        .isEqualTo(new MachineOperand.Relocated(Toy.LO, new MachineOperand.Symbol("x", -8)));
  }

  @Test
  void hooksAddToWhatATableDeclares() {
    AssemblyHooks hooks =
        new AssemblyHooks() {
          @Override
          public Optional<List<MachineInstruction>> expand(MachineInstruction pseudo) {
            return Optional.of(Collections.nCopies(2, MachineInstruction.of(Toy.Op.NOP)));
          }

          @Override
          public OptionalLong valueOfLabel(OperandDescriptor operand, long label, long address) {
            return OptionalLong.of(label - address);
          }

          @Override
          public Optional<String> faultOf(MachineInstruction instruction) {
            return instruction.operands().contains(Toy.register(0))
                ? Optional.of("cannot name r0")
                : Optional.empty();
          }
        };
    Toy toy = new Toy("", hooks);
    assertThat(hex(toy, "high r1, x; twice; x: j x")).isEqualTo("04040008" + "06000600" + "05fe");
    assertThat(assemble(toy, "mv r0, r1").problems().get(0).message())
        .isEqualTo("'mv' cannot name r0");
  }
}
