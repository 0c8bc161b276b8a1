package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each field of TargetProperties changes the code, and has the default that the manual gives. */
final class TargetPropertiesTest {
  private static final Path MACHINES = Oracles.root().resolve("backends/tools/src/test/machines");
  private static final String BARE = "Bare.td";
  private static final String RV64 = "RV64.td";

  private static final String BYTE_STORE =
      "define void @f(ptr %p, i8 %a) {\n store i8 %a, ptr %p\n ret void\n}";

  @TempDir Path folder;

  private JllcRun compile(String machine, String more, String module) throws IOException {
    return compile(machine, more, module, "-O2");
  }

  private JllcRun compile(String machine, String more, String module, String level)
      throws IOException {
    String text =
        Files.readString(MACHINES.resolve(machine))
            + "include \"jtblgen/TargetProperties.td\"\n"
            + more;
    Path description = Files.writeString(folder.resolve("Stated.td"), text);
    return JllcRun.jllc(module, level, "--td", description.toString());
  }

  private JllcRun stating(String machine, String field, String module) throws IOException {
    return compile(machine, properties(field), module);
  }

  private static String properties(String field) {
    return "def : TargetProperties { let " + field + "; }\n";
  }

  private static String byDefault(String machine, String module) {
    JllcRun run = JllcRun.jllc(module, "--td", MACHINES.resolve(machine).toString());
    assertThat(run.errors()).isEmpty();
    return run.output();
  }

  @Test
  void withThreadsAByteIsNotWrittenThroughItsWord() throws IOException {
    assertThat(byDefault(BARE, BYTE_STORE)).containsMatch("(?s)lw .*sw ");
    assertThat(stating(BARE, "IsSingleThreaded = false", BYTE_STORE).errors())
        .contains("has no instruction or expansion for store(i8, i32)");
  }

  @Test
  void anOffsetIsAddedByAnInstructionIfTheAssemblerCannot() throws IOException {
    String module =
        """
        @table = global [4 x i32] zeroinitializer
        define ptr @f() {
          ret ptr getelementptr (i8, ptr @table, i32 8)
        }
        """;
    assertThat(byDefault(BARE, module)).contains("table+8");
    assertThat(stating(BARE, "AssemblerAddsOffsets = false", module).output())
        .containsMatch("(?s)lla \\w+, table\n.*add a0");
  }

  @Test
  void aCopyOfAnOutsideFunctionMayBeCompiled() throws IOException {
    String module =
        """
        define available_externally i32 @copy() noinline {
          ret i32 1
        }
        define ptr @f() {
          ret ptr @copy
        }
        """;
    assertThat(byDefault(BARE, module)).doesNotContain("copy:");
    assertThat(stating(BARE, "OmitsAvailableExternally = false", module).output())
        .containsMatch("(?s)\\.weak copy.*copy:");
  }

  @Test
  void aMachineMayHaveOpenClsFunctions() throws IOException {
    String module =
        """
        declare i32 @_Z3maxjj(i32, i32)
        define i32 @f(i32 %a, i32 %b) {
          %c = call i32 @_Z3maxjj(i32 %a, i32 %b)
          ret i32 %c
        }
        !opencl.ocl.version = !{!0}
        !0 = !{i32 1, i32 2}
        """;
    assertThat(byDefault(BARE, module)).contains("call _Z3maxjj");
    String supplied = stating(BARE, "HasOpenCLBuiltins = true", module).output();
    assertThat(supplied).contains("sltu");
    assertThat(supplied).doesNotContain("call");
  }

  @Test
  void aConstantWithNoPatternIsComputedOrRefused() throws IOException {
    String module = "define double @f(double %a) {\n %b = fadd double %a, 1.5\n ret double %b\n}";
    assertThat(byDefault(RV64, module)).contains("fmv.d.x");
    assertThat(stating(RV64, "ComputesConstants = false", module).errors())
        .contains("has no pattern for");
  }

  @Test
  void aComparisonOfFloatsIsCombinedOrExpanded() throws IOException {
    String module =
        "define i1 @f(double %a, double %b) {\n %c = fcmp ord double %a, %b\n ret i1 %c\n}";
    // A combination compares the two with each other, and the expansion each with itself.
    String selfComparison = "feq\\.d \\w+, (\\w+), \\1";
    assertThat(byDefault(RV64, module)).doesNotContainMatch(selfComparison);
    assertThat(stating(RV64, "CombinesFloatComparisons = false", module).output())
        .containsMatch(selfComparison);
  }

  @Test
  void truthValuesAreInTheStatedType() throws IOException {
    String words =
        """
        def Words : RegisterClass<"RV64", [i32], 64, (sequence "X%u", 5, 31)>;
        let isMoveReg = true, hasSideEffects = false in
          def MVW : I<(outs Words:$d), (ins Words:$s), "mv $d, $s">;
        def LIW : I<(outs Words:$d), (ins i32imm:$v), "li $d, $v", [(set i32:$d, imm:$v)]>;
        def ZEXT : Convert<"zext.w", GPR, i64, zext, Words, i32>;
        def TRUNC : Convert<"sext.w", Words, i32, trunc, GPR, i64>;
        """;
    String module =
        """
        define i64 @f(i64 %a, i64 %b) {
          %c = icmp ult i64 %a, %b
          %d = zext i1 %c to i64
          ret i64 %d
        }
        """;
    // Known bits would remove the extension too.
    assertThat(compile(RV64, words, module, "-O0").output()).contains("zext.w");
    String wide = compile(RV64, words + properties("TruthType = i64"), module, "-O0").output();
    assertThat(wide).contains("sltu");
    assertThat(wide).doesNotContain("zext.w");
  }

  @Test
  void aDescriptionWithNoMachineStatesThemToo() throws IOException {
    String module =
        """
        target triple = "spir64"
        declare i32 @_Z3maxjj(i32, i32)
        define i32 @f(i32 %a, i32 %b) {
          %c = call i32 @_Z3maxjj(i32 %a, i32 %b)
          ret i32 %c
        }
        """;
    assertThat(JllcRun.jllc(module, "-march=nvptx64").output()).contains("max.u32");
    String text =
        "include \"PTX/PTX.td\"\ninclude \"jtblgen/TargetProperties.td\"\n"
            + properties("HasOpenCLBuiltins = false");
    Path description = Files.writeString(folder.resolve("Plain.td"), text);
    JllcRun run = JllcRun.jllc(module, "--td", description.toString(), "-march=nvptx64");
    assertThat(run.errors()).isEmpty();
    assertThat(run.output()).containsMatch("(?s)call.*_Z3maxjj");
  }

  @Test
  void aTruthTypeNeedsARegister() throws IOException {
    assertThat(stating(BARE, "TruthType = i16", "").errors())
        .containsMatch("Stated.td:\\d+:\\d+: error: i16 is not an integer that an allocatable");
  }

  @Test
  void theLastRecordThatSetsAFieldDecides() throws IOException {
    String records =
        properties("IsSingleThreaded = false")
            + properties("IsSingleThreaded = true")
            + properties("ComputesConstants = true");
    assertThat(compile(BARE, records, BYTE_STORE).output()).isEqualTo(byDefault(BARE, BYTE_STORE));
  }
}
