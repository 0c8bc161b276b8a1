package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** One run of jllc in this JVM. */
record JllcRun(int status, String output, String errors) {
  static JllcRun jllc(String input, String... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status = Jllc.run(arguments, new ByteArrayInputStream(input.getBytes(UTF_8)), out, err);
    return new JllcRun(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** Compiles with a copy of a description, Edited.td, that has {@code wrong} for {@code right}. */
  static JllcRun withEdit(Path description, String right, String wrong, Path folder, String module)
      throws IOException {
    String text = Files.readString(description);
    assertThat(text).contains(right);
    Path edited = Files.writeString(folder.resolve("Edited.td"), text.replace(right, wrong));
    return jllc(module, "--td", edited.toString());
  }
}
