package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The debug information that jllc writes, as LLVM's assembler and llvm-dwarfdump judge it. */
final class DwarfTest {
  private static final String RISCV = "--target=riscv32 -march=rv32im";

  private final Path clang = Oracles.program("clang-22");

  @TempDir Path folder;

  private void clang(String flags, Path source, String output) {
    List<Object> words = new ArrayList<>(List.of((Object[]) flags.split(" ", -1)));
    words.addAll(List.of(source, "-o", folder.resolve(output)));
    assertThat(Oracles.run(clang, words.toArray())).isEqualTo(new Oracles.Run(0, "", ""));
  }

  private String jllc(Object description, String rest) {
    Tool run = Tool.run(folder, "jllc --td " + description + " " + rest);
    assertThat(run.errors()).isEmpty();
    return run.output();
  }

  /** The lines of assembly, but for those that only a debugger needs. */
  private static List<String> code(String assembly) {
    return assembly
        .lines()
        .takeWhile(line -> !line.contains(".debug_ranges"))
        .filter(line -> !line.matches("|\t\\.(loc|file|cfi_\\w+)\\b.*|.*debug\\d+:"))
        .toList();
  }

  @ParameterizedTest
  @CsvSource({
    "RV32, --target=riscv32 -march=rv32im, sum.c, -O0",
    "RV32, --target=riscv32 -march=rv32im, frames.c, -O2",
    "ARM, --target=armv7a-none-eabi -marm, frames.c, -O2",
    "PowerPC, --target=powerpc-linux, sum.c, -O1",
    "MSP430, --target=msp430, frames.c, -O0"
  })
  void isSoundAndChangesNoCode(String machine, String target, String name, String level)
      throws IOException {
    Path description = Debuggee.example(machine);
    Path source = Debuggee.SOURCES.resolve(name);
    String flags = target + " " + level + " -emit-llvm";
    clang(flags + " -S", source, "plain.ll");
    clang(flags + " -g -S", source, "p.ll");
    clang(flags + " -g -c", source, "p.bc");
    String assembly = jllc(description, level + " ~p.ll");
    assertThat(code(assembly)).isEqualTo(code(jllc(description, level + " ~plain.ll")));
    assertThat(jllc(description, level + " ~p.bc")).isEqualTo(assembly);

    clang(target + " -c", Files.writeString(folder.resolve("p.s"), assembly), "p.o");
    Oracles.Run verdict =
        Oracles.run(Oracles.program("llvm-dwarfdump-22"), "--verify", folder.resolve("p.o"));
    assertThat(verdict.output()).contains("Verifying unit: 1 / 1");
    assertThat(verdict.output()).endsWith("No errors.\n");
    assertThat(verdict.errors()).isEmpty();
  }

  @Test
  void aCallThatJllcInlinesStaysInTheBacktrace() throws IOException {
    clang(
        RISCV + " -g -O1 -Xclang -disable-llvm-passes -emit-llvm -S",
        Debuggee.SOURCES.resolve("sum.c"),
        "p.ll");
    clang(
        RISCV + " -mno-relax -c",
        Files.writeString(folder.resolve("p.s"), jllc("RV32", "~p.ll")),
        "p.o");
    String entries =
        Oracles.run(Oracles.program("llvm-dwarfdump-22"), folder.resolve("p.o")).output();
    assertThat(entries)
        .containsMatch(
            "DW_TAG_inlined_subroutine\n.*abstract_origin.*\"square\"\\)\n.*\n.*call_line\t\\(19\\)");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "def : DwarfFormat { let HasDirectives = false; }",
        "def Other : AssemblySyntax { let Data8 = \"db $x\"; }"
      })
  void anAssemblerThatIsNotGnusGetsNoDirectivesUnlessTheyAreForced(String record)
      throws IOException {
    clang(RISCV + " -g -emit-llvm -S", Debuggee.SOURCES.resolve("sum.c"), "p.ll");
    String syntax = record.contains("Other") ? "Other" : "GnuSyntax";
    String description =
        DescriptionFuzzTest.withIncludes(JmcRun.RV32)
            .replace(
                "def RV32 : Target, Machine {",
                "include \"jtblgen/Debugging.td\"\n%s\ndef RV32 : Target, Machine { let Syntax = %s;"
                    .formatted(record, syntax));
    Files.writeString(folder.resolve("X.td"), description);
    assertThat(jllc("~X.td", "~p.ll")).doesNotContainMatch("\\.loc|\\.cfi|debug");
    assertThat(jllc("~X.td", "--force-dwarf-frame-section ~p.ll")).contains("\t.loc 1 ");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "x" # n, 32 | "x", 32    | two registers have the name 'x'
          "x" # n, 32 | "<", 32    | this must be a name
          "x" # n, 32 | "x" # n, 9 | a width is a multiple of 8
          DebuggerProgramCounter<"pc" | DebuggerRegister<"pc" | add a DebuggerProgramCounter
          def : Debugger | def : DwarfFormat { let ReturnAddressColumn = 256; } def : Debugger | a column is from 0 to 255
          """)
  void aFaultyRecordIsRefused(String sound, String faulty, String message) throws IOException {
    String description = DescriptionFuzzTest.withIncludes(JmcRun.RV32);
    Files.writeString(folder.resolve("X.td"), description.replace(sound, faulty));
    Tool run = Tool.run(folder, "jllc --td ~X.td");
    assertThat(run.errors())
        .containsMatch("X.td:\\d+:\\d+: error: .*" + message + ".*\\[debugging]");
    assertThat(run.status()).isEqualTo(1);
  }

  @Test
  void forcingGivesFramesToAModuleWithNoDebugInformation() throws IOException {
    Files.writeString(
        folder.resolve("p.ll"), "define void @f() {\n  notail call void @f()\n  ret void\n}\n");
    assertThat(jllc("RV32", "~p.ll")).doesNotContain(".cfi");
    String forced = jllc("RV32", "--force-dwarf-frame-section ~p.ll");
    assertThat(forced).contains("\tsw\tra, 12(sp)\n\t.cfi_offset 1, -4\n");
    assertThat(forced).doesNotContain(".debug_info");
  }

  /** Nothing verifies debug information, so any node may stand in the place of any other. */
  @Test
  void damagedMetadataStillGivesAProgramThatAssembles() throws IOException {
    clang(RISCV + " -g -O0 -emit-llvm -S", Debuggee.SOURCES.resolve("sum.c"), "p.ll");
    String sound = Files.readString(folder.resolve("p.ll"));
    List<MatchResult> fields =
        Pattern.compile("(?<=\\w: )!?\\d+\\b").matcher(sound).results().toList();
    Random random = new Random(1);
    for (int seed = 0; seed < Integer.getInteger("jtblgen.seeds", 10); seed++) {
      StringBuilder damaged = new StringBuilder();
      int copied = 0;
      for (MatchResult field : fields) {
        if (random.nextInt(8) == 0) {
          String other = fields.get(random.nextInt(fields.size())).group();
          damaged
              .append(sound, copied, field.start())
              .append(random.nextInt(9) == 0 ? "-1" : other);
          copied = field.end();
        }
      }
      Files.writeString(folder.resolve("p.ll"), damaged.append(sound.substring(copied)));
      assertWithMessage("seed %s", seed)
          .that(Tool.run(folder, "jcc --td RV32 -g -O" + 2 * (seed % 2) + " -c ~p.ll -o ~p.o"))
          .isEqualTo(new Tool(0, "", ""));
    }
  }
}
