package dev.jtblgen.tools.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;

/** One run of jllc in this JVM. */
record JllcRun(int status, String output, String errors) {
  static JllcRun jllc(String input, String... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status = Jllc.run(arguments, new ByteArrayInputStream(input.getBytes(UTF_8)), out, err);
    return new JllcRun(status, out.toString(UTF_8), err.toString(UTF_8));
  }
}
