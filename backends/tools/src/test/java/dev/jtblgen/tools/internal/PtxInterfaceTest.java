package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The declarations that the host and other modules rely on are llc's, and within ptxas's limits.
 */
@Execution(ExecutionMode.CONCURRENT)
class PtxInterfaceTest {
  private static final Pattern DECLARATION =
      Pattern.compile(
          "\\.param [^,;)\n]*_param_\\d+(\\[\\d+\\])?|\\.param [^,;)\n]*func_retval0(\\[\\d+\\])?"
              + "|\\.(reqntid|maxntid|reqnctapercluster|maxclusterrank) [\\d, ]+"
              + "|\\.(explicitcluster|blocksareclusters|common|attribute\\(.managed\\))");

  private static List<String> declarations(String ptx) {
    return DECLARATION
        .matcher(ptx)
        .results()
        .map(it -> it.group().replaceAll("\\s+", " "))
        .toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "define signext i24 @f(i24 signext %a, i48 %b, i7 zeroext %c, i256 %d, half %e) { ret i24 %a }",
        "define alignstack(8) {i8, i8} @f({i8, i8} alignstack(16) %a, <2 x i32> alignstack(4) %b) { ret {i8, i8} %a }",
        "define void @f(ptr byval({i8}) alignstack(16) align 2 %a, ptr byval({i32}) align 1 %b) { ret void }",
        "define void @f({i8} %a) { ret void } !nvvm.annotations = !{!0} !0 = !{ptr @f, !\"align\", i32 65552}",
        "define ptx_kernel void @k(ptr %a, ptr addrspace(1) align 8 %b, {i8, i256} %c) { ret void }",
        "define ptx_kernel void @k(ptr byval(i32) align 256 %a, ptr byval({i8}) alignstack(16) %b) { ret void }",
        "define ptx_kernel void @k() \"nvvm.cluster_dim\"=\"2,3\" { ret void }",
        "define ptx_kernel void @k() \"nvvm.cluster_dim\"=\"0,0,0\" \"nvvm.maxclusterrank\"=\"4\" { ret void }",
        "define ptx_kernel void @k() \"nvvm.cluster_dim\"=\"2\" \"nvvm.reqntid\"=\"8\" \"nvvm.blocksareclusters\" { ret void }",
        "define void @k() { ret void } !nvvm.annotations = !{!0} !0 = !{ptr @k, !\"kernel\", i32 1, !\"cluster_max_blocks\", i32 2}",
        "@c = common addrspace(1) global i32 0",
        "@m = addrspace(1) global i32 0 !nvvm.annotations = !{!0} !0 = !{ptr addrspace(1) @m, !\"managed\", i32 1}"
      })
  void declaresWhatLlcDeclares(String text, @TempDir Path folder) throws IOException {
    String module = "target triple = \"nvptx64-nvidia-cuda\"\n" + text;
    JllcRun run = JllcRun.jllc(module, "-mcpu=sm_90");
    assertThat(run.errors()).isEmpty();
    Path file = Files.writeString(folder.resolve("m.ll"), module);
    Oracles.Run peer =
        Oracles.run(Oracles.program("llc-22"), "-mcpu=sm_90", "-mattr=+ptx90", file, "-o", "-");
    assertThat(declarations(peer.output())).isNotEmpty();
    assertThat(declarations(run.output())).isEqualTo(declarations(peer.output()));
    Configuration.CUDA.assertAssembles(run.output());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "sm_60 | define ptx_kernel void @k(ptr byval([5000 x i8]) %a) { ret void } | needs sm_70",
        "sm_80 | define ptx_kernel void @k(ptr byval([40000 x i8]) %a) { ret void } | limit of 32764",
        "sm_80 | define ptx_kernel void @k() \"nvvm.cluster_dim\"=\"2\" { ret void } | needs sm_90",
        "sm_90 | define ptx_kernel void @k() \"nvvm.blocksareclusters\" { ret void } | needs nvvm.reqntid",
        "sm_80 | define ptx_kernel void @k() \"nvvm.maxntid\"=\"0\" { ret void } | must be positive",
        "sm_80 | define ptx_kernel void @k() \"nvvm.maxnreg\"=\"1,2\" { ret void } | takes one number",
        "sm_80 | @c = addrspace(4) constant [65537 x i8] zeroinitializer | 65536 bytes of .const",
        "sm_80 | @s = addrspace(3) global [49153 x i8] undef define ptx_kernel void @k() { store i8 1, ptr addrspace(3) @s ret void } | 49152 bytes of .shared",
        "sm_30 | @p = global ptr @k define ptx_kernel void @k() { ret void } | needs sm_35",
        "sm_13 | define void @f({i8} %a) { ret void } | only scalars",
        "sm_10 | define double @f(double %a) { %r = fadd double %a, %a ret double %r } | has no doubles",
        "sm_80 | @inlined_at = global i32 0 | cannot be a name"
      })
  void whatPtxasWouldRefuseIsRefused(String processor, String module, String cause) {
    assertThat(JllcRun.jllc(module, "-march=nvptx64", "-mcpu=" + processor).errors())
        .containsMatch("^<stdin>:1:\\d+: error: .*" + cause);
  }
}
