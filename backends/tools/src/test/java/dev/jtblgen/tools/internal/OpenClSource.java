package dev.jtblgen.tools.internal;

import java.util.ArrayList;
import java.util.List;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Turns OpenCL C into IR with clang. */
final class OpenClSource {
  private OpenClSource() {}

  /** The flags are separated by spaces, and start with the triple. */
  static String toIr(String source, String flags) throws IOException {
    Path file = Files.createTempFile("jtblgen", ".cl");
    try {
      Files.writeString(file, source);
      List<Object> arguments = new ArrayList<>(List.of("-w", "-S", "-emit-llvm", "-o-", file));
      arguments.addAll(List.of(("-target " + flags).split(" ")));
      Oracles.Run run = Oracles.run(Oracles.program("clang-22"), arguments.toArray());
      assertWithMessage(run.errors()).that(run.status()).isEqualTo(0);
      return run.output();
    } finally {
      Files.delete(file);
    }
  }
}
