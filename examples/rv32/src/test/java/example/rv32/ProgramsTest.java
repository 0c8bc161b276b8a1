package example.rv32;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.math.BigInteger;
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
  private static final int RUNS_TOO_LONG = 3;

  @TempDir Path folder;

  static IntStream seeds() {
    return IntStream.rangeClosed(1, Integer.getInteger("jtblgen.seeds", 4));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aRandomProgramGivesTheHostsChecksum(int seed) throws IOException {
    Oracles.program("csmith");
    Oracles.program("clang-22");
    Oracles.installed("/usr/include/csmith/safe_math.h");
    Path script = Oracles.installed("../../backends/tools/src/test/scripts/random-kernel");
    Oracles.Run made =
        Oracles.run(Oracles.program("python3"), script, seed, folder, "--flavour", "riscv32");
    assumeTrue(made.status() != RUNS_TOO_LONG, "this seed's program runs too long");
    assertWithMessage(made.errors()).that(made.status()).isEqualTo(0);
    String expected =
        Files.readString(folder.resolve("launch.json"))
            .replaceFirst("(?s).*\"expect\":\\s*\\[\\s*(\\d+).*", "$1");
    Toolchain tools = new Toolchain(folder);
    Path main = tools.clang("checksum.c");
    for (int level : new int[] {0, 2}) {
      String features = (seed + level / 2) % 2 == 0 ? "+m" : "-m";
      String assembly =
          Toolchain.compile(folder.resolve("riscv32.O" + level + ".ll"), features, level);
      assertThat(
              new BigInteger(tools.execute(main, tools.assemble(assembly, features)).strip(), 16))
          .isEqualTo(new BigInteger(expected));
    }
  }

  @ParameterizedTest
  @CsvSource({"0, +m", "2, +m", "2, -m"})
  void callsAndIsCalledByClangsCode(int level, String features) throws IOException {
    Toolchain tools = new Toolchain(folder);
    Path callers = tools.clang("calls.c");
    Path callees = tools.clang("calls.c", "-DCALLEES");
    String expected = tools.execute(callers, callees);
    assertThat(expected.lines().distinct().count()).isEqualTo(13);
    for (String side : List.of("-DCALLEES", "-DCALLERS")) {
      Path ir = tools.clang("calls.c", side, "-O" + level, "-S", "-emit-llvm");
      Path ours = tools.assemble(Toolchain.compile(ir, features, level), features);
      assertThat(tools.execute(ours, side.equals("-DCALLEES") ? callers : callees))
          .isEqualTo(expected);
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
    String assembly = Toolchain.compile(Files.writeString(folder.resolve("f.ll"), ir), features, 2);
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
    String assembly = Toolchain.compile(Files.writeString(folder.resolve("f.ll"), ir), "+m", 2);
    assertThat(assembly).contains("_far0:");
    Toolchain tools = new Toolchain(folder);
    assertThat(tools.execute(tools.assemble(assembly, "+m"))).isEqualTo("0000000000000005\n");
  }
}
