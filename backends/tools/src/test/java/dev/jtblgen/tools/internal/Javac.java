package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertWithMessage;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.spi.ToolProvider;

/** javac, in this JVM. */
final class Javac {
  private Javac() {}

  static void assertCompiles(List<String> arguments) {
    StringWriter messages = new StringWriter();
    PrintWriter out = new PrintWriter(messages);
    int status =
        ToolProvider.findFirst("javac")
            .orElseThrow()
            .run(out, out, arguments.toArray(String[]::new));
    assertWithMessage("%s", messages).that(status).isEqualTo(0);
  }
}
