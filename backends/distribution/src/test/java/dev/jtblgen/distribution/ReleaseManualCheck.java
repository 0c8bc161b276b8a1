package dev.jtblgen.distribution;

import static com.google.common.truth.Truth.assertThat;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Follows the manual of the last release with today's archive. bin/check-compatibility runs this
 * class, and gives the release's tree in a system property.
 */
final class ReleaseManualCheck {
  static final Path RELEASE = Path.of(requireNonNull(System.getProperty("jtblgen.release")));

  private static final Pattern FILE_NAME = Pattern.compile("`([\\w.]+)`:$");
  private static final Pattern GIVES = Pattern.compile("(?m)^(.*); +// gives (.*)$");
  private static final Pattern PRINTS =
      Pattern.compile("(?m)^System\\.out\\.println\\(.*\\); // (.*)$");
  private static final String RV32 = "examples/rv32/src/main/resources/RV32.td";

  @TempDir private static Path home;
  @TempDir private Path folder;
  private Terminal terminal;

  @BeforeAll
  static void unpack() {
    Terminal.unpack(home);
  }

  @BeforeEach
  void open() throws IOException {
    terminal = new Terminal(home, RELEASE, folder);
  }

  @AfterEach
  void close() throws IOException {
    terminal.close();
  }

  private static Page page(String name) {
    return Page.read(RELEASE.resolve("docs/" + name + ".md"));
  }

  private void write(String name, String text) throws IOException {
    Files.writeString(folder.resolve(name), text);
  }

  /** Writes each block that follows a file's name and a colon. */
  private void writeFiles(Page page) throws IOException {
    for (Page.Block block : page.blocks()) {
      Matcher name = FILE_NAME.matcher(block.lead());
      if (name.find()) {
        write(name.group(1), block.body());
      }
    }
  }

  static Stream<Page> pagesWithCommands() throws IOException {
    return Page.all(RELEASE).stream().filter(it -> it.blocks().stream().anyMatch(Terminal::isRun));
  }

  @ParameterizedTest
  @MethodSource("pagesWithCommands")
  void commands(Page page) throws IOException {
    terminal.run(page);
  }

  @ParameterizedTest
  @ValueSource(strings = {"descriptions", "diagnostics", "jtblgen", "reviewing", "templates"})
  void sessions(String name) throws IOException {
    writeFiles(page(name));
    for (String session : page(name).blocks("shell-session")) {
      terminal.run(new Page.Block("", "console", session));
    }
  }

  @ParameterizedTest
  @CsvSource({"diagnostics, --diagnostics=json main.td || true", "jtblgen, --dump-json toy.td"})
  void json(String name, String arguments) throws IOException {
    writeFiles(page(name));
    assertThat(terminal.output("jtblgen " + arguments))
        .isEqualTo(page(name).blocks("json").get(0).replaceAll("\n +", ""));
  }

  @ParameterizedTest
  @ValueSource(strings = {"jtblgen", "jllc", "jmc", "jsim"})
  void flags(String tool) {
    String help = terminal.output(tool + " --help");
    List<MatchResult> flags =
        Pattern.compile("(?m)^\\| `--?([A-Z]|[a-z][-a-z]*)")
            .matcher(page(tool).text())
            .results()
            .toList();
    assertThat(flags).isNotEmpty();
    flags.forEach(flag -> assertThat(help).containsMatch("\\s--?" + flag.group(1) + "(?![-a-z])"));
  }

  @Test
  void theLaunchFile() throws IOException {
    write("launch.json", page("jsim").blocks("json").get(0));
    assertThat(terminal.output("jllc -march=nvptx64 examples/saxpy/saxpy.ll | jsim - launch.json"))
        .contains("saxpy: ok");
  }

  @Test
  void theEncodings() throws IOException {
    String source = String.join("", page("assembler").blocks("asm"));
    write("Tiny.td", String.join("", page("assembler").blocks("tablegen")));
    write("tiny.s", source);
    terminal.output("jmc --td Tiny.td -filetype=bin -o tiny.bin tiny.s");
    assertThat(HexFormat.of().formatHex(Files.readAllBytes(folder.resolve("tiny.bin"))))
        .isEqualTo(source.replaceAll(".*#|\\s", ""));
  }

  @Test
  void theReview() throws IOException {
    String addition = page("reviewing").blocks("diff").get(0).replaceAll("(?m)^\\+", "");
    write("PTX.td", "include \"td/PTX/PTX.td\"\n" + addition);
    assertThat(terminal.output("jtblgen diff -I td/PTX td/PTX/PTX.td PTX.td"))
        .isEqualTo(page("reviewing").blocks("text").get(0));
  }

  @Test
  void theTutorialsBranch() throws IOException {
    List<String> blocks = page("tutorial").blocks("tablegen");
    write("Flags.td", "include \"MSP430.td\"\n" + blocks.get(blocks.size() - 1));
    terminal.output(
        "jtblgen --gen-java --package p -o . -I examples/msp430/src/main/resources Flags.td");
    assertThat(Files.readString(folder.resolve("p/MSP430Opcode.java"))).contains("BRANCH_IF_EQUAL");
  }

