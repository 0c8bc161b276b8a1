package dev.jtblgen.cli.internal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.joining;

import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class DiffActionTest {
  private static final String HEAD =
      """
      include "llvm/Target/Target.td"
      def Mul : SubtargetFeature<"mul", "HasMul", "true", "">;
      def Wide : SubtargetFeature<"wide", "Lanes", "4", "", [Mul]>;
      def HasMul : Predicate<"subtarget.hasMul()">;
      def Odd : Predicate<"Long.bitCount(subtarget.lanes()) == 1">;
      class Lanes<int n> : Predicate<"subtarget.lanes() * 2 >= " # n>;
      class Name<string s> { string Text = s; }
      foreach n = 0...3 in def R#n : Register<"r"#n> { let HWEncoding = n; }
      def GPR : RegisterClass<"Toy", [i32], 32, (add R0, R1, R2, R3)>;
      class I<bits<4> op, string s> : Instruction {
        let OutOperandList = (outs GPR:$d); let InOperandList = (ins GPR:$a);
        let AsmString = Name<s>.Text # " $d, $a"; let hasSideEffects = 0;
        bits<2> d; bits<2> a; bits<8> Inst = {op, d, a};
      }
      def NEG : I<1, "neg">;
      def Toy : Target;
      """;
  private static final String BODY =
      """
      def : Processor<"big", NoItineraries, [Wide, Mul]>;
      def : Processor<"small", NoItineraries, []>;
      def SQ : I<2, "sq">, Requires<[HasMul, Lanes<2>]>;
      def : I<3, "unnamed">;
      def : Pat<(i32 (sub 0, GPR:$a)), (NEG GPR:$a)>, Requires<[Lanes<1>]>;
      def : InstAlias<"minus $d", (NEG GPR:$d, R0)>;
      """;
  private static final String TOY = HEAD + BODY;

  @TempDir Path folder;

  private String diff(String before, String after, String... options) throws IOException {
    Stream<Object> files =
        Stream.of(
            "diff",
            Ran.write(folder.resolve("a.td"), before),
            Ran.write(folder.resolve("b.td"), after));
    return Ran.output(Stream.concat(files, Stream.of(options)).toArray());
  }

  @Test
  void orderCommentsAndSpellingAreNoDifference() throws IOException {
    List<String> lines = new ArrayList<>(BODY.lines().toList());
    Collections.reverse(lines);
    String respelled =
        (HEAD + "defvar unused = Name<\"x\">.Text; // A comment.\n" + String.join("\n", lines))
            .replace("[Wide, Mul]", "[Wide]")
            .replace("HasMul, Lanes<2>", "Lanes<2>, HasMul")
            .replace("(add R0, R1, R2, R3)", "(sequence \"R%u\", 0, 3)");
    assertThat(diff(TOY, respelled, "--exit-code")).isEqualTo("No differences.\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '~',
      textBlock =
          """
          I<2, => I<7, => instruction SQ|was 0010 d[1:0] a[1:0]|now 0111 d[1:0] a[1:0]
          HWEncoding = n => HWEncoding = !xor(n, 1) => register R0|was 0|now 1
          NoItineraries, [] => NoItineraries, [Wide] => Features: [] -> [mul, wide]||Instructions by processor|SQ|gained by small
          Lanes<2> => Lanes<9> => SQ|lost by big
          Lanes<2> => Odd => SQ|not known for big|
          Lanes<1> => Lanes<3> => 1 pattern changed.||Patterns|changed (i32 (sub 0, GPR:$a))|Predicates: [Lanes{CondString =
          def SQ => def SQUARE => the constant ToyOpcode.SQ is renamed to SQUARE
          "small" => "tiny" => the processor "small" is gone
          "wide" => "broad" => Name: "wide" -> "broad"
          (outs GPR:$d); let InOperandList = (ins GPR:$a) => (outs GPR:$a); let InOperandList = (ins GPR:$d) => ToyOpcode.SQ takes (out GPR:$d, GPR:$a), and now takes (out GPR:$a, GPR:$d)
          def Toy => def C : CallingConv<[CCCustom<"odd">]>; def Toy => hook ToyHooks.odd is new, and must be implemented
          def Toy => foreach n = 0...3000 in def X#n : Register<"x"#n>; def Toy => ToyRegister is an enum, and now is an interface
          (NEG GPR:$d, R0) => (NEG GPR:$d, R1) => 1 alias changed.
          """)
  void saysWhatAChangeMeans(String from, String to, String expected) throws IOException {
    assertThat(diff(TOY, TOY.replace(from, to)).replaceAll("\n *", "|")).contains(expected);
  }

  @Test
  void textStaysText() throws IOException {
    String before = "def A { string S = \"\"; }";
    String after = "def A { string S = \"`<b>\\n\"; }";
    assertThat(diff(before, after, "--format=markdown"))
        .endsWith("- changed `A`\n  - `S`: `\"\"` -> `` \"`<b>\\n\" ``\n");
    assertThat(diff(before, after, "--format=json"))
        .contains("{\"name\":\"S\",\"old\":\"\\\"\\\"\",\"new\":\"\\\"`\\u003cb>\\\\n\\\"\"}");
    assertThat(
            Ran.jtblgen("diff", "--exit-code", folder.resolve("a.td"), folder.resolve("b.td"))
                .status())
        .isEqualTo(1);
  }

  @Test
  void onlyTheOldTargetMayBeFaulty() throws IOException {
    assertThat(diff(TOY.replace("I<2,", "I<1,").replace("$d, $a", "$d, $b"), TOY))
        .contains("Not compared\n  the old target has an error");
    assertThat(Ran.jtblgen("diff", folder.resolve("b.td"), folder.resolve("a.td")).errors())
        .contains("[unknown-operand]");
  }

  private void git(String... words) {
    Stream<Object> start =
        Stream.of(
            "-C",
            folder,
            "-c",
            "user.name=test",
            "-c",
            "user.email=test@example.com",
            "-c",
            "commit.gpgsign=false");
    Oracles.Run run =
        Oracles.run(Oracles.program("git"), Stream.concat(start, Stream.of(words)).toArray());
    assertWithMessage(run.errors()).that(run.status()).isEqualTo(0);
  }

  @Test
  void aBaseHasItsOwnIncludesEvenThoseThatAreAlsoBundled() throws IOException {
    Path root =
        Ran.write(
            folder.resolve("td/PTX/PTX.td"),
            "include \"PTX/PTXEnums.td\" include \"jtblgen/Attributes.td\" include \"i.td\" include \"made.td\"");
    List<String> files = List.of("td/PTX/PTXEnums.td", "td/jtblgen/Attributes.td", "inc/i.td");
    for (String file : files) {
      Ran.write(folder.resolve(file), "def D" + files.indexOf(file) + " { int N = 1; }");
    }
    Ran.write(folder.resolve(".gitignore"), "made.td");
    Ran.write(folder.resolve("inc/made.td"), "def Made;");
    git("init", "-q");
    git("add", ".");
    git("commit", "-q", "-m", "First");
    for (String file : files) {
      Ran.write(folder.resolve(file), "def D" + files.indexOf(file) + " { int N = 2; }");
    }
    assertThat(Ran.output("diff", "--base", "HEAD", "-I", folder.resolve("inc"), root))
        .endsWith("changed D0, D1, D2\n    N: 1 -> 2\n");
    assertThat(Ran.jtblgen("diff", "--base=--all", root).errors())
        .contains("'--all' is not a git revision");
    assertThat(Ran.jtblgen("diff", "--base=nothing", root).errors())
        .contains("'nothing' is not a commit");
    assertThat(Ran.jtblgen("diff", "--base=HEAD", folder.resolve("never.td")).errors())
        .contains("at HEAD: no such file");
  }

  @Test
  void underLlvmOnlyAssemblerPredicatesAreDecided() throws IOException {
    String include =
        Oracles.installed("/usr/include/llvm-22/llvm/Target/Target.td")
            .getParent()
            .getParent()
            .getParent()
            .toString();
    String before =
        """
        include "llvm/Target/Target.td"
        def F : SubtargetFeature<"f", "HasF", "true", "">;
        def : Processor<"with", NoItineraries, [F]>; def : Processor<"without", NoItineraries, []>;
        def NoF : Predicate<"!Subtarget->hasF()">, AssemblerPredicate<(all_of (not F))>;
        def Other : Predicate<"Subtarget->hasF()">;
        def R : Register<"r">; def S : Register<"s">; def low : SubRegIndex<32>; def high : SubRegIndex<32>;
        def Tuples : RegisterClass<"T", [i32], 32, (add RegisterTuples<[low, high], [(add R), (add S)]>)>;
        class I : Instruction { let OutOperandList = (outs); let InOperandList = (ins); }
        def T : Target;
        """;
    assertThat(
            diff(
                before,
                before + "def A : I, Requires<[NoF]>; def B : I, Requires<[Other]>;",
                "-I",
                include))
        .endsWith("  A\n    gained by without\n  B\n    not known for with, without\n");
  }

  /** Run with -Dgolden.update to rewrite the summary and the generated diff in the page. */
  @Test
  void theReviewInTheManualIsTrue() throws IOException {
    Path page = Oracles.root().resolve("docs/reviewing.md");
    String manual = Files.readString(page);
    Matcher blocks =
        Pattern.compile("(?s)```diff\n(.*?)```.*?```text\n(.*?)```.*?```diff\n(.*?)```")
            .matcher(manual);
    assertThat(blocks.find()).isTrue();
    Path old = Oracles.root().resolve("td/PTX/PTX.td");
    Path fresh =
        Ran.write(
            folder.resolve("PTX.td"),
            Files.readString(old).replace("include \"PTX", "include \"" + old.getParent() + "/PTX")
                + blocks.group(1).replaceAll("(?m)^\\+", ""));
    Ran.output("--gen-java", "--package=ptx", "-o", folder.resolve("a"), old);
    Ran.output("--gen-java", "--package=ptx", "-o", folder.resolve("b"), fresh);
    String generated =
        Oracles.run(
                Oracles.program("git"),
                "-C",
                folder,
                "diff",
                "--no-index",
                "--no-color",
                "--no-ext-diff",
                "-U0",
                "a",
                "b")
            .output()
            .lines()
            .filter(line -> line.matches("[-+].*") && !line.startsWith("--- "))
            .map(line -> line.replaceFirst("^\\+\\+\\+ .*/", "@@ ") + "\n")
            .collect(joining());
    String wanted =
        manual.substring(0, blocks.start(2))
            + Ran.output("diff", old, fresh)
            + manual.substring(blocks.end(2), blocks.start(3))
            + generated
            + manual.substring(blocks.end(3));
    if (System.getProperty("golden.update") != null) {
      Files.writeString(page, wanted);
    }
    assertWithMessage("update it with -Dgolden.update")
        .that(Files.readString(page))
        .isEqualTo(wanted);
  }
}
