package dev.jtblgen.cli.internal;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.testing.internal.ManualPage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class JtblgenTest {
  private record Run(int status, String output, String errors) {}

  @TempDir Path folder;

  private static Run run(String input, Object... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    String[] words = Stream.of(arguments).map(Object::toString).toArray(String[]::new);
    int status = Jtblgen.run(words, new ByteArrayInputStream(input.getBytes(UTF_8)), out, err);
    return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--print-enums --class=R -DON",
        "-print-enums -class R -D ON -",
        "--D=ON --print-enums=true -class=R"
      })
  void takesOptionsInEveryStyle(String line) {
    assertThat(
            run(
                "class R; def r10 : R;\n#ifdef ON\ndef r9 : R;\n#endif",
                (Object[]) line.split(" ")))
        .isEqualTo(new Run(0, "r9, r10, \n", ""));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      --print-record           | unknown option '--print-record'; did you mean '--print-records'?
      -o                       | option -o needs a value: -o FILE
      --dump-json --print-sets | --dump-json and --print-sets cannot be used together
      --print-enums            | --print-enums needs --class=CLASS
      -d x.d                   | the option -d must be used together with -o
      a.td b.td                | expected one input file, but got 'a.td' and 'b.td'
      absent.td                | cannot read 'absent.td': no such file or folder
      --gen-docs --check -o x  | --check is only for --gen-java and format
          --format=json            | --format is only for diff
          diff a.td b.td -mcpu=c   | --mcpu is only for --coverage
          explain Ad               | no def or class is named 'Ad'; did you mean 'Add'?
      """)
  void refusesABadCommandLine(String line, String message) {
    assertThat(run("def Add;", (Object[]) line.split(" ")))
        .isEqualTo(new Run(1, "", "jtblgen: error: " + message + "\n"));
  }

  @ParameterizedTest
  @CsvSource({"'', --gen-java", "diff, --base", "explain, -I", "new, DIR"})
  void eachHelpHasItsOptionsAndExamples(String word, String option) {
    String help = Ran.output((Object[]) (word + " --help").strip().split(" "));
    assertThat(help).startsWith("Usage: jtblgen " + word);
    assertThat(help).contains(option);
    assertThat(help).contains("\nExamples:\n  jtblgen " + word);
    assertThat(help.contains("--print-records")).isEqualTo(word.isEmpty());
  }

  @Test
  void explainsWhatLetAppendAdded(@TempDir Path scratch) throws IOException {
    Path file =
        Ran.write(
            scratch.resolve("a.td"),
            "class C { string s = \"a\"; }\ndef X : C { let append s = \"b\"; }\n");
    String text = Ran.output("explain", "X.s", file);
    assertThat(text).containsMatch("(?s)added to.*declared");
    assertThat(text).doesNotContain("Overridden");
  }

  @Test
  void aNewProjectKeepsItsBuildOutOfGit() throws IOException {
    Ran.output("new", "Toy", folder);
    assertThat(Files.readAllLines(folder.resolve(".gitignore"))).contains("/target/");
  }

  @Test
  void writesTheClassPathToTheOutputFile() throws IOException {
    Path output = folder.resolve("out");
    assertThat(Ran.output("--print-classpath", "-o", output)).isEmpty();
    assertThat(Files.readString(output)).isEqualTo(Ran.output("--print-classpath"));
  }

  @Test
  void printsSets() {
    assertThat(
            run(
                    "class Set<dag d> { dag Elements = d; } def add; def a; def S : Set<(add a, a)>;",
                    "--print-sets")
                .output())
        .isEqualTo("S = [ a ]\n");
  }

  @Test
  void aFailureLeavesTheOutputAlone() throws IOException {
    Path output = Files.writeString(folder.resolve("out"), "old");

    assertThat(run("def A : Nope;", "-o", output).status()).isEqualTo(1);
    assertThat(run("def A;", "-o", output, "-d", folder.resolve("absent/out.d")).status())
        .isEqualTo(1);

    assertThat(Files.readString(output)).isEqualTo("old");
    assertThat(folder.toFile().list()).asList().containsExactly("out");
  }

  @Test
  void writesOnlyAChangeIfAskedAndListsIncludes() throws IOException {
    Path included = Files.writeString(folder.resolve("in c.td"), "def A;");
    Path output = folder.resolve("out");
    Object[] arguments = {
      "-I" + folder, "-o", output, "-d", folder.resolve("out.d"), "--write-if-changed"
    };
    run("include \"in c.td\"", arguments);
    FileTime longAgo = FileTime.fromMillis(1_000_000);
    Files.setLastModifiedTime(output, longAgo);

    run("include \"in c.td\"", arguments);
    assertThat(Files.getLastModifiedTime(output)).isEqualTo(longAgo);
    assertThat(Files.readString(folder.resolve("out.d")))
        .isEqualTo(output + ": " + included.toString().replace(" ", "\\ ") + "\n");

    run("def B;", arguments);
    assertThat(Files.readString(output)).contains("def B {");
  }

  @Test
  void writesThroughALinkAndToADevice() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("real"));
    assertThat(run("def A;", "-o", link).status()).isEqualTo(0);
    assertThat(Files.readString(folder.resolve("real"))).contains("def A {");
    assertThat(run("def A;", "-o", "/dev/null")).isEqualTo(new Run(0, "", ""));
  }

  @Test
  void showsDiagnosticsAsAskedFor() {
    assertThat(run("def A : \"é\";", "--diagnostics=json").errors())
        .isEqualTo(
            """
            {"severity":"error","tag":"syntax","message":"expected the name of a parent, but found a string",\
            "file":"<stdin>","line":1,"column":9,"endLine":1,"endColumn":12,"notes":[],"includedFrom":[]}
            """);
    assertThat(run("def A : B;", "--color").errors()).contains("\033[1;31merror: ");
    assertThat(run("class A<int x>;").errors()).contains("warning: unused template argument: A:x");
    assertThat(run("class A<int x>;", "--no-warn-on-unused-template-args").errors()).isEmpty();
    assertThat(run("", "--time-phases").errors()).contains("Parse, build records");
  }

  @Test
  void explainsAWholeRecord() {
    String description = ManualPage.read("jtblgen").file("toy.td");
    assertThat(run(description, "explain", "ADD_r").output())
        .endsWith("Fields\n  int Size = 8  // <stdin>:4:5\n");
  }
}