  /** generator/build-tests runs today's page under Maven, Gradle and javac. */
  @ParameterizedTest
  @ValueSource(strings = {"java", "xml", "groovy", "sh"})
  void theBuildStepIsStillTodays(String language) {
    String today = Page.read(Oracles.root().resolve("docs/build-step.md")).text();
    for (String block : page("build-step").blocks(language)) {
      assertThat(withoutVersions(today)).contains(withoutVersions(block));
    }
  }

  private static String withoutVersions(String text) {
    return text.replaceAll("\\d+\\.\\d+\\.\\d+(-SNAPSHOT)?", "");
  }

  @ParameterizedTest
  @CsvSource({
    "jllc jsim, codegen ir.text sim",
    "ptx, codegen ptx",
    "amdil, codegen amdil",
    "library, emit lang lang.diagnostic lang.source"
  })
  void java(String pages, String packages) throws IOException {
    assertPrintsItsComments(packages, "", statements(pages.split(" ", -1)));
  }

  @Test
  void javaThatReadsAndBuildsIr() throws IOException {
    Files.copy(RELEASE.resolve("examples/saxpy/saxpy.ll"), folder.resolve("saxpy.ll"));
    List<String> blocks = page("ir").blocks("java");
    assertPrintsItsComments(
        "ir ir.text ir.verify",
        "",
        "{" + blocks.get(0) + "text.contains(\"@saxpy\"); // gives true\n}" + blocks.get(1));
  }

  @Test
  void javaThatAssembles() throws IOException {
    assertPrintsItsComments(
        "mc.assembler mc.instruction mc.registry",
        RV32,
        "var target = (DescribedTarget) TargetRegistry.load().find(\"riscv32\");\n"
            + statements("jmc"));
  }

  @Test
  void javaThatUsesGeneratedCode() throws IOException {
    assertPrintsItsComments(
        "mc mc.call mc.instruction",
        "generator/emit/src/test/resources/golden/Toy.td",
        statements("generated-code"));
  }

  @Test
  void javaThatSearchesATable() throws IOException {
    write("Tables.td", page("searchable-tables").blocks("tablegen").get(0));
    assertPrintsItsComments("mc", "Tables.td", statements("searchable-tables"));
  }

  @Test
  void thePiecesOfADescription() throws IOException {
    write("Toy.td", String.join("", page("descriptions").blocks("tablegen")));
    assertPrintsItsComments(
        "mc", "Toy.td", "ToyOpcode.MUL; // gives MUL\nCmpMode.of(1).spelling(); // gives .ne\n");
  }

  /** The description has only as much of RISC-V as the page names. */
  @Test
  void hooksForOneOfLlvmsTargets() throws IOException {
    Files.createSymbolicLink(folder.resolve("llvm"), Oracles.llvmIncludes().resolve("llvm"));
    write(
        "RISCV.td",
        """
        include "llvm/Target/Target.td"
        def simm5 : Operand<i32> { let DecoderMethod = "decodeSImmOperand<5>"; }
        def I : Instruction {
          let Namespace = "RISCV"; let Size = 1; let AsmString = "i $n";
          let OutOperandList = (outs); let InOperandList = (ins simm5:$n);
          bits<5> n; bits<8> Inst = {0, 0, 1, n};
        }
        def : Processor<"generic-rv64", NoItineraries, []>;
        def RISCV : Target;
        """);
    write(
        "Provider.java",
        header("mc mc.hooks mc.instruction mc.registry") + statements("llvm-targets"));
    assertPrintsItsComments(
        "mc.assembler",
        "",
        """
        var target = (RISCVTarget) new Provider().targets().get(0);
        var decoder = new Decoder(target.tables("", "").assembly().orElseThrow());
        decoder.decode(new byte[] {0x3F}, 0, 1).orElseThrow().instruction().immediate(0); // gives -1
        """);
  }

  private static String statements(String... pages) {
    return Stream.of(pages).flatMap(name -> page(name).blocks("java").stream()).collect(joining());
  }

  private static String header(String packages) {
    return "package p; import static java.nio.charset.StandardCharsets.UTF_8;"
        + " import java.nio.file.Path; import java.util.*;"
        + packages.replaceAll("\\S+", "import dev.jtblgen.$0.*;")
        + "\n";
  }

  /** Compiles the statements, with the classes of a description if one is named, and runs them. */
  private void assertPrintsItsComments(String packages, String description, String statements)
      throws IOException {
    String body = GIVES.matcher(statements).replaceAll("System.out.println($1); // $2");
    write(
        "Snippet.java",
        header(packages)
            + (description.isEmpty()
                ? ""
                : "@dev.jtblgen.mc.TargetDescription(\"" + description + "\")")
            + " class Snippet { public static void main(String[] unused) throws Exception {\n"
            + body
            + "}}");
    String printed =
        terminal.output(
            """
            javac -J-XX:TieredStopAtLevel=1 -cp '%1$s/lib/*' -Ajtblgen.include=. -d classes *.java \\
              -processorpath '%1$s/lib/processor/jtblgen-processor.jar' >log 2>&1 || { cat log; exit 1; }
            java -cp '%1$s/lib/*:classes' p.Snippet 2>log || { cat log; exit 1; }
            """
                .formatted(home));
    assertThat(printed).isNotEmpty();
    assertThat(printed.replace('\t', ' ').lines())
        .containsExactlyElementsIn(PRINTS.matcher(body).results().map(it -> it.group(1)).toList())
        .inOrder();
  }
}
