package dev.jtblgen.cli.internal;

import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** One run of jtblgen. */
record Ran(int status, String output, String errors) {
  static Ran jtblgen(Object... words) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status =
        Jtblgen.run(
            Stream.of(words).map(Object::toString).toArray(String[]::new),
            InputStream.nullInputStream(),
            out,
            err);
    return new Ran(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** The output of a run that must succeed. */
  static String output(Object... words) {
    Ran ran = jtblgen(words);
    assertWithMessage(ran.errors()).that(ran.status()).isEqualTo(0);
    return ran.output();
  }

  static Path write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }
}
