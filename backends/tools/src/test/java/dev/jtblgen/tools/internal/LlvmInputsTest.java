package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * The inputs of LLVM's own NVPTX tests: each becomes PTX that ptxas takes, unless no correct PTX
 * exists for it.
 */
class LlvmInputsTest {
  /** Why an input cannot be compiled, as the refusal says it. */
  private enum Obstacle {
    /**
     * PTX has no initializer for shared memory, so a kernel must fill the variable. Here a kernel
     * of another module could reach the variable. llc drops the zeros, and refuses other values.
     */
    EXPORTED_SHARED_INITIALIZER("shared memory cannot have an initializer if other modules"),

    /** An entry has no result, and a launch could not receive one. ptxas refuses llc 19's text. */
    KERNEL_WITH_RESULT("a kernel cannot return a value"),

    /** No identifier of PTX has a dot, and under another name the variable would not be found. */
    EXPORTED_NAME_WITH_DOT("cannot be a name in PTX");

    private final String message;

    Obstacle(String message) {
      this.message = message;
    }
  }

  private static final Map<String, Obstacle> IMPOSSIBLE =
      Map.of(
          "access-non-generic.ll", Obstacle.EXPORTED_SHARED_INITIALIZER,
          "common-linkage.ll", Obstacle.EXPORTED_SHARED_INITIALIZER,
          "globals_lowering.ll", Obstacle.EXPORTED_SHARED_INITIALIZER,
          "gvar-init.ll", Obstacle.EXPORTED_SHARED_INITIALIZER,
          "machine-sink.ll", Obstacle.EXPORTED_SHARED_INITIALIZER,
          "short-ptr.ll", Obstacle.EXPORTED_SHARED_INITIALIZER,
          "intr-range.ll", Obstacle.KERNEL_WITH_RESULT,
          "lower-args-gridconstant.ll", Obstacle.KERNEL_WITH_RESULT,
          "nvvm-reflect-arch-O0.ll", Obstacle.EXPORTED_NAME_WITH_DOT);

  @Test
  void compilesEachThatHasCorrectPtx() throws IOException {
    Path folder = Oracles.llvmSource().resolve("test/CodeGen/NVPTX");
    List<Path> files;
    try (Stream<Path> all = Files.list(folder)) {
      files = all.filter(file -> file.toString().endsWith(".ll")).sorted().toList();
    }
    assertThat(files.stream().map(file -> file.getFileName().toString()).toList())
        .containsAtLeastElementsIn(IMPOSSIBLE.keySet());
    for (Path file : files) {
      String name = file.getFileName().toString();
      JllcRun run = compile(name, Files.readString(file));
      Obstacle obstacle = IMPOSSIBLE.get(name);
      if (obstacle == null) {
        assertWithMessage("%s: %s", name, run.errors()).that(run.status()).isEqualTo(0);
        Configuration.CUDA.assertAssembles(run.output());
      } else {
        assertWithMessage(name)
            .that(run.errors())
            .containsMatch(":\\d+:\\d+: error: .*" + obstacle.message);
      }
    }
  }

  private static JllcRun compile(String name, String text) {
    // The commands of these two inputs add the flag before they compile.
    boolean lacksFlag = name.equals("nvvm-reflect.ll") || name.equals("nvvm-reflect-opaque.ll");
    String whole = lacksFlag ? text + "\n!0 = !{i32 4, !\"nvvm-reflect-ftz\", i32 1}\n" : text;
    return JllcRun.jllc(
        whole,
        "-mtriple=nvptx64-nvidia-cuda",
        "-mcpu=" + (name.equals("setmaxnreg.ll") ? "sm_90a" : "sm_90"),
        "-mattr=+ptx84,+init-kernels");
  }
}
