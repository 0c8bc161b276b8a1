package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which architecture PTX is written for when no flag names one. */
@Execution(ExecutionMode.CONCURRENT)
class ProcessorChoiceTest {
  private static final Configuration PTX64 = new Configuration("ptx64", "", "cuda");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "compute_10 | | store i32 1, ptr %p",
        "compute_10 | | store double %d, ptr %p",
        "compute_10 | | %r = fneg float %f store float %r, ptr %p",
        "compute_10 | | %r = fptosi float %f to i32 store i32 %r, ptr %p",
        "compute_10 | \"denormal-fp-math-f32\"=\"preserve-sign\" | %r = fmul float %f, %f store float %r, ptr %p",
        "compute_10 | | %r = call i32 @llvm.nvvm.ldu.global.i.i32.p1(ptr addrspace(1) @g, i32 4) store i32 %r, ptr %p",
        "compute_11 | | %r = atomicrmw add ptr %p, i32 1 monotonic",
        "compute_12 | | %r = atomicrmw add ptr addrspace(3) @s, i32 1 monotonic",
        "compute_13 | | %r = fadd double %d, 1.0 store double %r, ptr %p",
        "compute_20 | | %r = fmul float %f, %f store float %r, ptr %p",
        "compute_20 | | %r = fcmp oeq float %f, 0.0 store i1 %r, ptr %p",
        "compute_20 | | call void %p()",
        "sm_52 | | %n = load i32, ptr %p %a = alloca i8, i32 %n store volatile i8 1, ptr %a",
        "sm_80 | \"target-cpu\"=\"sm_80\" | call void asm sideeffect \"cp.async.wait_all;\", \"\"()",
        "sm_90 | \"nvvm.cluster_dim\"=\"2\" | store i32 1, ptr %p"
      })
  void theOldestThatIsRight(String architecture, String attributes, String body)
      throws IOException {
    String module =
        """
        @s = internal addrspace(3) global i32 undef
        @g = addrspace(1) global i32 1

        define i32 @exported(i32 %%a, i64 %%b) { ret i32 %%a }
        define ptx_kernel void @k(ptr %%p, float %%f, double %%d) %s { %s ret void }
        """
            .formatted(attributes == null ? "" : attributes, body);
    JllcRun run = JllcRun.jllc(module, "-march=ptx64");
    assertThat(run.errors()).isEmpty();
    assertThat(run.output()).contains("\n.target " + architecture + "\n.address_size 64\n");
    PTX64.assertAssembles(run.output());
  }

  @ParameterizedTest
  @CsvSource({
    "sm_52, +ptx88, -O2, sm_52, 4.1",
    "sm_52, +ptx88, -mcpu=sm_80, sm_80, 7.0",
    "sm_90, +sm_90, -mattr=+sm_80, sm_80, 7.0",
    "sm_90, +sm_90, -mattr=+cuda-atomics, sm_90, 7.8",
    "sm_999, +sm_999, -O2, sm_75, 6.3",
    "'', +sm_60, -O2, sm_60, 5.0"
  })
  void theModulesProcessorUnlessAFlagNamesOne(
      String processor, String features, String flag, String architecture, String version) {
    String module =
        """
        target triple = "nvptx64-nvidia-cuda"
        define void @f() "target-cpu"="%s" "target-features"="%s" { ret void }
        """
            .formatted(processor, features);
    assertThat(JllcRun.jllc(module, flag).output())
        .contains(".version " + version + "\n.target " + architecture + "\n");
  }
}
