package dev.jtblgen.outputs.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;

/** What goes into a file. */
@FunctionalInterface
public interface Content {
  /** Writes all of it. */
  void writeTo(OutputStream out) throws IOException;

  /** Text, as UTF-8. */
  static Content of(String text) {
    return out -> out.write(text.getBytes(UTF_8));
  }
}
