package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Machines unlike the examples must compute under qemu what clang's code computes on the host. */
@Execution(ExecutionMode.CONCURRENT)
class MachineShapesTest {
  private static final Path MACHINES = Oracles.root().resolve("backends/tools/src/test/machines");
  private static final String HOST_MAIN =
      """
      int printf(const char *, ...);
      unsigned long long checksum(void);
      int main(void) { printf("%016llx", checksum()); }
      """;

  private static final Map<Path, String> HOST_CHECKSUMS = new ConcurrentHashMap<>();

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "I386.td, NONE, i386, -msse2, paths.c integers.c floats.c",
    "Mips.td, NONE, mipsel, -mno-abicalls, paths.c integers.c",
    "RV64.td, NONE, riscv64, -march=rv64imfd, floats.c",
    "Bare.td, NONE, riscv32, -march=rv32im, integers.c",
    "Bare.td, OTHER_HALF, riscv32, -march=rv32im, integers.c"
  })
  void programsGiveTheChecksumOfTheHost(
      String description, String macro, String architecture, String flag, String programs)
      throws IOException {
    Path qemu = Oracles.program("qemu-" + architecture);
    List<Object> target =
        List.of("--target=" + architecture + "-linux-gnu", flag, "-fno-pic", "-ffreestanding");
    Path start = clang(target, "start.o", "-c", MACHINES.resolve("start.c"));
    Path main = Files.writeString(folder.resolve("main.c"), HOST_MAIN);
    for (String program : programs.split(" ", -1)) {
      Path source = MACHINES.resolve(program);
      Path module = clang(target, "module.ll", "-S", "-emit-llvm", source);
      JllcRun compiled =
          JllcRun.jllc(
              "",
              "--td",
              MACHINES.resolve(description).toString(),
              "-D" + macro,
              module.toString());
      assertThat(compiled.errors()).isEmpty();
      Path object =
          clang(
              target,
              "module.o",
              "-c",
              Files.writeString(folder.resolve("module.s"), compiled.output()));
      Path linked = folder.resolve("linked");
      run(Oracles.program("ld.lld-22"), "-e", "_start", start, object, "-o", linked);
      assertWithMessage(program)
          .that(run(qemu, linked))
          .isEqualTo(
              HOST_CHECKSUMS.computeIfAbsent(
                  source, key -> run(clang(List.of(), "host", source, main))));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "let isMoveReg = true, | let | needs an instruction that copies a register",
        "def RET : | // | needs a pattern for (return)",
        "(add A0, A1, | (add A0, | passes values in A1, which is in no register class",
        "Reg<[A0, A1]>, | Reg<[A0, RA]>, | passes values in RA, which is the LinkRegister",
        "SP, RA)> | SP)> | the link register must be in a register class"
      })
  void aMistakeIsFoundInTheDescription(String right, String wrong, String message)
      throws IOException {
    JllcRun run = compileWith("Bare.td", right, wrong, "");
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.errors()).containsMatch("Edited\\.td:\\d+:\\d+: error: ");
    assertThat(run.errors()).contains(message);
  }

  @Test
  void aRefusalNamesWhatIsMissingAndSizesAreAskedFor() throws IOException {
    String module = "define i64 @f(i64 %a) {\n  %b = add i64 %a, %a\n  ret i64 %b\n}\n";
    JllcRun run =
        compileWith(
            "Bare.td", "def SLTU :", "def UNSIZED : I<(outs), (ins), \"nop\", [], 0>; //", module);
    assertThat(run.errors()).contains("'UNSIZED' has neither Inst nor Size");
    assertThat(run.errors()).contains("add(i64, i64) -> i64, for want of setcc(i32, i32, setult)");
  }

  @Test
  void aStepThatUsesAnAllocatableRegisterIsRefused() throws IOException {
    JllcRun run = compileWith("Mips.td", "let LinkRegister = R31;", "", "");
    assertThat(run.errors())
        .contains("error: a step of 'RET' uses R31, where the compiler may keep a value");
  }

  @Test
  void aCalleeSavedRegisterThatAnInstructionDefinesIsSaved() throws IOException {
    String module = "define i32 @f(i32 %a, i32 %b) {\n  %c = and i32 %a, %b\n  ret i32 %c\n}\n";
    assertThat(compileWith("Bare.td", "def AND :", "def AND :", module).output())
        .doesNotContain("s1");
    JllcRun run = compileWith("Bare.td", "def AND :", "let Defs = [S1] in def AND :", module);
    assertThat(run.output()).containsMatch("(?s)sw s1, .*and a0, a0, a1.*lw s1, .*ret");
  }

  @Test
  void anArgumentSurvivesAPrologueWhoseInstructionDefinesItsRegister() throws IOException {
    String module =
        "declare void @g(i32)\ndefine void @f(i32 %a) {\n  call void @g(i32 %a)\n  ret void\n}\n";
    JllcRun run = compileWith("Bare.td", "def LI :", "let Defs = [A0] in def LI :", module);
    assertThat(run.output()).containsMatch("(?s)f:\\s+mv (a[12]), a0\\s+li .*mv a0, \\1.*call g");
  }

  private JllcRun compileWith(String description, String right, String wrong, String module)
      throws IOException {
    return JllcRun.withEdit(MACHINES.resolve(description), right, wrong, folder, module);
  }

  private Path clang(List<Object> target, String output, Object... inputs) {
    List<Object> arguments = new ArrayList<>(target);
    Path file = folder.resolve(output);
    Collections.addAll(arguments, "-O1", "-w", "-ffp-contract=off", "-o", file);
    Collections.addAll(arguments, inputs);
    run(Oracles.program("clang-22"), arguments.toArray());
    return file;
  }

  private static String run(Path program, Object... arguments) {
    Oracles.Run run = Oracles.run(program, arguments);
    assertWithMessage(program + ": " + run.errors()).that(run.status()).isEqualTo(0);
    return run.output();
  }
}
