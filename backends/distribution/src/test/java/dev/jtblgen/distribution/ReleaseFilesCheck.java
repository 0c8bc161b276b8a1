package dev.jtblgen.distribution;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.jtblgen.distribution.ReleaseManualCheck.RELEASE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.jtblgen.cli.internal.Jtblgen;
import dev.jtblgen.testing.internal.Oracles;
import dev.jtblgen.tools.internal.Jllc;
import dev.jtblgen.tools.internal.Jsim;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Opens the files that the last release stored. bin/check-compatibility runs this class. */
final class ReleaseFilesCheck {
  private interface Tool {
    int run(String[] arguments, InputStream in, OutputStream out, OutputStream err);
  }

  @TempDir private Path folder;

  /** What a tool prints, with a character for each byte. The tool must succeed. */
  private static String output(Tool tool, String input, Object... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    String[] words = Stream.of(arguments).map(Object::toString).toArray(String[]::new);
    int status = tool.run(words, new ByteArrayInputStream(input.getBytes(ISO_8859_1)), out, err);
    assertWithMessage("%s%s%s", List.of(words), out, err).that(status).isEqualTo(0);
    return out.toString(ISO_8859_1);
  }

  private static List<Path> files(String folder, String suffix) throws IOException {
    try (Stream<Path> all = Files.walk(RELEASE.resolve(folder))) {
      return all.filter(it -> it.toString().endsWith(suffix)).sorted().toList();
    }
  }

  static List<Path> records() throws IOException {
    return files("generator/lang/src/test/resources/cases", ".records");
  }

  @ParameterizedTest
  @MethodSource("records")
  void aFileLoadsToTheSameRecords(Path records) throws IOException {
    Path file = Path.of(records.toString().replaceFirst("records$", "td"));
    assertThat(output(Jtblgen::run, "", "-I", file.getParent(), file))
        .isEqualTo(Files.readString(records, ISO_8859_1));
  }

  /** The descriptions of the examples are built and tested with the examples. */
  @ParameterizedTest
  @ValueSource(strings = {"PTX", "AMDIL"})
  void aBackEndsDescriptionGenerates(String name) throws IOException {
    Path description = RELEASE.resolve("td/" + name + "/" + name + ".td");
    output(Jtblgen::run, "", "--gen-java", "--package", "p", "-o", folder, description);
    assertThat(Files.size(folder.resolve("p/" + name + "Selector.java"))).isGreaterThan(0);
  }

  static List<Path> machines() throws IOException {
    return files("backends/tools/src/test/machines", ".td");
  }

  @ParameterizedTest
  @MethodSource("machines")
  void aMachineCompiles(Path machine) {
    Path program = Oracles.root().resolve("backends/tools/src/training/sum.ll");
    assertThat(output(Jllc::run, "", "--td", machine, program)).contains("weigh");
  }

  static List<Path> templates() throws IOException {
    return files("examples/templates", ".ftl");
  }

  @ParameterizedTest
  @MethodSource("templates")
  void aTemplateRenders(Path template) {
    Path rv32 = RELEASE.resolve("examples/rv32/src/main/resources/RV32.td");
    assertThat(output(Jtblgen::run, "", "--template", template, rv32)).contains("MULHSU");
  }

  static List<Path> launches() throws IOException {
    return files("backends/sim/src/test/kernels", "launch.json");
  }

  @ParameterizedTest
  @MethodSource("launches")
  void aLaunchHolds(Path launch) {
    String ptx =
        output(Jllc::run, "", "-march=nvptx64", "-mcpu=sm_80", launch.resolveSibling("cuda.O2.ll"));
    assertThat(output(Jsim::run, ptx, "-", launch)).contains(": ok");
    String il =
        output(Jllc::run, "", "-march=amdil", "-mcpu=cypress", launch.resolveSibling("spir.O2.ll"));
    assertThat(output(Jsim::run, il, "-", launch)).contains(": ok");
  }
}
