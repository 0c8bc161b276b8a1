package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.testing.internal.CrossTools;
import dev.jtblgen.testing.internal.Oracles;
import dev.jtblgen.testing.internal.Platform;
import dev.jtblgen.testing.internal.RandomCalls;
import dev.jtblgen.testing.internal.RandomProgram;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Code for described conventions calls clang's code under qemu, and is called by it. */
class CallsAgreeTest {
  static final Path MACHINES = Oracles.root().resolve("backends/tools/src/test/machines");
  private static final int FUNCTIONS = 20;

  @TempDir Path folder;

  static IntStream seeds() {
    return RandomProgram.seeds(1);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void i386WithCalleesThatPop(int seed) throws IOException {
    RandomCalls calls = new RandomCalls(seed).withConventions("stdcall", "fastcall", "regparm(3)");
    check(calls, Platform.I386, "I386.td");
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void mipsWithAHomeArea(int seed) throws IOException {
    check(new RandomCalls(seed), Platform.MIPS, "Mips.td");
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void rv32WithQuads(int seed) throws IOException {
    RandomCalls calls = new RandomCalls(seed).with("Quad", "Quad");
    check(calls, Platform.RISCV32, "RV32Calls.td");
  }

  private void check(RandomCalls calls, Platform platform, String description) throws IOException {
    calls
        .functions(FUNCTIONS)
        .assertAgreesWithClang(
            new CrossTools(platform, folder), (ir, level) -> compile(description, ir, level));
  }

  static String compile(String description, Path ir, int level) {
    JllcRun run = run(description, "", "-O" + level, ir.toString());
    assertThat(run.errors()).isEmpty();
    return run.output();
  }

  static JllcRun run(String description, String input, String level, String file) {
    return JllcRun.jllc(
        input,
        "--td=" + MACHINES.resolve(description),
        "-I" + JmcRun.RV32.getParent(),
        level,
        file);
  }
}
