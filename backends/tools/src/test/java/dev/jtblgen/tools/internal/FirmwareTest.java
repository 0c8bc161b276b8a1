package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.codegen.CodeGenTarget;
import dev.jtblgen.codegen.MachineOptions;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.text.IrReader;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.loader.internal.DescriptionLoader;
import dev.jtblgen.loader.internal.LoadException;
import dev.jtblgen.loader.internal.Request;
import dev.jtblgen.testing.internal.CrossTools;
import dev.jtblgen.testing.internal.ManualPage;
import dev.jtblgen.testing.internal.Oracles;
import dev.jtblgen.testing.internal.Platform;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Firmware's C on RV32 reports what clang's code for it does. */
final class FirmwareTest {
  private static final Path EXAMPLE = Oracles.root().resolve("examples/rv32/src/main/resources");
  private static final Path SOURCES = Path.of("src/test/machines/firmware").toAbsolutePath();
  private static final String OWN_RECORDS = "include \"RV32Firmware.td\"";
  private static final String OTHER_RECORDS =
      """
      include "jtblgen/RunTime.td"
      include "jtblgen/TargetProperties.td"
      def : TargetProperties { let IsSingleThreaded = false; }
      def : RunTime {
        let Constructors = ".ctors";
        let ListsRunBackward = true;
        let WidestAtomicAccess = 8;
        let UsesSyncRoutines = true;
      }
      include "jtblgen/InlineAssembly.td"
      def : PartModifier<"H", 32, 32>;
      def : OperandModifier<""> { let Constant = "#$x"; }
      """;

  @TempDir static Path folder;
  private static CrossTools tools;
  private static Path support;
  private static CodeGenTarget stock;

  /** RV32 with none of its records for firmware, and a linker that ignores priorities. */
  private static CodeGenTarget silent;

  /** RV32 with the records below, and the pairs of the manual. */
  private static CodeGenTarget other;

  @BeforeAll
  static void load() throws IOException {
    tools = new CrossTools(Platform.RISCV32, folder);
    support = tools.object(SOURCES.resolve("support.c"));
    stock = load(OWN_RECORDS);
    silent =
        load("include \"jtblgen/RunTime.td\" def : RunTime { let LinkerSortsPriorities = 0; }");
    other = load(OTHER_RECORDS + ManualPage.read("firmware").blocks("tablegen").get(2));
  }

  private static CodeGenTarget load(String records) throws IOException {
    // The numbers of the relocations name those of thread-local variables too.
    String text =
        Files.readString(EXAMPLE.resolve("RV32.td"))
                .replace(OWN_RECORDS, "")
                .replace("include \"RV32Objects.td\"", "")
            + records;
    Request request =
        new Request(SourceFile.of("RV32.td", text), List.of(EXAMPLE.toString()), List.of());
    return CodeGenTarget.of(
        new DescriptionLoader(DescriptionLoader.cacheFolder(System.getenv()))
            .load(request)
            .targets()
            .get(0));
  }

  private static String compile(CodeGenTarget target, Path ir, int level) throws IOException {
    return target
        .createMachine(MachineOptions.DEFAULT.withOptimizationLevel(level))
        .compile(IrReader.read(ir));
  }

  private static String compile(CodeGenTarget target, String ir) throws IOException {
    return compile(target, tools.file(".ll", ir), 2);
  }

  /** Returns the assembly at -O2. */
  private static String assertRuns(CodeGenTarget target, String program, String... flags)
      throws IOException {
    Path source = SOURCES.resolve(program);
    String define = flags.length == 0 ? "-DNOTHING" : flags[0];
    String expected = tools.run(tools.object(source, define), support);
    assertThat(expected).isNotEmpty();
    String assembly = "";
    for (int level : List.of(0, 2)) {
      assembly = compile(target, tools.ir(source, "-O" + level, define), level);
      assertWithMessage("%s at -O%s", program, level)
          .that(tools.run(tools.assemble(assembly), support))
          .isEqualTo(expected);
    }
    return assembly;
  }

  @ParameterizedTest
  @ValueSource(strings = {"assembly.c", "setjmp.c", "linking.c", "atomics.c"})
  void aProgramReportsWhatClangsCodeDoes(String program) throws IOException {
    assertRuns(stock, program);
  }

  @Test
  void theBuiltinSetjmpDoesWhatTheLibrarysDoes() throws IOException {
    Path source = SOURCES.resolve("setjmp.c");
    String assembly = compile(stock, tools.ir(source, "-DBUILTIN"), 2);
    assertThat(assembly).doesNotContain("setjmp");
    assertThat(tools.run(tools.assemble(assembly)))
        .isEqualTo(tools.run(tools.object(source), support));
  }

  @Test
  void computedGotoJumpsToARegisterIfItCan() throws IOException {
    assertThat(assertRuns(stock, "jumps.c")).contains("\tjr\t");
    assertThat(assertRuns(silent, "jumps.c")).doesNotContain("\tjr\t");
  }

  @Test
  void constructorsInOneSectionKeepTheirOrder() throws IOException {
    assertThat(assertRuns(silent, "linking.c")).doesNotContain("_array.0");
  }

  @Test
  void threadLocalsFollowTheDescription() throws IOException {
    assertThat(assertRuns(stock, "threads.c")).contains("%tprel_hi(counter)");
    assertThat(assertRuns(silent, "threads.c", "-DONE_THREAD")).doesNotContain(".tdata");
  }

