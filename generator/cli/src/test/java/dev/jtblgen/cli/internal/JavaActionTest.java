package dev.jtblgen.cli.internal;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.testing.internal.Oracles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class JavaActionTest {
  private static final String BASE = "include \"llvm/Target/Target.td\"\n";

  @TempDir private Path folder;
  private String errors = "";

  private int generate(String root, String description, String... more) throws IOException {
    Path file = Files.writeString(folder.resolve(root), BASE + description);
    List<String> words =
        new ArrayList<>(
            List.of(
                "--gen-java", "--package=p", "-o=" + folder.resolve("my out"), file.toString()));
    words.addAll(List.of(more));
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    int status = Jtblgen.run(words.toArray(String[]::new), InputStream.nullInputStream(), log, log);
    errors = log.toString(UTF_8);
    return status;
  }

  private Path output(String name) {
    return folder.resolve("my out/p/" + name + ".java");
  }

  @Test
  void aCheckShowsTheDiffAndTheCommandAndWritesNothing() throws IOException {
    assertThat(generate("T.td", "def T : Target;")).isEqualTo(0);
    assertThat(generate("T.td", "def T : Target;", "--check")).isEqualTo(0);
    assertThat(generate("T.td", "def T : Target; def Spare : Register<\"s\">;", "--check", "-DX"))
        .isEqualTo(1);
    assertThat(errors).containsMatch("(?s)TRegister.java\n@@ .*\n\\+[^\n]*Spare");
    assertThat(errors)
        .endsWith(
            "To update, run: jtblgen --gen-java --package p -D X -o '%s' %s\n"
                .formatted(folder.resolve("my out"), folder.resolve("T.td")));
    assertThat(Files.readString(output("TRegister"))).doesNotContain("Spare");
  }

  @Test
  void warningsUnderLlvmsLibraryAreCountedInOneLine() throws IOException {
    String include = "-I" + Oracles.llvmIncludes();
    String text =
        """
        class A<int unused>; class B<int unused>;
        def Never : HwMode<[Predicate<"f(x)">]>;
        def T : Target;
        """;
    assertThat(generate("T.td", text, include)).isEqualTo(0);
    assertThat(errors).contains("(1 hardware-mode, 2 unused-template-argument); --all-warnings");
    assertThat(errors.lines().filter(line -> !line.startsWith("note: left out")).count())
        .isEqualTo(1);
    generate("T.td", text, include, "--no-warn=hardware-mode");
    assertThat(errors).contains("(2 unused-template-argument)");
    generate("T.td", text, include, "--all-warnings");
    assertThat(errors).containsMatch("T.td:3:\\d+: warning: .*\\[hardware-mode\\]");
    assertThat(errors).doesNotContain("[summary]");
    generate("T.td", "class A<int unused>; def T : Target;");
    assertThat(errors).contains("[unused-template-argument]");
  }

  @Test
  void removesItsOwnOrphansAndNoOtherTargets() throws IOException {
    assertThat(generate("T.td", "def Old : Target;")).isEqualTo(0);
    assertThat(generate("U.td", "def U : Target;")).isEqualTo(0);
    assertThat(generate("T.td", "def New : Target;")).isEqualTo(0);
    assertThat(Files.exists(output("OldRegister"))).isFalse();
    assertThat(Files.exists(output("URegister"))).isTrue();
  }

  @Test
  void writesNothingIfAUsersFileIsInTheWay() throws IOException {
    Files.createDirectories(folder.resolve("my out/p"));
    Files.writeString(output("TTables"), "mine");
    assertThat(generate("T.td", "def T : Target;")).isEqualTo(1);
    assertThat(errors).contains("did not generate it");
    assertThat(Files.readString(output("TTables"))).isEqualTo("mine");
    assertThat(Files.exists(output("TFeature"))).isFalse();
  }
}
