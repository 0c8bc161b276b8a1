package dev.jtblgen.cli.internal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class LspActionTest {
  private static final String SOUND = "\"diagnostics\":[]";

  @TempDir Path folder;

  /** What the server says, less its white space, to an editor that opens one file and leaves. */
  private String open(Path file, String... words) throws IOException {
    String script =
        """
        {"jsonrpc":"2.0","id":1,"method":"initialize","params":{"rootUri":"%s","capabilities":{}}}
        // -----
        // A comment.
        {"jsonrpc":"2.0","method":"textDocument/didOpen","params":
          {"textDocument":{"uri":"%s","languageId":"tablegen","version":1,"text":"%s"}}}
        // -----
        {"jsonrpc":"2.0","id":2,"method":"shutdown"}
        // -----
        {"jsonrpc":"2.0","method":"exit"}
        """
            .formatted(
                folder.toUri(),
                file.toUri(),
                Files.readString(file).replaceAll("[\\\\\"]", "\\\\$0").replaceAll("\\R", "\\\\n"));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status = Jtblgen.run(words, new ByteArrayInputStream(script.getBytes(UTF_8)), out, err);
    assertWithMessage("%s", err).that(status).isEqualTo(0);
    return out.toString(UTF_8).replaceAll("\\s", "");
  }

  @Test
  void aNewProjectNeedsNoSetUp() throws IOException {
    Ran.output("new", "Toy", folder.resolve("toy"));
    Path root = folder.resolve("toy/src/main/resources/Toy.td");
    assertThat(open(root, "lsp", "--lit-test")).contains(SOUND);
    Ran.write(root, Files.readString(root) + "include \"more/More.td\"\n");
    Path more = Ran.write(root.resolveSibling("more/More.td"), "def Second : Target;");
    assertThat(open(more, "lsp", "--lit-test")).containsMatch("\"code\":\"two-targets\"");
  }

  @Test
  void anAnnotationGivesTheRootAndItsBuildTheFolders() throws IOException {
    Ran.write(
        folder.resolve("app/pom.xml"),
        "<project><arg>-Ajtblgen.include=../roots${path.separator}../lib/td</arg></project>");
    Ran.write(
        folder.resolve("app/src/main/java/T.java"),
        "@TargetDescription(templates = {\"a.ftl\"}, value = \"T.td\") class T {}");
    Ran.write(folder.resolve("roots/T.td"), "class Base; include \"Part.td\"");
    Ran.write(folder.resolve("lib/td/Unused.td"), "include \"Part.td\"");
    Path part = Ran.write(folder.resolve("lib/td/Part.td"), "def X : Base;");
    assertThat(open(part, "lsp", "--input-style=delimited")).contains(SOUND);
  }

  @Test
  void theFlagsOfLlvmsServerStartItWithoutTheWord() throws IOException {
    Ran.write(folder.resolve("a/b/Base.td"), "class Base;");
    Path root = Ran.write(folder.resolve("T.td"), "include \"Base.td\" def X : Base;");
    assertThat(
            open(
                root,
                "--tablegen-compilation-database=" + folder.resolve("missing.yml"),
                "-tablegen-extra-dir=" + folder.resolve("a/b"),
                "-input-style=delimited",
                "-pretty",
                "--log=info"))
        .contains(SOUND);
  }

  @Test
  void aWrongCommandLineIsRefused() {
    assertThat(Ran.jtblgen("lsp", "--log=loud").errors()).contains("error, info, verbose");
    assertThat(Ran.jtblgen("lsp", "a.td").errors()).contains("takes no file");
    assertThat(Ran.jtblgen("--pretty", "a.td").errors()).contains("only for lsp");
  }
}
