package dev.jtblgen.emit;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import com.google.common.collect.Range;
import dev.jtblgen.lang.TableGen;
import dev.jtblgen.model.internal.common.ContentHash;
import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What generated code looks like to a reviewer, and how little of it an edit changes. */
final class ReviewTest {
  private static final int MOST_LINES = 40;

  /** Run with {@code -Dgolden.update} to accept a change. */
  @Test
  void theOutputIsTheGoldenFiles() throws IOException {
    Path folder = Descriptions.RESOURCES.resolve("golden");
    Map<String, String> classes =
        new TreeMap<>(Descriptions.classes(Descriptions.resource("golden/Toy.td")));
    // It holds the rules of the base library, and nothing of this description.
    classes.remove("ToyExpander");
    for (Map.Entry<String, String> each : classes.entrySet()) {
      Path file = folder.resolve(each.getKey() + ".java");
      if (System.getProperty("golden.update") != null) {
        Files.writeString(file, each.getValue());
      }
      assertWithMessage("%s; -Dgolden.update rewrites it", file)
          .that(each.getValue())
          .isEqualTo(Files.readString(file));
    }
    assertThat(folder.toFile().list()).hasLength(classes.size() + 1);
  }

  @Test
  void theOrderOfTheSourceChangesNothing() {
    List<String> records = new ArrayList<>(records(40));
    Map<String, String> expected = generate(records);
    Collections.shuffle(records, new Random(1));
    assertThat(generate(records)).isEqualTo(expected);
  }

  @Test
  void commentsAndLayoutChangeNothing() {
    String text = Descriptions.resource("checks/Encodings.td");
    String commented = "// A remark.\n\n" + text.replace("\ndef ", "\n/* another */\n\n  def\t");
    assertThat(Descriptions.generate(commented).classes())
        .isEqualTo(Descriptions.generate(text).classes());
  }

  /** The largest count splits the enums of opcodes, registers and features. */
  @ParameterizedTest
  @CsvSource({"40, 6", "3100, 2"})
  void oneRecordMoreOrLessChangesOnlyAFewLines(int count, int edits) {
    List<String> records = new ArrayList<>(records(Math.min(count, 800)));
    records.add(
        "defset list<Register> spare = { foreach n = 1...%s in def S#n : Register<\"s\"#n>; }"
            .formatted(count));
    records.add(
        "defset list<SubtargetFeature> all = { foreach n = 1...%s in def G#n : SubtargetFeature<\"g\"#n, \"HasG\"#n, \"true\", \"\">; }"
            .formatted(count));
    records.add("foreach n = 1...%s in def J#n : Binary<\"j\"#n>;".formatted(count));
    Random random = new Random(count);
    Map<String, String> before = generate(with(records, "", "", ""));
    for (int edit = 0; edit < edits; edit++) {
      // Every other name has a hash so low that a part must start at it.
      String name =
          nameAfter("AGIJSZ".charAt(random.nextInt(6)) + "" + random.nextInt(count), edit % 2 == 1);
      int limit = edit % 2 == 1 ? 3 * MOST_LINES : MOST_LINES;
      for (List<String> edited :
          List.of(
              with(
                  records,
                  "def %1$s : Binary<\"new\">; def : Pat<(add GPR:$a, -7), (%1$s $a, $a)>;"
                      .formatted(name),
                  "",
                  ""),
              with(records, "def %s : Register<\"new\">;".formatted(name), name + ", ", ""),
              with(
                  records,
                  "def %s : SubtargetFeature<\"new\", \"HasNew\", \"true\", \"\">;".formatted(name),
                  "",
                  name))) {
        int changed = Diffs.changedLines(before, generate(edited));
        assertWithMessage(edited.get(0)).that(changed).isIn(Range.closed(1, limit));
      }
    }
  }

  private static String nameAfter(String stem, boolean hasLowHash) {
    return IntStream.range(0, hasLowHash ? 5000 : 1)
        .mapToObj(suffix -> stem + "_" + suffix)
        .min(Comparator.comparingInt(ContentHash::of))
        .orElseThrow();
  }

  /** The records with one more, which may join the class of registers or the processor. */
  private static List<String> with(
      List<String> records, String added, String register, String feature) {
    List<String> all = new ArrayList<>(List.of(added));
    all.addAll(records);
    all.add("def Spare : RegisterClass<\"Toy\", [i64], 64, (add %sspare)>;".formatted(register));
    all.add("def : Processor<\"full\", NoItineraries, all # [%s]>;".formatted(feature));
    return all;
  }

  @Test
  void oneInstructionInOurPtxChangesAtMostTwentyLines() {
    Map<String, String> before = ptx("");
    Map<String, String> patterns =
        Map.of(
            "AAVG", "(sra (add i32:$a, i32:$b), 1)",
            "MEAN_S32", "(xor i32:$a, (ctpop i32:$b))",
            "ZZ_LAST", "(uaddsat i32:$a, (ctpop i32:$b))");
    for (String name : patterns.keySet()) {
      String added =
          """
          let Predicates = [HasSM<80>], MinVersion = 70 in
          def %s : PTXInstruction<(outs Int32Regs:$d), (ins Int32Regs:$a, Int32Regs:$b), "aavg.s32 $d, $a, $b;",
                                  [(set i32:$d, %s)]>;
          """
              .formatted(name, patterns.get(name));
      assertWithMessage(name)
          .that(Diffs.changedLines(before, ptx(added)))
          .isIn(Range.closed(3, 20));
    }
  }

