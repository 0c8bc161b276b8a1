package dev.jtblgen.sim;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.io.InputStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.Arguments;

/** Wraps test fragments in whole programs, and runs them. */
final class Programs {
  private Programs() {}

  /** A PTX kernel with a few registers of each width; {@code out} is its buffer's address. */
  static String ptx(String module, String body) {
    return """
        .version 8.0
        .target sm_90
        .address_size 64
        %s
        .entry k(.param .u64 buffer) {
        .reg .pred p, q; .reg .b16 h, h2; .reg .b32 r, r2, tid; .reg .b64 d, d2, out;
        ld.param.u64 out, [buffer]; mov.u32 tid, %%tid.x;
        %s
        }
        """
        .formatted(module, body);
  }

  /** An IL module whose wrapper holds the body. In both arguments, " / " breaks a line. */
  static String il(String device, String metadata, String body) {
    return """
        il_cs_2_0
        dcl_cb cb0[15]
        ;$$$$$$$$$$
        endmain
        func 1024
        dcl_cb cb1[8]
        %s
        %s
        ret
        endfunc
        ;ARGSTART:__OpenCL_k_kernel
        ;device:%s
        ;uniqueid:1024
        %s
        ;ARGEND:__OpenCL_k_kernel
        end
        """
        .formatted(
            device.startsWith("rv")
                ? "dcl_num_thread_per_group 1, 1, 1"
                : "dcl_max_thread_per_group 64",
            body,
            device,
            metadata)
        .replace(" / ", "\n");
  }

  static Result run(String program, Launch launch) {
    return new Simulator().withStepLimit(5_000_000).run("test", program, launch);
  }

  /** One block with one buffer of zeros. */
  static Launch launch(int threads, ElementType type, int count) {
    return Launch.of("k", 1, threads, Argument.buffer(Values.zeros(type, count)));
  }

  static long[] words(String program, int threads, int count) {
    return run(program, launch(threads, ElementType.U32, count)).buffer(0).toLongArray();
  }

  /** Expects an error with this reason, whose caret points at the given text. */
  static void assertFails(String program, Launch launch, String culprit, String reason) {
    SimulationException failure =
        assertThrows(SimulationException.class, () -> run(program, launch));
    assertThat(failure.reason()).contains(reason);
    String line = program.lines().toList().get(failure.line() - 1);
    assertThat(line.substring(failure.column() - 1)).startsWith(culprit);
  }

  /** The rows of a table in the test resources, split at "=>". */
  static Stream<Arguments> table(String name) throws IOException {
    try (InputStream input = Programs.class.getResourceAsStream(name)) {
      return new String(input.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.isBlank() && !line.startsWith("#"))
          .map(line -> Arguments.of((Object[]) line.split("\\s*=>\\s*")));
    }
  }
}
