package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.sim.Launch;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Asynchronous copies, results through pointers, null, and refusals, from OpenCL C. */
class BuiltinsMemoryTest {
  private static void assertRuns(String source, String version, String launch) {
    for (String level : List.of("-O0", "-O2")) {
      IrModule module = OpenClSource.compile(source, "-cl-std=" + version, "--target=spir", level);
      for (Configuration each :
          List.of(Configuration.OPENCL_PTX, Configuration.CYPRESS, Configuration.TAHITI)) {
        each.assertRuns(each.machine(2).compile(module), Launch.parse("launch", launch));
      }
      String withCalls = Configuration.CYPRESS.machine("+no-inline,+macrodb", 2).compile(module);
      Configuration.CYPRESS.assertRuns(withCalls, Launch.parse("launch", launch));
    }
  }

  /** Six work-items copy more elements than that, fewer, and none. */
  @Test
  void aGroupCopiesTogether() {
    assertRuns(
        """
        kernel void k(global const short *in, global short *out, global int3 *wide, int none) {
          local short tile[10];
          local int3 rows[2];
          event_t events[2];
          prefetch(in, 16);
          events[none] = async_work_group_strided_copy(tile, in, 8, 2, 0);
          events[none] = async_work_group_copy(tile + 8, in + 1, 2, events[none]);
          events[1] = async_work_group_copy(rows, wide, 2, 0);
          async_work_group_copy(tile, in + 5, none, events[1]);
          wait_group_events(2, events);
          short last = tile[9 - get_local_id(0) - 3 * get_local_id(1)];
          barrier(CLK_LOCAL_MEM_FENCE);
          if (get_local_id(0) + get_local_id(1) == 3) tile[0] = last + 100;
          barrier(CLK_LOCAL_MEM_FENCE);
          event_t done = async_work_group_strided_copy(out, tile, 10, 2, 0);
          done = async_work_group_copy(wide + 2, rows, 2, done);
          wait_group_events(1, &done);
        }
        """,
        "CL1.2",
        """
        {"kernel": "k", "grid": [1], "block": [3, 2], "args": [
          {"type": "i16", "data": [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]},
          {"type": "i16", "count": 20,
           "expect": [108, 0, 2, 0, 4, 0, 6, 0, 8, 0, 10, 0, 12, 0, 14, 0, 1, 0, 2, 0]},
          {"type": "i32", "data": [1, 2, 3, 4, 5, 6, 7, 8, 0, 0, 0, 0, 0, 0, 0, 0],
           "expect": [1, 2, 3, 4, 5, 6, 7, 8, 1, 2, 3, 4, 5, 6, 7, 8]},
          {"type": "i32", "value": 0}]}
        """);
  }

  @ParameterizedTest
  @ValueSource(strings = {"CL1.2", "CL2.0"})
  void secondResultsGoToEverySpace(String version) {
    assertRuns(
        """
        kernel void k(global float2 *io, global int2 *ints) {
          local float2 shared;
          local int2 sign;
          int2 own;
          float2 x = io[0];
          io[0] = fract(x, io + 1);
          io[2] = modf(x, &shared);
          io[3] = shared;
          io[4] = remquo(x, (float2) 0.5f, ints);
          lgamma_r(x, &sign);
          frexp(x, &own);
          ints[1] = sign;
          ints[2] = own;
        }
        """,
        version,
        """
        {"kernel": "k", "grid": [1], "block": [1], "args": [
          {"type": "f32", "data": [5.25, -0.75, 0, 0, 0, 0, 0, 0, 0, 0],
           "expect": [0.25, 0.25, 5, -1, 0.25, -0.75, 5, -0.0, 0.25, 0.25]},
          {"type": "i32", "count": 6, "expect": [10, -2, 1, -1, 3, 0]}]}
        """);
  }

