package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** gdb-multiarch debugs what jcc builds and jsim runs. Toy and MSP430 get the stand-in. */
final class GdbTest {
  private final Path gdb = Oracles.program("gdb-multiarch");

  @TempDir Path folder;

  private Debuggee start(String machine, Path source, String flags) {
    Oracles.program("clang-22");
    Path description = Debuggee.example(machine);
    if (machine.equals("Toy")) {
      assertThat(Tool.run(folder, "jtblgen new Toy ~toy").status()).isEqualTo(0);
      description = folder.resolve("toy/src/main/resources/Toy.td");
    }
    return new Debuggee(description, Debuggee.build(folder, description, source, "-g " + flags));
  }

  @ParameterizedTest
  @CsvSource({"RV32, a0", "ARM, r0", "PowerPC, r3", "Toy, r1"})
  void stopsAtALineStepsAndReadsARegister(String machine, String result) throws IOException {
    Debuggee debuggee = start(machine, Debuggee.SOURCES.resolve("sum.c"), "");
    String transcript =
        debuggee.gdb(
            gdb,
            """
            set print address off
            set print frame-info short-location
            break sum.c:19 if i == 3
            continue
            info locals
            print *p
            step
            next
            backtrace
            delete
            tbreak sum.c:22
            continue
            print i
            next
            print calls
            watch total
            finish
            print $%s + 0
            continue
            print hue
            print cells[0][0].whole
            set var total = 44
            continue
            """
                .formatted(result));
    assertThat(transcript.lines().map(String::strip).toList())
        .containsAtLeast(
            "i = 3",
            "s = 5",
            "calls = 40",
            "$1 = {x = 3, y = -4, low = 5, high = 6, next = }",
            "#0  square (n=3)",
            "#1  sum (count=3, p=)",
            "#2  main ()",
            "$2 = 9",
            "$3 = 43",
            "Old value = 7",
            "New value = 18")
        .inOrder();
    assertThat(transcript).containsMatch("\\$\\d = 18\n(.|\n)*\\$\\d = NEGATIVE\n\\$\\d = 257\n");
    // A stand-in must not show a result from the wrong register.
    boolean isStandIn = machine.equals("Toy");
    assertThat(transcript)
        .contains(isStandIn ? "Cannot determine contents" : "returned is $4 = 18");
    assertThat(transcript.replaceAll(".*calling convention.*", "")).doesNotContain("warning");
    assertThat(debuggee.result()).isEqualTo(new Tool(42, "", ""));
  }

  /** The variable of {@code main} is found only if each frame below it was unwound exactly. */
  @ParameterizedTest
  @CsvSource({"RV32, -O0", "ARM, -O2", "PowerPC, -O2", "MSP430, -O2"})
  void unwindsAtEveryInstruction(String machine, String level) throws IOException {
    Debuggee debuggee = start(machine, Debuggee.SOURCES.resolve("frames.c"), level);
    String transcript =
        debuggee.gdb(
            gdb,
            """
            set print address off
            set print frame-info short-location
            tbreak frames.c:40
            continue
            while sink == 0
              echo STEP\\n
              backtrace
              select-frame function main
              echo witness=
              output witness
              echo \\n
              stepi
            end
            continue
            """);
    List<String> steps = List.of(transcript.split("STEP\n", -1));
    assertThat(steps.size()).isGreaterThan(60);
    for (String step : steps.subList(1, steps.size())) {
      assertThat(step).contains("witness=12345\n");
      assertThat(step).doesNotContain("??");
    }
    assertThat(transcript)
        .containsMatch(
            "#0  keep .*\n#1  dynamic .*\n#2  variadic .*\n#3  twice .*\n#4  saving .*\n#5  main");
    assertThat(debuggee.result().status()).isEqualTo(0);
  }

  @Test
  void aFaultIsASignalAtItsLine() throws IOException {
    Path source =
        Files.writeString(
            folder.resolve("null.c"), "int *volatile p;\nint main(void) {\n  return *p;\n}\n");
    Debuggee debuggee = start("RV32", source, "");
    String transcript = debuggee.gdb(gdb, "continue\nmonitor disassemble 1\ncontinue\n");
    assertThat(transcript)
        .containsMatch("received signal SIGSEGV.*\n.*main \\(\\) at .*null.c:3\n");
    assertThat(transcript).containsMatch("=> 0x\\w+ <main\\+0x\\w+>:\tlw\t\\w+, 0\\(\\w+\\)\n");
    assertThat(transcript).contains("terminated with signal SIGSEGV");
    assertThat(debuggee.result().status()).isEqualTo(1);
    assertThat(debuggee.result().errors()).contains("null.c:3): bad access");
  }
}
