package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.jtblgen.cli.internal.Jtblgen;
import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Generated code is the same bytes wherever, and by whichever JVM, it is made. */
class ReproducibilityTest {
  private static final Path RV32 = Oracles.root().resolve("examples/rv32/src/main/resources");

  @Test
  void theLocaleCharsetLineEndsAndFolderChangeNothing(@TempDir Path folder) throws IOException {
    Path copy = Files.createDirectory(folder.resolve("a copy"));
    try (Stream<Path> files = Files.list(RV32)) {
      for (Path file : files.toList()) {
        Files.writeString(
            copy.resolve(file.getFileName()), Files.readString(file).replace("\n", "\r\n"));
      }
    }
    Map<String, String> expected = generate(RV32, folder.resolve("plain"));
    assertThat(expected).containsKey("RV32Selector.java");
    assertThat(
            generate(
                copy,
                folder.resolve("turkish"),
                "-Duser.language=tr",
                "-Duser.country=TR",
                "-Duser.extensions=u-nu-arab",
                "-Dfile.encoding=ISO-8859-9",
                "-Dline.separator=\r\n",
                // Other identity hashes show an order that rests on them.
                "-XX:+UnlockExperimentalVMOptions",
                "-XX:hashCode=3"))
        .isEqualTo(expected);
  }

  private static Map<String, String> generate(Path source, Path output, String... flags)
      throws IOException {
    List<Object> arguments = new ArrayList<>(List.of(flags));
    Collections.addAll(
        arguments, "-cp", System.getProperty("java.class.path"), Jtblgen.class.getName());
    Collections.addAll(
        arguments, "--gen-java", "--package=p", "-o", output, source.resolve("RV32.td"));
    Oracles.Run run =
        Oracles.run(Path.of(System.getProperty("java.home"), "bin", "java"), arguments.toArray());
    assertWithMessage(run.errors()).that(run.status()).isEqualTo(0);
    Map<String, String> files = new TreeMap<>();
    try (Stream<Path> written = Files.list(output.resolve("p"))) {
      for (Path file : written.toList()) {
        files.put(file.getFileName().toString(), Files.readString(file));
      }
    }
    return files;
  }
}
