package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.sim.Launch;
import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The same image kernels and launches give the same values on PTX and on AMDIL. */
final class OpenClImagesTest {
  @ParameterizedTest
  @CsvSource({
    "nvptx64, sm_80, 2, spir64 -O2",
    "nvptx64, sm_30, 0, nvptx64-nvidia-nvcl -O0",
    "nvptx64, sm_80, 2, nvptx64 -O2",
    "nvptx, sm_52, 0, spir -O0",
    "amdil, tahiti, 2, spir -O2"
  })
  void everyShapeIsReadWrittenAndMeasured(String target, String processor, int level, String flags)
      throws IOException {
    Path folder = Oracles.root().resolve("backends/tools/src/test/images");
    Configuration configuration = new Configuration(target, processor, "spir");
    String assembly =
        configuration
            .machine(level)
            .compile(compile(Files.readString(folder.resolve("images.cl")), flags));
    List<String> launches = Files.readAllLines(folder.resolve("launches.jsonl"));
    assertThat(launches).isNotEmpty();
    for (String launch : launches) {
      configuration.assertRuns(assembly, Launch.parse("launches.jsonl", launch));
    }
    if (!target.equals("amdil")) {
      assertThat(assembly).contains("texmode_independent");
      assertThat(assembly).doesNotContain(".extern");
      configuration.assertAssembles(assembly);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          kernel void k(read_write image2d_t a) {}                 | must be read_only or write_only
          kernel void k(image2d_depth_t a) {}                      | depth and multisampled images
          void f(image2d_t); kernel void k(image2d_t a) { f(a); }  | a function that can be inlined
          int width(image2d_t a) { return get_image_width(a); }    | together with the kernels
          """)
  void whatPtxCannotNameIsRefused(String source, String reason) {
    IrModule module = compile(source, "spir64 -cl-std=CL2.0");
    IrException refusal =
        assertThrows(IrException.class, () -> Configuration.CUDA.machine(2).compile(module));
    assertThat(refusal.reason()).contains(reason);
  }

  @Test
  void moreSamplersThanPtxasAllowsAreRefused() {
    StringBuilder parameters = new StringBuilder();
    StringBuilder reads = new StringBuilder();
    for (int number = 0; number < 33; number++) {
      parameters.append(", sampler_t s" + number);
      reads.append("*out += read_imagef(a, s" + number + ", 0);");
    }
    IrModule module =
        compile(
            "kernel void k(global float4 *out, image1d_t a" + parameters + ") {" + reads + "}",
            "spir64");
    assertThat(
            assertThrows(IrException.class, () -> Configuration.CUDA.machine(2).compile(module))
                .reason())
        .isEqualTo("a kernel can use at most 32 samplers");
  }

  private static IrModule compile(String source, String flags) {
    return OpenClSource.compile(source, ("--target=" + flags + " -Xclang -cl-ext=+all").split(" "));
  }
}
