package dev.jtblgen.sim;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Proves the PTX interpreter on a compiler that is known to be right. */
class AcceptanceTest {
  private static final Path KERNELS = Oracles.root().resolve("backends/sim/src/test/kernels");

  static List<String> kernels() throws IOException {
    try (Stream<Path> entries = Files.list(KERNELS)) {
      return entries
          .filter(Files::isDirectory)
          .map(path -> path.getFileName().toString())
          .sorted()
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("kernels")
  void runsWhatLlcMakes(String kernel) throws IOException {
    Path folder = KERNELS.resolve(kernel);
    Launch launch = Launch.read(folder.resolve("launch.json"));
    for (String level : List.of("O0", "O2")) {
      Path input = folder.resolve("cuda." + level + ".ll");
      Oracles.Run llc =
          Oracles.run(Oracles.program("llc-22"), "-mcpu=sm_80", "-" + level, input, "-o", "-");
      assertThat(new Simulator().run(kernel, llc.output(), launch).mismatches()).isEmpty();
    }
  }
}
