package dev.jtblgen.tools.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.cli.internal.Jtblgen;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.stream.Stream;

/** One run of any of the commands in this JVM. */
record Tool(int status, String output, String errors) {
  /** In the line, {@code ~} stands for the folder and {@code RV32} for that description. */
  static Tool run(Path folder, String line) {
    String[] words =
        Stream.of(line.split(" "))
            .skip(1)
            .map(it -> it.equals("RV32") ? JmcRun.RV32.toString() : it.replace("~", folder + "/"))
            .toArray(String[]::new);
    InputStream in = InputStream.nullInputStream();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status =
        switch (line.substring(0, line.indexOf(' '))) {
          case "jllc" -> Jllc.run(words, in, out, err);
          case "jcc" -> Jcc.run(words, in, out, err);
          case "jmc" -> Jmc.run(words, in, out, err);
          case "jsim" -> Jsim.run(words, in, out, err);
          default -> Jtblgen.run(words, in, out, err);
        };
    return new Tool(status, out.toString(UTF_8), err.toString(UTF_8));
  }
}
