package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.testing.internal.Oracles;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code jsim --td} on a program that clang and ld.lld have built. */
final class JsimProgramTest {
  @TempDir private static Path folder;

  @BeforeAll
  static void build() throws IOException {
    Path source = Oracles.root().resolve("backends/tools/src/test/machines/linux.c");
    Path object = folder.resolve("p.o");
    Path program = folder.resolve("p");
    succeed(
        "clang-22", "--target=riscv32", "-march=rv32im", "-O1", "-g", "-c", source, "-o", object);
    succeed("ld.lld-22", object, "-o", program);
    byte[] bytes = Files.readAllBytes(program);
    Files.write(folder.resolve("short"), Arrays.copyOf(bytes, 100));
    // e_machine
    bytes[18] = 40;
    Files.write(folder.resolve("foreign"), bytes);
    // li a0, 5; li a7, 93; ecall
    Files.write(
        folder.resolve("flat"),
        new byte[] {0x13, 5, 0x50, 0, (byte) 0x93, 8, (byte) 0xd0, 5, 0x73, 0, 0, 0});
  }

  private static void succeed(String tool, Object... arguments) {
    assertThat(Oracles.run(Oracles.program(tool), arguments).errors()).isEmpty();
  }

  private static Tool jsim(String words) {
    return Tool.run(folder, "jsim --td RV32 " + words);
  }

  @Test
  void theOutputTheStatusAndTheCountAreQemus() {
    // With one instruction in each block, the log has a line for each that runs.
    Oracles.Run qemu =
        Oracles.run(
            Oracles.program("env"),
            "QEMU_SINGLESTEP=1",
            "QEMU_ONE_INSN_PER_TB=1",
            Oracles.program("qemu-riscv32"),
            "-d",
            "exec,nochain",
            folder.resolve("p"));
    long count = qemu.errors().lines().filter(line -> line.startsWith("Trace")).count();
    Tool run = jsim("--stats ~p");
    assertThat(List.of(run.status(), run.output()))
        .isEqualTo(List.of(qemu.status(), qemu.output()));
    assertThat(run.errors()).matches("instructions: " + count + "\ncycles: \\d+\n");
  }

  @Test
  void argumentsAndStreamsArePassedOn() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    String[] words = {"--td", JmcRun.RV32.toString(), folder.resolve("p").toString(), "echo"};
    int status = Jsim.run(words, new ByteArrayInputStream("typed".getBytes(UTF_8)), out, err);
    // The status is the sum of EFAULT and EBADF.
    assertThat(new Tool(status, out.toString(UTF_8), err.toString(UTF_8)))
        .isEqualTo(new Tool(14 + 9, "typed", "echo"));
  }

  @Test
  void eachTableOfTheProfileAddsUpToTheCycles() {
    String[] tables = jsim("--profile --stats ~p").errors().split("\n\n", -1);
    assertThat(tables[0]).containsMatch("function\n.* sieve\n.* fibonacci\n");
    assertThat(tables[1]).containsMatch("(?m)^ +\\d+ +[\\d.]+% +\\d+  SB$");
    assertThat(tables[2]).containsMatch("0x\\p{XDigit}+ sieve\\+0x\\p{XDigit}+: b");
    for (String table : List.of(tables[0], tables[1])) {
      long sum =
          table.lines().skip(1).mapToLong(it -> Long.parseLong(it.substring(0, 12).strip())).sum();
      assertThat(tables[3]).endsWith("cycles: " + sum + "\n");
    }
  }

  @Test
  void aTraceHasALineForEachStep() {
    Tool run = jsim("--trace --base 0x20000 ~flat");
    assertThat(run.status()).isEqualTo(5);
    assertThat(run.errors().replaceAll(" +", " "))
        .isEqualTo(
            """
            0x20000 ? li a0, 5 a0=0x5
            0x20004 ? li a7, 93 a7=0x5d
            0x20008 ? ecall
            """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ~p null             | p: at 0x\\w+ in run\\+0x\\w+ \\(.*linux.c:45\\): bad access: a store of 4 bytes to 0x8,
          ~p constant         | a store of 1 byte to 0x\\w+, which is read-only
          ~p data             | in composite: bad access: .*, which is not executable
          ~p system           | in run.*: unknown system call 999
          ~p overflow         | in descend.*: bad access: a store .*, which is below the stack
          --max-steps=5000 ~p | in sieve.*: the step limit was reached after 5000 instructions
          -mattr=-m ~p        | in sieve.*: unknown instruction .*; it needs -mattr=\\+m
          ~p.o                | p.o: this is an object file
          ~short              | short: .*
          ~foreign            | foreign: .*machine 40
          ~flat               | flat: this is neither an ELF file nor Intel HEX; a flat image needs --base
          --base=0 ~p         | --base is for flat images
          --ram=0,4K ~p       | p: the program needs memory at 0x10000
          --print ~p          | --print is for GPU kernels
          --stats             | expected a program
          """)
  void aFailureIsOneLocatedLine(String words, String message) {
    Tool run = jsim(words);
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.errors()).matches("jsim: error: .*" + message + ".*\n");
  }

  @Test
  void aProgramNeedsItsDescription() {
    assertThat(Tool.run(folder, "jsim ~p").errors()).contains("name its machine with --td");
    assertThat(Tool.run(folder, "jsim --trace ~p").errors()).contains("--trace needs --td");
  }
}
