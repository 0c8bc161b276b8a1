package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * The inputs of LLVM's own NVPTX tests: each becomes PTX that ptxas takes, or a located refusal.
 */
class LlvmInputsTest {
  private static final int LEAST_ACCEPTED = 180;

  @Test
  void compilesOrRefusesEach() throws IOException {
    Path folder = Oracles.llvmSource().resolve("test/CodeGen/NVPTX");
    List<Path> files;
    try (Stream<Path> all = Files.list(folder)) {
      files = all.filter(file -> file.toString().endsWith(".ll")).sorted().toList();
    }
    int accepted = 0;
    for (Path file : files) {
      JllcRun run =
          JllcRun.jllc(
              "", "-mtriple=nvptx64-nvidia-cuda", "-mcpu=sm_90", "-mattr=+ptx80", file.toString());
      if (run.status() == 0) {
        Configuration.CUDA.assertAssembles(run.output());
        accepted++;
      } else {
        assertThat(run.errors()).containsMatch("\\.ll:\\d+:\\d+: error: ");
      }
    }
    System.out.println(accepted + " of " + files.size() + " inputs were compiled");
    assertThat(accepted).isAtLeast(LEAST_ACCEPTED);
  }
}
