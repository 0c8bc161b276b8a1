package dev.jtblgen.cli.internal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A real editor drives a real server, with the set-up that docs/editors.md gives. */
final class NeovimTest {
  @TempDir Path folder;

  @Test
  void aUserEditsRv32() throws IOException {
    Path neovim = Oracles.program("nvim");
    Path example = Oracles.root().resolve("examples/rv32");
    try (Stream<Path> files = Files.walk(example.resolve("src/main"))) {
      for (Path file :
          Stream.concat(files.filter(Files::isRegularFile), Stream.of(example.resolve("pom.xml")))
              .toList()) {
        Ran.write(folder.resolve(example.relativize(file)), Files.readString(file));
      }
    }
    String page = Files.readString(Oracles.root().resolve("docs/editors.md"));
    Path setup = Ran.write(folder.resolve("init.lua"), page.split("```(lua)?", -1)[1]);
    Path script = folder.resolve("script.lua");
    try (InputStream text = NeovimTest.class.getResourceAsStream("neovim.lua")) {
      Files.copy(text, script);
    }

    Oracles.Run run =
        Oracles.run(
            neovim,
            "--headless",
            "--clean",
            "-n",
            "-l",
            script,
            folder,
            setup,
            Path.of(System.getProperty("java.home"), "bin/java"),
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-cp",
            System.getProperty("java.class.path"),
            Jtblgen.class.getName(),
            "lsp");

    assertWithMessage("%s", run).that(run.status()).isEqualTo(0);
    assertThat(run.output()).contains("opened: 0 diagnostics\n");
    assertThat(run.output()).containsMatch("clash: .*'TWIN'.*'ADD'");
    assertThat(run.output()).contains("completes Arithmetic: true\n");
    assertThat(run.output()).contains("formatted: def Spare { int a = 1; }\n");
    assertThat(run.output()).contains("definition: RV32Formats.td UType\n");
    Path descriptions = folder.resolve("src/main/resources");
    assertThat(Files.readString(descriptions.resolve("RV32Firmware.td"))).contains("(UPPER ");
    assertThat(Ran.output(descriptions.resolve("RV32.td"))).contains("\ndef UPPER {");
  }
}