  @Test
  void anotherRunTimeGetsItsOwnRoutinesAndSections() throws IOException {
    assertThat(assertRuns(other, "threads.c")).contains("__emutls_get_address");
    assertThat(assertRuns(other, "atomics.c")).doesNotContain("__atomic");
    assertThat(compile(other, tools.ir(SOURCES.resolve("linking.c")), 0))
        .containsMatch(
            "(?s)\\.ctors\\.65434.*first.*\\.ctors\\.63535.*second.*fourth\n\t.4byte third");
  }

  @Test
  void anEmulatedThreadLocalHasNoAddressForADebugger() throws IOException {
    String ir =
        """
        @v = thread_local global i32 3, !dbg !0
        @w = global i32 4, !dbg !1
        !0 = !DIGlobalVariableExpression(var: !DIGlobalVariable(name: "own", scope: !2, file: !3), expr: !DIExpression())
        !1 = !DIGlobalVariableExpression(var: !DIGlobalVariable(name: "common", scope: !2, file: !3), expr: !DIExpression())
        !2 = distinct !DICompileUnit(language: DW_LANG_C11, file: !3, emissionKind: FullDebug)
        !3 = !DIFile(filename: "a.c", directory: "")
        """;
    String assembly = compile(other, ir);
    String debugInfo = assembly.substring(assembly.indexOf(".debug_info"));
    assertThat(debugInfo).contains(".4byte w\n");
    assertThat(debugInfo).doesNotContain("__emutls");
  }

  @Test
  void eachLaneOfAVectorOfPointersIsMasked() throws IOException {
    String ir =
        """
        define <2 x ptr> @f(<2 x ptr> %p) {
          %r = call <2 x ptr> @llvm.ptrmask.v2p0.v2i32(<2 x ptr> %p, <2 x i32> <i32 -8, i32 -16>)
          ret <2 x ptr> %r
        }
        """;
    assertThat(compile(stock, ir)).containsMatch("andi\ta0, a0, -8\n\tandi\ta1, a1, -16");
  }

  @Test
  void assemblyWithLabelsIsReadFromBitcode() throws IOException {
    Path text = tools.ir(SOURCES.resolve("assembly.c"));
    Path bitcode = tools.object(text, "-emit-llvm", "-O0");
    assertThat(compile(stock, bitcode, 2)).isEqualTo(compile(stock, text, 2));
  }

  @Test
  void aSilentDescriptionHasRegistersByAnyNameAndConstants() throws IOException {
    String assembly =
        compile(
            silent,
            """
            define i32 @f(i32 %a) {
              %r = call i32 asm "op $0, $1, $2, $3", "={fp},{t2},{X6},i|r,~{s1}"(i32 %a, i32 1, i32 9)
              ret i32 %r
            }
            """);
    assertThat(assembly).containsMatch("(?s)sw\ts0.*sw\ts1.*op s0, t2, t1, 9\n\tmv\ta0, s0");
  }

  @Test
  void aWideValueTakesAPairAndModifiersNameItsParts() throws IOException {
    String assembly =
        compile(
            other,
            """
            define i64 @f(i32 %unused, i64 %a) {
              %r = call i64 asm "op $0, ${0:H}, $2, ${2:H}, ${2:c}", "=r,0,n"(i64 %a, i64 21474836487)
              ret i64 %r
            }
            """);
    assertThat(assembly)
        .contains("mv\ta0, a1\n\tmv\ta1, a2\n\top a0, a1, #21474836487, 5, 21474836487");
  }

  @Test
  void anAliasMayHaveAnOffsetOrBeANumber() throws IOException {
    String assembly =
        compile(
            stock,
            """
            @all = global [2 x i32] zeroinitializer
            @second = alias i32, getelementptr (i8, ptr @all, i32 4)
            @port = weak alias i32, inttoptr (i32 4096 to ptr)
            """);
    assertThat(assembly).contains(".set second, all+4\n");
    assertThat(assembly).contains(".set port, 4096\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "\"op $0\", \"y\"(i32 %a); \"y\" is not in the description",
        "\"op $0\", \"K\"(i32 32); \"K\" needs a constant",
        "\"op $0\", \"i\"(i32 %a); \"i\" needs a constant",
        "\"op ${0:q}\", \"r\"(i32 %a); add an OperandModifier",
        "\"op $1\", \"r\"(i32 %a); names no operand",
        "\"\", \"r,~{f0}\"(i32 %a); 'f0', which is no register",
        "\"\", \"0\"(i32 %a); names no earlier output"
      })
  void whatAssemblyCannotHaveIsRefusedAtItsPlace(String call, String cause) {
    String module = "define void @f(i32 %a) {\n  call void asm " + call + "\n  ret void\n}";
    IrException refusal = assertThrows(IrException.class, () -> compile(stock, module));
    assertThat(refusal.position().line()).isEqualTo(2);
    assertThat(refusal.reason()).contains(cause);
  }

  @Test
  void mistakesInTheRecordsSayWhatToAdd() {
    String records =
        """
        include "jtblgen/InlineAssembly.td"
        include "jtblgen/RunTime.td"
        def : RegisterConstraint<"d", []>;
        def : MemoryConstraint<"m", "0(r)">;
        def : RangeConstraint<"I", 0, 1>;
        def : RangeConstraint<"I", 0, 2>;
        def : ConstantConstraint<"J", "Imm > (0">;
        def : OperandModifier<"lo">;
        def : OperandConstraint<"L", near>;
        def : RunTime { let WidestAtomicAccess = 3; }
        """;
    String errors = assertThrows(LoadException.class, () -> load(records)).diagnostics().toString();
    for (String advice :
        List.of(
            "add a register class",
            "add $base",
            "both define 'I'",
            "the Java in Test has a '(' that is not closed",
            "one letter",
            "use a RangeConstraint",
            "multiple of 8")) {
      assertThat(errors).contains(advice);
    }
  }
}