  /** The back end itself with {@code added} at its end. To include it would make an extension. */
  private static Map<String, String> ptx(String added) {
    Path folder = Oracles.root().resolve("td/PTX");
    try {
      String text = Files.readString(folder.resolve("PTX.td")) + added;
      return Descriptions.generate(
              TableGen.loader().withIncludeFolder(folder).loadString("PTX.td", text))
          .classes();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "td/PTX/PTX.td",
        "td/AMDIL/AMDIL.td",
        "examples/rv32/src/main/resources/RV32.td",
        "examples/msp430/src/main/resources/MSP430.td"
      })
  void noReaderMeetsADigestACounterOrRawFlags(String root) {
    Map<String, String> classes =
        Descriptions.generate(TableGen.loader().load(Oracles.root().resolve(root))).classes();
    assertThat(classes).isNotEmpty();
    // A row states what no field of TSFlags names through unnamedFlags.
    Pattern unreadable =
        Pattern.compile("\\w_[0-9a-f]{8}(?![0-9A-Za-z])|[Aa]nonymous_\\d|unnamedFlags");
    classes.forEach(
        (name, text) -> {
          assertWithMessage(name)
              .that(text.lines().filter(unreadable.asPredicate()).toList())
              .isEmpty();
        });
  }

  @ParameterizedTest
  @ValueSource(strings = {"AAVG", "INT_NVVM_AVG", "avg"})
  void oneInstructionInLlvmsNvptxChangesAtMostSixtyLines(String name) {
    Path llvm = Oracles.llvmSource();
    TableGen loader =
        TableGen.loader()
            .withIncludeFolder(llvm.resolve("include"))
            .withIncludeFolder(llvm.resolve("lib/Target/NVPTX"));
    String root = "include \"NVPTX.td\"\n";
    // An anonymous record at the very start renumbers all the others.
    String added =
        """
        def %s : NVPTXInst<(outs Int32Regs:$d), (ins Int32Regs:$a, Int32Regs:$b), "aavg.s32 $d, $a, $b;",
                           [(set Int32Regs:$d, (avgfloors (i32 Int32Regs:$a), (i32 Int32Regs:$b)))]>;
        """
            .formatted(name);
    assertThat(
            Diffs.changedLines(
                Descriptions.generate(loader.loadString("Root.td", root)).classes(),
                Descriptions.generate(loader.loadString("Root.td", "def;\n" + root + added))
                    .classes()))
        .isIn(Range.closed(1, 60));
  }

  @ParameterizedTest
  @ValueSource(strings = {"AVG", "VAVG_XX"})
  void oneInstructionInLlvmsRiscVChangesAtMostSixtyLines(String name) {
    Path llvm = Oracles.llvmSource();
    TableGen loader =
        TableGen.loader()
            .withIncludeFolder(llvm.resolve("include"))
            .withIncludeFolder(llvm.resolve("lib/Target/RISCV"));
    String root = "include \"RISCV.td\"\n";
    String added =
        """
        let Predicates = [HasStdExtZbb] in {
          def %1$s : ALU_rr<0b0101010, 0b001, "avg">, Sched<[WriteIALU, ReadIALU, ReadIALU]>;
          def : PatGprGpr<avgfloors, %1$s>;
        }
        """
            .formatted(name);
    int changed =
        Diffs.changedLines(
            Descriptions.generate(loader.loadString("Root.td", root)).classes(),
            Descriptions.generate(loader.loadString("Root.td", "def;\n" + root + added)).classes());
    System.out.println(name + " changes " + changed + " lines of RISCV");
    assertThat(changed).isIn(Range.closed(1, 60));
  }

  /** Some are anonymous, and some patterns tie in everything but their content. */
  private static List<String> records(int count) {
    return IntStream.range(0, count)
        .mapToObj(
            n ->
                n % 4 == 0
                    ? "def : Binary<\"nameless%s\">;".formatted(n)
                    : "def I%1$s : Binary<\"i%1$s\">; def : Pat<(add GPR:$a, ImmLeaf<i32, \"return Imm > %1$s;\">:$b), (I%1$s $a, $b)>;"
                        .formatted(n))
        .toList();
  }

  private static Map<String, String> generate(List<String> records) {
    Map<String, String> classes =
        Descriptions.classes("include \"Base.td\"\n" + String.join("\n", records));
    assertThat(classes.values().stream().anyMatch(text -> text.contains("anonymous_"))).isFalse();
    return classes;
  }

  @Test
  void aProcessorLacksTheInstructionsOfARegisterClassThatItLacks() {
    String old =
        """
        include "llvm/Target/Target.td"
        def Toy : Target;
        def Float : SubtargetFeature<"float", "HasFloat", "true", "">;
        def HasFloat : Predicate<"subtarget.hasFloat()">;
        def : Processor<"small", NoItineraries, []>;
        def : Processor<"large", NoItineraries, [Float]>;
        def F0 : Register<"f0">;
        def FPR : RegisterClass<"Toy", [f32], 32, (add F0)>, Requires<[HasFloat]>;
        """;
    String added =
        "def CLEAR : Instruction { let OutOperandList = (outs FPR:$d); let InOperandList = (ins); }";
    DescriptionDiff diff =
        DescriptionDiff.between(
            TableGen.loader().loadString("Toy.td", old).recordsOrThrow(),
            TableGen.loader().loadString("Toy.td", old + added).recordsOrThrow());
    assertThat(diff.toJson()).contains("\"gainedBy\":[\"large\"]");
  }
}
