package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertWithMessage;

import dev.jtblgen.testing.internal.Oracles;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Counts of bits, tests of ranges, narrowed and joined accesses and copies keep their meaning. */
final class IdiomsTest {
  private static final Path PROGRAM =
      Oracles.root().resolve("backends/tools/src/test/machines/idioms.c");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"RV32", "PowerPC", "MSP430", "AVR"})
  void eachIdiomAgreesWithItsModel(String example) {
    JccRun run = JccRun.ofExample(folder, example).build("-O2 " + PROGRAM + " -o ~p");
    assertWithMessage("the line of idioms.c that fails").that(run.status("~p")).isEqualTo(0);
  }
}