  @Test
  void theGenericNullIsNullInEverySpace() {
    assertRuns(
        """
        global int *constant nothing = NULL;
        static int read(int *p) { return p ? *p : -1; }
        kernel void k(global int *out, global int *extra, int yes, int no) {
          int own[2] = {3, 4};
          global int *p = yes ? extra : NULL, *q = no ? extra : NULL;
          local int *none = NULL;
          out[0] = p ? *p : -1;
          out[1] = q != NULL ? *q : -1;
          out[2] = read(yes ? (int *) extra : NULL) + read(NULL);
          out[3] = read(no ? own + yes : NULL) + read(yes ? own + no : NULL);
          out[4] = !none + !nothing;
        }
        """,
        "CL2.0",
        """
        {"kernel": "k", "grid": [1], "block": [1], "args": [
          {"type": "i32", "count": 5, "expect": [9, -1, 8, 2, 2]}, {"type": "i32", "data": [9]},
          {"type": "i32", "value": 1}, {"type": "i32", "value": 0}]}
        """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          is_valid_event(create_user_event()) | create_user_event(void)
          amd_bfe((uint2) *p, 1u, 2u).x | amd_bfe(uint2, uint2, uint2)
          intel_sub_group_block_read((global uint *) p) | intel_sub_group_block_read(global const uint *)
          """)
  void refusesByName(String call, String name) {
    IrModule module =
        OpenClSource.compile(
            "kernel void k(global int *p) { *p = " + call + "; }",
            "-cl-std=CL2.0",
            "--target=spir",
            "-cl-no-stdinc",
            "-include",
            "opencl-c.h");
    for (Configuration each : List.of(Configuration.OPENCL_PTX, Configuration.TAHITI)) {
      IrException refusal = assertThrows(IrException.class, () -> each.machine(2).compile(module));
      assertThat(refusal.reason())
          .isEqualTo("the OpenCL built-in '" + name + "' is not supplied on this target");
      assertThat(refusal.position().isKnown()).isTrue();
    }
  }

  /** On a GPU, unlike in jsim, the first shared variable may have the address 0. */
  @Test
  void aLocalVariableThatMeetsNullIsNotAtZero() {
    String source =
        """
        kernel void k(global int *out, int yes) {
          local int chosen[4], plain[8];
          chosen[yes - 1] = 5;
          plain[yes] = 6;
          barrier(CLK_LOCAL_MEM_FENCE);
          local int *volatile some = yes ? chosen : NULL, *volatile none = yes ? NULL : chosen;
          int *volatile wide = none;
          out[0] = (some ? *some : -1) + plain[1];
          out[1] = !wide;
        }
        """;
    IrModule module = OpenClSource.compile(source, "-cl-std=CL2.0", "--target=spir64");
    String ptx = Configuration.CUDA.machine(2).compile(module);
    String launch =
        """
        {"kernel": "k", "grid": [1], "block": [1], "args": [
          {"type": "i32", "count": 2, "expect": [11, 1]}, {"type": "i32", "value": 1}]}
        """;
    Configuration.CUDA.assertRuns(ptx, Launch.parse("launch", launch));
    assertThat(ptx).containsMatch("chosen.*\\[20]");
    assertThat(ptx).containsMatch("plain.*\\[32]");
  }

  @Test
  void aKernelKnowsItsDimensions() {
    assertRuns(
        "kernel void k(global uint *p) { *p = get_work_dim(); }",
        "CL1.2",
        """
        {"kernel": "k", "grid": [1], "block": [1], "dimensions": 2,
         "args": [{"type": "u32", "count": 1, "expect": [2]}]}
        """);
  }

  @Test
  void aProgramsOwnFunctionStaysExternal() {
    IrModule module =
        OpenClSource.compile(
            """
            int get_value(int) __attribute__((overloadable));
            int sin(int) __attribute__((overloadable));
            int atomic_scale(global int *);
            kernel void k(global int *p) { *p = sin(get_value(atomic_scale(p))); }
            """,
            "--target=spir64");
    String ptx = Configuration.CUDA.machine(2).compile(module);
    assertThat(ptx.lines().filter(line -> line.startsWith(".extern .func")).count()).isEqualTo(3);
  }
}
