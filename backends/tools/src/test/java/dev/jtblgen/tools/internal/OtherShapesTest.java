package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** C runs on machines that are unlike the examples, and for which clang has no triple. */
final class OtherShapesTest {
  private static final Path MACHINES = Oracles.root().resolve("backends/tools/src/test/machines");

  /** What the program prints on the host, for the input "HAL". */
  private static final String PRINTED =
      """
      fffffffff8a4345e 1 fffffffffffffea4
      686aa 5c
      4 0 5 8
      3 5 7 123456789a 9
      1000 1 2 3 1000 1000
      IBM""";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"Wide, -O0, p", "Wide, -O2, p.bin", "Narrow, -O2, p.hex"})
  void aProgramPrintsWhatItDoesOnTheHost(String machine, String level, String output) {
    assertRuns(new JccRun(folder, MACHINES.resolve(machine + ".td")), level, output);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Wide", "Narrow"})
  void onlyEndlessRecursionIsBlamedOnTheStack(String machine) throws IOException {
    JccRun run = new JccRun(folder, MACHINES.resolve(machine + ".td"));
    run.write(
        "a.c",
        "int getchar(void), *none;\nint down(void) { return down() + 1; }\n"
            + "int main(void) { return getchar() == 'r' ? down() : *none; }");
    String memory = machine.equals("Wide") ? "--ram=0x1000,64K " : "";
    run.build("-w " + memory + "~a.c -o ~p");
    assertThat(run.simulate(memory + "~p", "r").errors()).contains("stack has probably overflowed");
    assertThat(run.simulate(memory + "~p", "n").errors())
        .endsWith("from 0x0, which has no memory\n");
  }

  static void assertRuns(JccRun run, String level, String output) {
    run.build(level + " " + MACHINES.resolve("freestanding.c") + " -o ~" + output);
    assertThat(run.simulate("~" + output, "HAL")).isEqualTo(new Tool(43, PRINTED, ""));
  }
}
