package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.testing.internal.Oracles;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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

  static void assertRuns(JccRun run, String level, String output) {
    run.build(level + " " + MACHINES.resolve("freestanding.c") + " -o ~" + output);
    assertThat(run.simulate("~" + output, "HAL")).isEqualTo(new Tool(43, PRINTED, ""));
  }
}
