package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.testing.internal.CrossTools;
import dev.jtblgen.testing.internal.Oracles;
import dev.jtblgen.testing.internal.Platform;
import dev.jtblgen.testing.internal.RandomProgram;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Frames are judged by running them beside clang's code. */
@Execution(ExecutionMode.CONCURRENT)
class FramesTest {
  private static final Path MACHINES = Oracles.root().resolve("backends/tools/src/test/machines");
  private static final Path THUMB = MACHINES.resolve("Thumb.td");
  private static final String TRUE = "0000000000000001\n";
  private static final Map<Platform, Path> DESCRIPTIONS =
      Map.of(
          Platform.THUMB,
          THUMB,
          Platform.RISCV32,
          example("rv32", "RV32"),
          Platform.I386,
          MACHINES.resolve("frames/I386Frames.td"),
          Platform.POWERPC,
          example("powerpc", "PowerPC"));

  @TempDir Path folder;

  private static Path example(String name, String root) {
    return Oracles.root().resolve("examples/%s/src/main/resources/%s.td".formatted(name, root));
  }

  private static String compile(Platform platform, Path ir, int level) {
    JllcRun run =
        JllcRun.jllc(
            "", "--td", DESCRIPTIONS.get(platform).toString(), "-O" + level, ir.toString());
    assertThat(run.errors()).isEmpty();
    return run.output();
  }

  private String run(Platform platform, String program, String... flags) throws IOException {
    CrossTools tools = new CrossTools(platform, folder);
    Path ir = tools.ir(MACHINES.resolve("frames/" + program), flags);
    return tools.run(tools.assemble(compile(platform, ir, 2)));
  }

  private static JllcRun thumb(String module) {
    return JllcRun.jllc(module, "--td", THUMB.toString());
  }

