package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The order of blocks, their shared and copied ends, and prologues that come late. */
class ControlFlowTest {
  private static final Path PATHS =
      Oracles.root().resolve("backends/tools/src/test/machines/paths.c");

  private static int onHost;

  @TempDir Path folder;

  @BeforeAll
  static void runOnHost(@TempDir Path shared) {
    Path program = shared.resolve("host");
    assertThat(Oracles.run(Oracles.program("clang-22"), "-DALONE", PATHS, "-o", program).status())
        .isEqualTo(0);
    onHost = Oracles.run(program).status();
  }

  @ParameterizedTest
  @CsvSource({"RV32, -O2", "RV32, -Os", "ARM, -O2", "PowerPC, -O2", "AVR, -O2", "MSP430, -O2"})
  void everyPathComputesWhatTheHostDoes(String example, String level) {
    JccRun run = JccRun.ofExample(folder, example).build(level + " -DALONE " + PATHS + " -o ~p");
    assertThat(run.status("~p")).isEqualTo(onHost);
  }

  private String rv32(String flags, String source) throws IOException {
    String declarations = "int g(int); void h(void); _Noreturn void stop(void);\n";
    JccRun run = JccRun.ofExample(folder, "RV32").write("f.c", declarations + source);
    return run.build(flags + " -S ~f.c -o ~f.s").read("f.s");
  }

  @Test
  void anEarlyReturnMakesNoFrameAndADebuggerIsToldSo() throws IOException {
    String source = "int f(int a, int b) { if (a == 0) return b; return g(a) + a + b; }";
    String described = rv32("-O2 -g", source);
    assertThat(described).containsMatch("(?s)f:.*beqz\\s+a0.*addi\\s+sp, sp, -16");
    String early =
        described.substring(described.indexOf("_early:"), described.indexOf(".cfi_endproc"));
    assertThat(early).contains("ret");
    assertThat(early).doesNotContainMatch("sp|\\.cfi");
    assertThat(rv32("-O0", source)).containsMatch("f:\\s+addi\\s+sp");
  }

  @Test
  void coldPathsComeLast() throws IOException {
    String text =
        rv32(
            "-O2",
            "int f(int a) { if (a > 5) stop(); if (__builtin_expect(g(a), 0)) h(); return g(1) + 1; }");
    assertThat(text).containsMatch("(?s)\\bret\\b.*call\\s+h\\b");
    assertThat(text).containsMatch("(?s)\\bret\\b.*call\\s+stop\\b");
    assertThat(text).doesNotContainMatch("(?s)\\bret\\b.*\\bret\\b");
  }

  @Test
  void callsThatMustStayApartAreNotMerged() throws IOException {
    String source =
        """
        %s void apart(void);
        volatile int v;
        int f(int a) {
          if (a == 1) { v = 3; apart(); stop(); }
          if (g(a)) { h(); apart(); stop(); }
          return 0;
        }
        """;
    String twice = "(?s)call\\s+apart.*call\\s+apart";
    assertThat(rv32("-O2", source.formatted(""))).doesNotContainMatch(twice);
    assertThat(rv32("-O2", source.formatted("__attribute__((nomerge))"))).containsMatch(twice);
  }
}
