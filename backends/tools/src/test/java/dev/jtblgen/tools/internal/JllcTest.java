package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.jtblgen.codegen.CodeGenTarget;
import dev.jtblgen.codegen.MachineOptions;
import dev.jtblgen.mc.subtarget.FeatureTable;
import dev.jtblgen.ptx.PtxProcessor;
import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The flags of jllc. */
class JllcTest {
  private static final String KERNEL =
      """
      target triple = "nvptx64-nvidia-cuda"
      define ptx_kernel void @k(ptr %p) {
        store i32 1, ptr %p
        ret void
      }
      """;

  private static void assertFails(String message, String... arguments) {
    JllcRun run = JllcRun.jllc(KERNEL, arguments);
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.output()).isEmpty();
    assertThat(run.errors()).contains(message);
  }

  @Test
  void listsTheRegisteredTargets() {
    assertThat(
            JllcRun.jllc("", "-march=help")
                .output()
                .lines()
                .skip(1)
                .map(it -> it.strip().split(" ", 2)[0]))
        .containsExactly("amdil", "nvptx", "nvptx64", "ptx32", "ptx64");
  }

  @Test
  void takesTheTargetFromTheFlagOrElseTheModule() {
    assertThat(JllcRun.jllc(KERNEL).output()).contains(".target sm_75\n.address_size 64");
    assertThat(JllcRun.jllc(KERNEL, "--mtriple", "nvptx-nvidia-cuda").output())
        .contains(".address_size 32");
    assertThat(JllcRun.jllc(KERNEL, "-march=ptx32").output())
        .contains(".version 2.3\n.target compute_10\n.address_size 32\n");
    assertThat(JllcRun.jllc("define void @f() { ret void }").errors())
        .contains("choose one with -march");
  }

  @ParameterizedTest
  @CsvSource({
    "sm_10, '', 2.3, sm_10",
    "compute_20, +ptx22, 2.2, compute_20",
    "sm_23, '+ptx23,+ptx21', 2.3, sm_23",
    "sm_13, -double, 2.3, sm_12",
    "generic, +sm_11, 2.3, sm_11",
    "sm_35, '', 3.1, sm_35",
    "sm_120, '', 8.7, sm_120",
    "sm_90a, '', 8.0, sm_90a",
    "sm_100f, '', 8.8, sm_100f",
    "sm_100a, '', 8.6, sm_100a",
    "sm_80, +sm_120a, 8.7, sm_120a",
    "sm_90a, +sm_100, 8.6, sm_100",
    "sm_103a, -sm_103a, 8.8, sm_103f"
  })
  void theHighestVersionAndArchitectureWin(
      String cpu, String features, String version, String target) {
    assertThat(JllcRun.jllc(KERNEL, "-march=ptx64", "-mcpu=" + cpu, "-mattr=" + features).output())
        .contains(".version " + version + "\n.target " + target + "\n");
  }

  @Test
  void ptxasTakesTheFirstVersionOfEveryProcessorThatItKnows(@TempDir Path folder)
      throws IOException {
    Path ptxas = Oracles.program("ptxas");
    for (String cpu : CodeGenTarget.find("nvptx64").features().processors()) {
      if (!cpu.matches("sm_2[23]")) {
        Path file = folder.resolve(cpu + ".ptx");
        Files.writeString(file, JllcRun.jllc(KERNEL, "-mcpu=" + cpu).output());
        String architecture = cpu.matches("sm_1\\d\\d|sm_\\d+[af]") ? cpu : "sm_90";
        architecture = architecture.replace("sm_101", "sm_110");
        Oracles.Run run =
            Oracles.run(ptxas, "-arch=" + architecture, file, "-o", folder.resolve("out"));
        assertWithMessage("%s: %s", cpu, run.errors()).that(run.status()).isEqualTo(0);
      }
    }
  }

  @Test
  void eachProcessorHasTheNumberInItsName() {
    CodeGenTarget target = CodeGenTarget.find("ptx64");
    for (String cpu : target.features().processors()) {
      PtxProcessor processor =
          PtxProcessor.of(
              target.createMachine(MachineOptions.DEFAULT.withProcessor(cpu)).subtarget());
      assertThat(processor.architecture()).isEqualTo(cpu.equals("generic") ? "compute_10" : cpu);
      assertThat(processor.architecture())
          .matches(".*_" + processor.architectureNumber() + "[af]?");
    }
  }

  @Test
  void aProcessorFollowsItsFeatures() {
    PtxProcessor plain = PtxProcessor.of(Configuration.CUDA.machine(2).subtarget());
    PtxProcessor changed =
        PtxProcessor.of(Configuration.OPENCL_PTX.machine("+no-fma,-double", 2).subtarget());
    assertThat(List.of(plain.is64Bit(), plain.supportsFma(), plain.supportsDouble()))
        .doesNotContain(false);
    assertThat(List.of(changed.is64Bit(), changed.supportsFma(), changed.supportsDouble()))
        .doesNotContain(true);
  }

  @Test
  void amdilHasTheTwelveFeatures() {
    assertThat(
            CodeGenTarget.find("amdil").features().features().stream().map(FeatureTable.Entry::key))
        .containsExactly(
            "fp64",
            "byte_addressable_store",
            "barrier_detect",
            "images",
            "multi_uav",
            "macrodb",
            "noalias",
            "no-inline",
            "64BitPtr",
            "64on32BitPtr",
            "debug",
            "DumpCode");
    assertThat(JllcRun.jllc("", "-march=amdil", "-mattr=help").output()).contains("cypress");
  }

  @Test
  void namesAMistakeInTheFlags() {
    assertFails("unknown target 'nvtpx64'; did you mean 'nvptx64'?", "-march=nvtpx64");
    assertFails(
        "unknown processor 'cyprus'; did you mean 'cypress'?", "-march=amdil", "-mcpu=cyprus");
    assertFails("unknown feature 'duoble'; did you mean 'double'?", "-mattr=+duoble");
    assertFails("sm_80 needs PTX 7.0 or later", "-mcpu=sm_80", "-mattr=+ptx60");
    assertFails("the addresses of ptx32 have 32 bits", "-march=ptx32", "-mattr=+64bit");
    assertFails("takes 0, 1, 2, 3, s or z", "-O7");
    assertFails("cannot read 'absent.ll'", "absent.ll");
  }

  @Test
  void replacesTheOutputOnlyOnSuccess(@TempDir Path folder) throws IOException {
    Path output = Files.writeString(folder.resolve("k.ptx"), "old");
    assertThat(JllcRun.jllc("define oops", "-o", output.toString()).status()).isEqualTo(1);
    assertThat(Files.readString(output)).isEqualTo("old");
    assertThat(JllcRun.jllc(KERNEL, "-o", output.toString()).output()).isEmpty();
    assertThat(Files.readString(output)).contains(".entry k(");
  }

  @Test
  void printsTheCodeAfterEachPassOnStandardError() {
    JllcRun run = JllcRun.jllc(KERNEL, "--print-after-all");
    assertThat(run.output()).isEqualTo(JllcRun.jllc(KERNEL).output());
    assertThat(run.errors())
        .containsMatch("(?s); After inline\n.*store i32 1.*; After select\n.*ST_GLOBAL_U32 ");
  }

  @Test
  void printsTheCodeAfterTheNamedPassesOnly() {
    JllcRun run =
        JllcRun.jllc(KERNEL, "--print-after=name-handles,inline", "-print-after", "lower-nvvm");
    assertThat(run.output()).isEqualTo(JllcRun.jllc(KERNEL).output());
    assertThat(passesShownBy(run))
        .containsExactly("inline", "lower-nvvm", "name-handles")
        .inOrder();
  }

  /** ptx32 tries several processors, and AMDIL has passes that depend on its features. */
  @ParameterizedTest
  @ValueSource(
      strings = {"-march=nvptx64 -O0", "-march=ptx32", "-march=amdil -mattr=+macrodb", "--td"})
  void anUnknownPassIsAnErrorThatListsThePassesThatRun(String target) {
    String ir = "define ptx_kernel void @k() {\n ret void\n}";
    String flags = target.equals("--td") ? "--td=" + JmcRun.RV32 : target;
    String input = target.equals("--td") ? ir.replace("ptx_kernel ", "") : ir;
    JllcRun unknown = JllcRun.jllc(input, (flags + " --print-after=selection").split(" (?=-)"));
    JllcRun all = JllcRun.jllc(input, (flags + " --print-after-all").split(" (?=-)"));

    assertThat(unknown.status()).isEqualTo(1);
    assertThat(unknown.output()).isEmpty();
    assertThat(passesShownBy(all)).containsAtLeast("inline", "select", "allocate").inOrder();
    assertThat(unknown.errors().strip())
        .isEqualTo(
            "jllc: error: --print-after takes no pass 'selection'; the passes are "
                + String.join(", ", passesShownBy(all)));
  }

  private static List<String> passesShownBy(JllcRun run) {
    String start = "; After ";
    return run.errors()
        .lines()
        .filter(line -> line.startsWith(start))
        .map(line -> line.substring(start.length()))
        .toList();
  }
}
