package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.mc.object.Bytes;
import dev.jtblgen.mc.object.ElfFile;
import dev.jtblgen.mc.object.MalformedObjectException;
import dev.jtblgen.testing.internal.Oracles;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** Runs jcc and jsim for one description. In a line, {@code ~} stands for the folder. */
record JccRun(Path folder, Path description) {
  JccRun {
    Oracles.program("clang-22");
  }

  static JccRun ofExample(Path folder, String name) {
    String file =
        "examples/%s/src/main/resources/%s.td".formatted(name.toLowerCase(Locale.ROOT), name);
    return new JccRun(folder, Oracles.root().resolve(file));
  }

  JccRun write(String name, String text) throws IOException {
    Files.writeString(folder.resolve(name), text);
    return this;
  }

  Tool jcc(String line) {
    return Tool.run(folder, "jcc --td " + description + " " + line);
  }

  /** Runs jcc, which must succeed and have nothing to say. */
  JccRun build(String line) {
    Tool run = jcc(line);
    assertWithMessage(line).that(run.errors()).isEmpty();
    assertWithMessage(line).that(run.status()).isEqualTo(0);
    return this;
  }

  /** What jcc says of a line that must fail, with the folder's name left out. */
  String refusal(String line) {
    Tool run = jcc(line);
    assertWithMessage(line).that(run.status()).isEqualTo(1);
    return run.errors().replace(folder + "/", "");
  }

  Tool simulate(String line, String input) {
    String[] words = ("--td " + description + " " + line.replace("~", folder + "/")).split(" ", -1);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status = Jsim.run(words, new ByteArrayInputStream(input.getBytes(UTF_8)), out, err);
    return new Tool(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** The status of a program that prints nothing. */
  int status(String line) {
    Tool run = simulate(line, "");
    assertWithMessage(line).that(run.output() + run.errors()).isEmpty();
    return run.status();
  }

  String read(String name) throws IOException {
    return Files.readString(folder.resolve(name));
  }

  ElfFile elf(String name) throws IOException, MalformedObjectException {
    return ElfFile.read(Bytes.of(Files.readAllBytes(folder.resolve(name))));
  }
}