  static IntStream seeds() {
    return RandomProgram.seeds(1);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void thumbRunsRandomPrograms(int seed) throws IOException {
    RandomProgram.of(seed, Platform.THUMB, folder)
        .assertRuns((ir, level) -> compile(Platform.THUMB, ir, level), folder);
  }

  @ParameterizedTest
  @EnumSource(names = {"THUMB", "I386"})
  void framesOfEveryShapeComputeWhatClangsDo(Platform platform) throws IOException {
    CrossTools tools = new CrossTools(platform, folder);
    assertThat(run(platform, "shapes.c"))
        .isEqualTo(tools.run(tools.object(MACHINES.resolve("frames/shapes.c"))));
  }

  @Test
  void aStringAttributeDoesNotAlignTheStack() {
    String module = "define void @f() \"interrupt\"=\"machine\" \"alignstack\"=\"x\" { ret void }";
    JllcRun run = CallsAgreeTest.run("RV32Calls.td", module, "-O2", "-");
    assertThat(run.errors()).isEmpty();
    assertThat(run.output()).contains("mret");
  }

  /** With five registers, offsets below 16 and sums in an accumulator, every spill is a far one. */
  @Test
  void framesAreMadeWithTheFewestInstructions() throws IOException {
    CrossTools tools = new CrossTools(Platform.RISCV32, folder);
    Path source = MACHINES.resolve("frames/shapes.c");
    String bare = MACHINES.resolve("Bare.td").toString();
    JllcRun run = JllcRun.jllc("", "--td", bare, "-DOTHER_HALF", tools.ir(source).toString());
    assertThat(run.errors()).isEmpty();
    assertThat(tools.run(tools.assemble(run.output()))).isEqualTo(tools.run(tools.object(source)));
  }

  @ParameterizedTest
  @EnumSource(names = {"THUMB", "RISCV32", "POWERPC", "I386"})
  void theFramesOfCallersAreFound(Platform platform) throws IOException {
    assertThat(run(platform, "addresses.c")).isEqualTo(TRUE.repeat(5));
  }

  @ParameterizedTest
  @CsvSource({"THUMB, -fstack-protector", "RISCV32, -fstack-protector-strong"})
  void anOverflowIsCaught(Platform platform, String flag) throws IOException {
    assertThat(run(platform, "overflow.c", flag)).isEqualTo(TRUE + "0000000000000002\n");
  }

  /** User mode has no mret, so the handler returns through tp, which it never touches. */
  @Test
  void aHandlerKeepsEveryRegister() throws IOException {
    CrossTools tools = new CrossTools(Platform.RISCV32, folder);
    String source =
        """
        void report(unsigned long long), interrupt(void);
        volatile int count;
        __attribute__((interrupt)) void calls(void) { volatile char big[9000]; big[0] = 1; report(big[0]); }
        __attribute__((interrupt)) void leaf(void) { count = count * count + 1; }
        int main(void) { interrupt(); return 1; }
        """;
    String handlers = compile(Platform.RISCV32, tools.ir(tools.file(".c", source)), 2);
    assertThat(handlers.replaceAll("(?s).*\nleaf:|mret.*", "")).doesNotContain("t6");
    String driver =
        """
        .macro each code
        .irp n,1,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
        \\code \\n
        .endr
        .endm
        .macro fill n
        li x\\n, 1000 + \\n
        .endm
        .macro check n
        li gp, 1000 + \\n
        bne x\\n, gp, 1f
        .endm
        .globl interrupt
        interrupt: each fill
        jal tp, calls
        jal tp, leaf
        each check
        lw a0, count
        addi a0, a0, -1
        tail exit
        1: tail abort
        """;
    assertThat(tools.run(tools.assemble(handlers.replace("mret", "jr tp")), tools.assemble(driver)))
        .isEqualTo(TRUE);
  }

  @Test
  void thumbUsesItsFormsForTheStackOnlyThere() {
    String assembly =
        thumb(
                """
                declare void @use(ptr)
                define i32 @f(i32 %a) {
                  %array = alloca [8 x i32], align 4
                  %third = getelementptr i8, ptr %array, i32 8
                  %less = add i32 %a, -8
                  store i32 %less, ptr %third
                  %second = getelementptr i8, ptr %array, i32 4
                  call void @use(ptr %second)
                  ret i32 0
                }
                """)
            .output();
    assertThat(assembly.replaceAll("\\s+", " "))
        .contains(
            "f: push {r4, lr} sub sp, #32 subs r0, #8 str r0, [sp, #8] add r0, sp, #4 bl use"
                + " movs r0, #0 add sp, #32 pop {r4, pc}");
  }

  @Test
  void aRegisterThatAssemblyIsGivenIsSaved() {
    String module =
        "define void @f() {\n  call void asm sideeffect \"\", \"{r5}\"(i32 1)\n  ret void\n}";
    assertThat(thumb(module).output()).containsMatch("(?s)push \\{r5}.*pop \\{r5}");
  }

  @Test
  void aNakedFunctionHasNoPrologue() {
    String module =
        "declare void @g()\ndefine void @f() naked {\n  call void @g()\n  unreachable\n}";
    assertThat(thumb(module).output()).containsMatch("f:\\s+bl g");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "void @f() naked { %a = alloca i32 store volatile i32 1, ptr %a ret void } | 'f' is naked",
        "void @f(i32 %a) \"interrupt\"=\"machine\" { ret void } | can have no parameters and no result",
        "void @f() \"interrupt\"=\"odd\" { ret void } | no handler of the kind \"interrupt\"=\"odd\"",
        "void @f() \"interrupt\"=\"machine\" { call void @f() ret void } | handler cannot be called",
        "void @f() \"signal\" { ret void } | the attribute 'signal' is not supported"
      },
      quoteCharacter = '`')
  void whatCannotBeHonouredIsRefused(String function, String message) {
    JllcRun run =
        JllcRun.jllc("define " + function, "--td", DESCRIPTIONS.get(Platform.RISCV32).toString());
    assertThat(run.errors()).containsMatch(":1:\\d+: error: ");
    assertThat(run.errors()).contains(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "<PUSH, POP> | <ADDS, POP> | 'ADDS' must have one operand; add an instruction whose Steps",
        "<PUSH, POP> | <POP, PUSH> | must be a register in 'ins', or a ReadRegisters",
        "Counter = PC | Counter = R12 | add R12 to the class of the operand of 'POP'",
        "let FramePointer = R7; | // | add 'let FramePointer = ...;'",
        "FramePointer = R7 | FramePointer = LR | LR is already the LinkRegister",
        "FramePointer = R7 | FramePointer = R3 | a call may overwrite R3",
        "FrameRecordOffset = 0 | ReturnAddressBytes = 3 | since it has a LinkRegister",
        "FrameRecordOffset = 0 | PushFrame = [B] | add 'let HasBackChain = true;'",
        "FrameRecordOffset = 0 | StackBias = -1 | -1 is no number of bytes",
        "def ADDS : | def Q : Register<\"q\">; def C : Words<(add Q)> { let isAllocatable = 0; } let Defs = [Q, APSR] in def ADDS : | overwrites Q before it can be stored",
        "def REV : | def Q : Register<\"q\">; let Defs = [Q] in def REV : | a handler may overwrite Q"
      },
      quoteCharacter = '`')
  void aMistakeIsFoundInTheDescription(String right, String wrong, String message)
      throws IOException {
    JllcRun run = JllcRun.withEdit(THUMB, right, wrong, folder, "");
    assertThat(run.errors()).containsMatch("Edited\\.td:\\d+:\\d+: error: ");
    assertThat(run.errors()).contains(message);
  }
}
