package dev.jtblgen.tools.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.cli.internal.command.Arguments;
import dev.jtblgen.cli.internal.command.Console;
import dev.jtblgen.mc.registry.DescribedTarget;
import dev.jtblgen.testing.internal.Oracles;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.stream.Stream;

/** One run of jmc in this JVM. The output has a character for each byte. */
record JmcRun(int status, String output, String errors) {
  static final Path RV32 = Oracles.root().resolve("examples/rv32/src/main/resources/RV32.td");

  static JmcRun jmc(String input, String... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status = Jmc.run(arguments, new ByteArrayInputStream(input.getBytes(UTF_8)), out, err);
    return new JmcRun(status, out.toString(StandardCharsets.ISO_8859_1), err.toString(UTF_8));
  }

  /** The target that {@code --td} makes of a description. */
  static DescribedTarget load(Path description, String... flags) {
    OutputStream nowhere = OutputStream.nullOutputStream();
    Arguments arguments =
        Arguments.parse(
            TargetOptions.after(),
            Stream.concat(Stream.of("--td", description.toString()), Stream.of(flags))
                .toArray(String[]::new));
    return (DescribedTarget)
        TargetOptions.load(arguments, Console.of(InputStream.nullInputStream(), nowhere, nowhere))
            .get(0);
  }

  static JmcRun rv32(String input, String... arguments) {
    return jmc(
        input,
        Stream.concat(Stream.of("--td", RV32.toString()), Stream.of(arguments))
            .toArray(String[]::new));
  }
}
