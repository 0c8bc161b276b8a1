package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.text.IrReader;
import dev.jtblgen.sim.Launch;
import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Csmith programs, whose checksums come from running them on the host. {@code -Djtblgen.seeds=N}
 * tries the first N seeds.
 */
@Execution(ExecutionMode.CONCURRENT)
class RandomProgramsTest {
  private static final int RUNS_TOO_LONG = 3;

  static IntStream seeds() {
    return IntStream.rangeClosed(1, Integer.getInteger("jtblgen.seeds", 6));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void givesTheHostsChecksum(int seed, @TempDir Path folder) throws IOException {
    Oracles.program("csmith");
    Oracles.program("clang-22");
    Oracles.installed("/usr/include/csmith/safe_math.h");
    Path script = Oracles.root().resolve("backends/tools/src/test/scripts/random-kernel");
    for (Configuration configuration : List.of(Configuration.CUDA, Configuration.CYPRESS)) {
      String flavour = configuration.flavour();
      Oracles.Run made =
          Oracles.run(Oracles.program("python3"), script, seed, folder, "--flavour", flavour);
      assumeTrue(made.status() != RUNS_TOO_LONG, "this seed's program runs too long");
      assertWithMessage(made.errors()).that(made.status()).isEqualTo(0);
      Launch launch = Launch.read(folder.resolve("launch.json"));
      for (String name : List.of(".O0.ll", ".O2.ll")) {
        IrModule module = IrReader.read(folder.resolve(flavour + name));
        for (int level : new int[] {0, 2}) {
          configuration.assertRuns(configuration.machine(level).compile(module), launch);
        }
      }
    }
  }
}
