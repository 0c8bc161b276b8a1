package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertWithMessage;

import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.text.IrReader;
import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Gives OpenCL C to clang. */
final class OpenClSource {
  private OpenClSource() {}

  static IrModule compile(String source, String... flags) {
    return IrReader.read(
        "k.ll", clang(source, Stream.concat(Stream.of("-S", "-emit-llvm"), Stream.of(flags))));
  }

  /** What clang's header declares for a version, with every extension that SPIR has. */
  static String header(String version) {
    return clang(
        "#include <opencl-c.h>",
        Stream.of("-cl-std=" + version, "--target=spir", "-cl-no-stdinc", "-E", "-P"));
  }

  private static String clang(String source, Stream<String> flags) {
    Path clang = Oracles.program("clang-22");
    try {
      Path file = Files.writeString(Files.createTempFile("jtblgen", ".cl"), source);
      try {
        Oracles.Run run =
            Oracles.run(clang, Stream.concat(flags, Stream.of("-w", "-o-", file)).toArray());
        assertWithMessage(run.errors()).that(run.status()).isEqualTo(0);
        return run.output();
      } finally {
        Files.delete(file);
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
