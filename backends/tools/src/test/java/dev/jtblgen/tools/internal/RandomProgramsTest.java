package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.text.IrReader;
import dev.jtblgen.sim.Launch;
import dev.jtblgen.testing.internal.CrossTools;
import dev.jtblgen.testing.internal.Platform;
import dev.jtblgen.testing.internal.RandomProgram;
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
  static IntStream seeds() {
    return RandomProgram.seeds(6);
  }

  static IntStream fewerSeeds() {
    return RandomProgram.seeds(1);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void givesTheHostsChecksum(int seed, @TempDir Path folder) throws IOException {
    for (Configuration configuration : List.of(Configuration.CUDA, Configuration.CYPRESS)) {
      String flavour = configuration.flavour();
      Path files = RandomProgram.files(seed, flavour, folder);
      Launch launch = Launch.read(files.resolve("launch.json"));
      for (String name : List.of(".O0.ll", ".O2.ll")) {
        IrModule module = IrReader.read(files.resolve(flavour + name));
        for (int level : new int[] {0, 2}) {
          configuration.assertRuns(configuration.machine(level).compile(module), launch);
        }
      }
    }
  }

  /**
   * An int of the MSP430 is as wide as one of the AVR, for which other compilers give the value.
   */
  @ParameterizedTest
  @MethodSource("fewerSeeds")
  void givesTheAvrsChecksumOnTheMsp430(int seed, @TempDir Path folder) throws IOException {
    assumeTrue(seed != 86 && seed != 323, "neither our code nor llc's fits in the ROM");
    RandomProgram program = RandomProgram.of(seed, Platform.AVR, folder);
    String expected = program.checksum(new CrossTools(Platform.AVR, folder));
    JccRun run = JccRun.ofExample(folder, "MSP430");
    run.write(
        "main.c",
        """
        int putchar(int);
        void random_kernel(unsigned long long *checksum);
        int main(void) {
          unsigned long long sum;
          random_kernel(&sum);
          for (int at = 60; at >= 0; at -= 4) putchar("0123456789abcdef"[sum >> at & 15]);
          putchar(10);
        }
        """);
    run.build("-O2 -w -I/usr/include/csmith " + program.source() + " ~main.c -o ~p");
    assertThat(run.simulate("~p", "")).isEqualTo(new Tool(0, expected, ""));
  }
}
