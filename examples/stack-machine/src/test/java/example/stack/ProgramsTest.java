package example.stack;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.codegen.CodeGenTarget;
import dev.jtblgen.codegen.MachineOptions;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.text.IrReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Programs are compiled, and run on the interpreter. */
class ProgramsTest {
  private static final Path PROGRAMS = Path.of("src/test/resources/programs.ll");

  private static String compile(String ir, int level) {
    return CodeGenTarget.find("stack")
        .createMachine(MachineOptions.DEFAULT.withOptimizationLevel(level))
        .compile(IrReader.read("program.ll", ir));
  }

  private static Interpreter load(Path file, int level) throws IOException {
    return new Interpreter(compile(Files.readString(file), level));
  }

  private static List<Integer> words(long value) {
    return List.of((int) value, (int) (value >> 32));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 2})
  void loopsAndCallsGiveTheKnownNumbers(int level) throws IOException {
    assertThat(load(Path.of("gcd.ll"), level).call("gcd", 1071, 462)).containsExactly(21);
    Interpreter machine = load(PROGRAMS, level);
    assertThat(machine.call("fibonacci", 90)).isEqualTo(words(2_880_067_194_370_816_120L));
    assertThat(machine.call("ackermann", 3, 3)).containsExactly(61);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 2})
  void memoryHoldsFramesAndVariables(int level) throws IOException {
    Interpreter machine = load(PROGRAMS, level);
    assertThat(machine.call("primesBelow1000")).containsExactly(168);
    // The standard check value of CRC-32.
    assertThat(machine.call("crc32")).containsExactly(0xCBF43926);
    assertThat(machine.call("passByValue")).containsExactly(107, 7, -2).inOrder();
    assertThat(machine.call("passMore")).containsExactly(966);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 2})
  void wideArithmeticAgreesWithJava(int level) throws IOException {
    Interpreter machine = load(PROGRAMS, level);
    Random random = new Random(level);
    for (int round = 0; round < 100; round++) {
      long a = random.nextLong();
      long b = (random.nextLong() >> random.nextInt(Long.SIZE)) | 1;
      long[] expected = {a * b, a / b, a - b};
      for (int which = 0; which < expected.length; which++) {
        assertThat(
                machine.call(
                    "calculate", which, (int) a, (int) (a >> 32), (int) b, (int) (b >> 32)))
            .isEqualTo(words(expected[which]));
      }
    }
  }

  @Test
  void anExpressionNeedsNoLocalsOfItsOwn() {
    String ir =
        """
        define i32 @f(i32 %a, i32 %b) {
          %sum = add i32 %a, %b
          %product = mul i32 %a, %b
          %r = sub i32 %sum, %product
          ret i32 %r
        }
        """;
    assertThat(compile(ir, 2).replaceAll("\\s+", " ").strip())
        .isEqualTo(".func f 0 1 set l0 set l1 get l1 get l0 add get l1 get l0 mul sub return");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          %r = call float @elsewhere(float %x) | 'elsewhere' is not defined in this module
          %r = fadd float %x, %x               | fadd
          """,
      quoteCharacter = '"')
  void whatTheMachineLacksIsRefusedAtItsLine(String instruction, String reason) {
    String ir =
        "declare float @elsewhere(float)\ndefine float @f(float %x) {\n"
            + instruction
            + "\nret float %r\n}";
    IrException refusal = assertThrows(IrException.class, () -> compile(ir, 2));
    assertThat(refusal).hasMessageThat().startsWith("program.ll:3:");
    assertThat(refusal.reason()).contains(reason);
  }
}
