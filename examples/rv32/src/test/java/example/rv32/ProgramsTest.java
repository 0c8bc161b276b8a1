package example.rv32;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.codegen.CodeGenTarget;
import dev.jtblgen.codegen.MachineOptions;
import dev.jtblgen.ir.text.IrReader;
import dev.jtblgen.testing.internal.CrossTools;
import dev.jtblgen.testing.internal.Platform;
import dev.jtblgen.testing.internal.RandomProgram;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Compiled code runs under qemu. {@code -Djtblgen.seeds=N} tries N random programs. */
class ProgramsTest {
  private static final Path CALLS = Path.of("src/test/c/calls.c").toAbsolutePath();

  @TempDir Path folder;

  static String compile(Path ir, String features, int level) throws IOException {
    return CodeGenTarget.find("riscv32")
        .createMachine(MachineOptions.DEFAULT.withFeatures(features).withOptimizationLevel(level))
        .compile(IrReader.read(ir));
  }

  static IntStream seeds() {
    return RandomProgram.seeds(4);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aRandomProgramGivesTheHostsChecksum(int seed) throws IOException {
    RandomProgram.of(seed, Platform.RISCV32, folder)
        .assertRuns(
            (ir, level) -> compile(ir, (seed + level / 2) % 2 == 0 ? "+m" : "-m", level), folder);
  }

  @ParameterizedTest
  @CsvSource({"0, +m", "2, +m", "2, -m"})
  void callsAndIsCalledByClangsCode(int level, String features) throws IOException {
    CrossTools tools = new CrossTools(Platform.RISCV32, folder);
    Path callers = tools.object(CALLS);
    Path callees = tools.object(CALLS, "-DCALLEES");
    String expected = tools.run(callers, callees);
    assertThat(expected.lines().distinct().count()).isEqualTo(13);
    for (String side : List.of("-DCALLEES", "-DCALLERS")) {
      Path ir = tools.ir(CALLS, side, "-O" + level);
      Path ours =
          tools.assemble(
              compile(ir, features, level),
              features.equals("+m") ? "-march=rv32im" : "-march=rv32i");
      assertThat(tools.run(ours, side.equals("-DCALLEES") ? callers : callees)).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "+m, mul i64, ''",
    "+m, sdiv i32, ''",
    "+m, shl i64, ''",
    "+m, srem i64, __moddi3",
    "+m, udiv i64, __udivdi3",
    "+m, fadd double, __adddf3",
    "-m, mul i32, __mulsi3",
    "-m, mul i64, __muldi3",
    "-m, urem i8, __umodsi3",
    "-m, sdiv i16, __divsi3"
  })
  void callsOnlyTheUsualRoutine(String features, String operation, String routine)
      throws IOException {
    String ir =
        "define %1$s @f(%1$s %%a, %1$s %%b) {\n%%r = %2$s %%a, %%b\nret %1$s %%r\n}"
            .formatted(operation.substring(operation.indexOf(' ')), operation);
    String assembly = compile(Files.writeString(folder.resolve("f.ll"), ir), features, 2);
    assertThat(Pattern.compile("call\\s+(\\w+)").matcher(assembly).results().map(it -> it.group(1)))
        .containsExactlyElementsIn(routine.isEmpty() ? List.of() : List.of(routine));
  }

  @Test
  void aBranchOverMoreThanItsReachStillArrives() throws IOException {
    StringBuilder ir =
        new StringBuilder(
            """
            @count = global i32 0
            declare void @report(i64)
            define i32 @main() {
              br label %loop
            loop:
              %n = load volatile i32, ptr @count
              %next = add i32 %n, 1
            """);
    ir.append("  store volatile i32 %next, ptr @count\n".repeat(1500));
    ir.append(
        """
          %again = icmp ult i32 %next, 5
          br i1 %again, label %loop, label %done
        done:
          %wide = zext i32 %next to i64
          call void @report(i64 %wide)
          ret i32 0
        }
        """);
    String assembly = compile(Files.writeString(folder.resolve("f.ll"), ir), "+m", 2);
    assertThat(assembly).contains("_far0:");
    CrossTools tools = new CrossTools(Platform.RISCV32, folder);
    assertThat(tools.run(tools.assemble(assembly))).isEqualTo("0000000000000005\n");
  }
}
