package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each atomic becomes the cheapest sequence that PTX's memory model allows. */
@Execution(ExecutionMode.CONCURRENT)
class PtxAtomicsTest {
  private static final Pattern ORDERED =
      Pattern.compile(
          "\t((atom|fence|membar|[ls][dt]\\.(volatile|relaxed|acquire|release))[\\w.]*)");

  private static final String CASES =
      """
      sm_80 | atomicrmw add ptr %p, i32 1 monotonic | atom.relaxed.sys.add.u32
      sm_80 | atomicrmw add ptr %p, i32 1 syncscope("device") acquire | atom.acquire.gpu.add.u32
      sm_80 | atomicrmw sub ptr %p, i64 1 syncscope("block") release | atom.release.cta.add.u64
      sm_80 | atomicrmw xchg ptr %p, i32 1 seq_cst | fence.sc.sys atom.acquire.sys.exch.b32
      sm_80 | atomicrmw or ptr %p, i32 1 syncscope("cluster") acq_rel | atom.acq_rel.gpu.or.b32
      sm_90 | atomicrmw or ptr %p, i32 1 syncscope("cluster") acq_rel | atom.acq_rel.cluster.or.b32
      sm_80 | atomicrmw add ptr %p, i32 1 syncscope("singlethread") seq_cst | atom.relaxed.cta.add.u32
      sm_90 | atomicrmw add ptr addrspace(3) %s, i32 1 seq_cst | fence.sc.cta atom.acquire.cta.shared.add.u32
      sm_90 | atomicrmw add ptr addrspace(3) %s, i32 1 monotonic call void @outside() | atom.relaxed.cluster.shared.add.u32
      sm_80 | cmpxchg ptr %p, i32 0, i32 1 release acquire | atom.acq_rel.sys.cas.b32
      sm_80 | cmpxchg ptr %p, i32 0, i32 1 monotonic seq_cst | fence.sc.sys atom.acquire.sys.cas.b32
      sm_80 | cmpxchg ptr %p, i8 0, i8 1 acquire monotonic | ld.volatile.u32 atom.acquire.sys.cas.b32
      sm_80 | load atomic i8, ptr %p acquire, align 1 | ld.acquire.sys.u8
      sm_80 | load atomic float, ptr %p seq_cst, align 4 | fence.sc.sys ld.acquire.sys.f32
      sm_80 | load atomic volatile i32, ptr %p acquire, align 4 | ld.volatile.u32 fence.acq_rel.sys
      sm_80 | store atomic half 1.0, ptr %p release, align 2 | st.release.sys.u16
      sm_80 | store atomic i32 1, ptr %p seq_cst, align 4 | fence.sc.sys st.relaxed.sys.u32
      sm_80 | fence syncscope("device") release | fence.acq_rel.gpu
      sm_80 | fence seq_cst fence syncscope("block") acquire | fence.sc.sys
      sm_80 | fence syncscope("block") seq_cst fence acquire | fence.sc.cta fence.acq_rel.sys
      sm_80 | fence syncscope("singlethread") seq_cst |
      sm_60 | atomicrmw add ptr %p, i32 1 release | membar.sys atom.sys.add.u32
      sm_60 | atomicrmw add ptr %p, i32 1 syncscope("block") acquire | atom.cta.add.u32 membar.cta
      sm_50 | atomicrmw add ptr %p, i32 1 syncscope("device") seq_cst | membar.gl atom.add.u32 membar.gl
      sm_50 | store atomic i32 1, ptr addrspace(3) %s seq_cst, align 4 | membar.cta st.volatile.shared.u32
      sm_80 | atomicrmw fadd ptr %p, float 1.0 monotonic | ld.volatile.u32 atom.relaxed.sys.cas.b32
      sm_80 | atomicrmw fadd ptr addrspace(3) %s, float 1.0 monotonic | atom.relaxed.cta.shared.add.f32
      sm_80 | atomicrmw fadd ptr %p, half 1.0 monotonic | atom.relaxed.sys.add.noftz.f16
      sm_80 +cuda-atomics | atomicrmw fadd ptr %p, float 1.0 seq_cst | atom.add.f32
      sm_80 +cuda-atomics | atomicrmw uinc_wrap ptr %p, i32 1 seq_cst | atom.inc.u32
      sm_80 +cuda-atomics | atomicrmw add ptr %p, i32 1 acquire | atom.acquire.sys.add.u32
      sm_80 +cuda-atomics | atomicrmw nand ptr %p, i32 1 seq_cst | ld.volatile.u32 atom.relaxed.gpu.cas.b32
      sm_80 +cuda-atomics | cmpxchg ptr %p, i32 0, i32 1 seq_cst seq_cst | fence.sc.sys atom.acquire.sys.cas.b32
      """;

  static Stream<String> cases() {
    return CASES.lines();
  }

  @ParameterizedTest
  @MethodSource("cases")
  void givesTheSequence(String row) throws IOException {
    String[] columns = row.split("\\s*\\|\\s*", -1);
    String module =
        """
        declare void @outside()
        define linkonce_odr void @f(ptr %%p, ptr addrspace(3) %%s) noinline { %s ret void }
        define ptx_kernel void @k(ptr %%p) { call void @f(ptr %%p, ptr addrspace(3) null) ret void }
        """
            .formatted(columns[1]);
    JllcRun run =
        JllcRun.jllc(
            module, ("-march=nvptx64 -mcpu=" + columns[0].replace(" ", " -mattr=")).split(" "));
    assertThat(run.errors()).isEmpty();
    assertThat(ORDERED.matcher(run.output()).results().map(it -> it.group(1)).collect(joining(" ")))
        .isEqualTo(columns[2]);
    Configuration.CUDA.assertAssembles(run.output());
  }
}
