package dev.jtblgen.sim;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.function.IntToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PtxProgramTest {
  private static final String STORE_PER_THREAD = "mad.wide.u32 d, tid, 4, out; st.u32 [d], r;";

  private static void assertPerThread(String body, int threads, IntToLongFunction expected) {
    assertThat(Programs.words(Programs.ptx("", body + STORE_PER_THREAD), threads, threads))
        .isEqualTo(IntStream.range(0, threads).mapToLong(expected).toArray());
  }

  @Test
  void firstGenerationPassesRegistersAndFlushes() {
    String program =
        """
        .version 2.0
        .target sm_10, map_f64_to_f32
        .local .u32 saved;
        .func (.reg .u32 %sum, .reg .pred %big) both(.reg .u32 %a, .reg .u32 %b) {
          ld.local.u32 %sum, [saved];
          mad.lo.u32 %sum, %a, %b, %sum;
          setp.hi.u32 %big, %sum, 40;
          ret;
        }
        .entry k(.param .u32 buffer) {
          .reg .u32 %r<3>; .reg .u16 %h; .reg .f32 %f; .reg .pred %p;
          ld.param.u32 %r0, [buffer];
          mov.u16 %h, %ntid.x;
          cvt.u32.u16 %r1, %h;
          st.local.u32 [saved], 2;
          call (%r2, %p), both, (%r1, 40);
          @%p st.global.u32 [%r0], %r2;
          add.f32 %f, 0f00000001, 0f00000001;
          st.global.f32 [%r0+4], %f;
          mad.f32 %f, 0f3FC00001, 0f3FC00001, 0fC0100000;
          st.global.f32 [%r0+8], %f;
          exit;
        }
        """;
    // The product is 2.25 + 1.5 ulp and a little, and is cut to 2.25 + 1 ulp, which is 2^-22.
    assertThat(Programs.words(program, 1, 3)).isEqualTo(new long[] {42, 0, 0x34800000});
  }

  @Test
  void callsRecursivelyThroughATableOfFunctions() {
    String module =
        """
        .func (.param .b32 result) factorial(.param .align 4 .b8 n[8]);
        .global .u64 table[2] = {0, factorial};
        .func (.param .b32 result) factorial(.param .align 4 .b8 n[8]) {
          .local .u32 depot; .reg .b32 %r<2>; .reg .b64 %d; .reg .pred %p;
          mov.u64 %d, n;
          ld.local.u32 %r0, [%d+4];
          st.local.u32 [depot], %r0;
          st.param.b32 [result], 1;
          setp.eq.u32 %p, %r0, 0;
          @%p ret;
          {
            .param .align 4 .b8 a[8]; .param .b32 b;
            shape: .callprototype (.param .b32 _) _ (.param .align 4 .b8 _[8]);
            sub.u32 %r0, %r0, 1;
            st.param.b32 [a+4], %r0;
            ld.global.u64 %d, [table+8];
            call (b), %d, (a), shape;
            ld.param.b32 %r1, [b];
          }
          ld.local.u32 %r0, [depot];
          mul.lo.u32 %r0, %r0, %r1;
          st.param.b32 [result], %r0;
        }
        """;
    String body =
        """
        .param .align 4 .b8 a[8];
        st.param.b32 [a+4], tid;
        call.uni (r), factorial, (a);
        """;
    assertThat(Programs.words(Programs.ptx(module, body + STORE_PER_THREAD), 6, 6))
        .isEqualTo(new long[] {1, 1, 2, 6, 24, 120});
  }

  @Test
  void initializesVariablesWithAddresses() {
    String module =
        """
        .const .u32 grid[][3] = {{1, 2}, {4, 5, 2 * (1 + 2)}};
        .global .u64 pointer = generic(grid) + 20;
        .global .align 8 .u8 packed[8] = {0xFF(grid), 0xFF00(grid), 0xFF0000(grid), 0xFF000000(grid)};
        """;
    String body =
        """
        ld.global.u64 d, [pointer]; ld.u32 r, [d]; st.u32 [out], r;
        ld.global.u64 d, [packed]; ld.const.u32 r, [d+4]; st.u32 [out+4], r;
        ld.const.u32 r, [grid+8]; st.u32 [out+8], r;
        """;
    assertThat(Programs.words(Programs.ptx(module, body), 1, 3)).isEqualTo(new long[] {6, 2, 0});
  }

  @Test
  void dynamicSharedMemoryHasTheLaunchsSize() {
    String program =
        Programs.ptx(
            ".extern .shared .align 4 .b8 one[]; .extern .shared .align 4 .b8 two[];",
            """
            mov.u32 r, %dynamic_smem_size; st.shared.u32 [one+12], r;
            ld.shared.u32 r, [two+12]; st.u32 [out], r;
            """);
    Launch launch = Programs.launch(1, ElementType.U32, 1);
    assertThat(Programs.run(program, launch.withSharedBytes(16)).buffer(0).getLong(0))
        .isEqualTo(16);
    Programs.assertFails(program, launch.withSharedBytes(12), "st.shared", "which has 12 bytes");
  }

  @Test
  void unsetRegistersAndMemoryAreNotZero() {
    String body =
        """
        .shared .u32 s; .local .u32 l;
        st.u32 [out], r2;
        ld.shared.u32 r, [s]; st.u32 [out+4], r;
        ld.local.u32 r, [l]; st.u32 [out+8], r;
        """;
    assertThat(Programs.words(Programs.ptx("", body), 1, 3)).asList().doesNotContain(0L);
  }

  @Test
  void shuffles() {
    assertPerThread("shfl.sync.bfly.b32 r, tid, 5, 31, -1;", 64, t -> t ^ 5);
    assertPerThread("shfl.sync.down.b32 r, tid, 2, 0x181f, -1;", 32, t -> t % 8 < 6 ? t + 2 : t);
    assertPerThread("shfl.idx.b32 r, tid, 3, 0x101f;", 64, t -> t / 16 * 16 + 3);
    assertPerThread(
        "shfl.sync.up.b32 r|p, tid, 1, 0, -1; @!p mov.u32 r, 99;",
        40,
        t -> t % 32 == 0 ? 99 : t - 1);
  }

  @Test
  void votesCountOnlyTheirMembers() {
    String odd = "and.b32 r, tid, 1; setp.ne.u32 p, r, 0;";
    assertPerThread(odd + "vote.sync.ballot.b32 r, !p, -1;", 36, t -> t < 32 ? 0x55555555 : 5);
    assertPerThread(odd + "@p activemask.b32 r;", 8, t -> t % 2 * 0xAAL);
    assertPerThread(
        odd
            + "@p vote.sync.all.pred q, p, 0xAA; @!p vote.sync.any.pred q, p, 0x55; selp.u32 r, 1, 0, q;",
        8,
        t -> t % 2);
    assertPerThread(odd + "match.any.sync.b32 r, r, -1;", 4, t -> t % 2 == 0 ? 5 : 10);
    assertPerThread("redux.sync.add.u32 r, tid, -1;", 34, t -> t < 32 ? 496 : 65);
  }

  @Test
  void barriersReduceAndLetWholeWarpsLeave() {
    assertPerThread("setp.lt.u32 p, tid, 41; bar.red.popc.u32 r, 3, p;", 70, t -> 41);
    assertPerThread(
        "setp.ge.u32 p, tid, 32; @p ret; bar.sync 0; mov.u32 r, 1;", 64, t -> t < 32 ? 1 : 0);
    assertPerThread(
        "setp.ge.u32 p, tid, 5; @p ret; barrier.sync 0; mov.u32 r, 1;", 64, t -> t < 5 ? 1 : 0);
  }

  @Test
  void aConsumerWaitsForAProducerThatOnlyArrives() {
    String body =
        """
        .shared .u32 box;
        setp.ge.u32 p, tid, 32;
        @p st.shared.u32 [box], 7;
        @p bar.arrive 1, 64;
        @!p bar.sync 1, 64;
        ld.shared.u32 r, [box];
        """;
    assertPerThread(body, 64, t -> 7);
  }

  @Test
  void aSpinLockMakesProgress() {
    String body =
        """
        spin: atom.cas.b32 r, [out+4], 0, 1; setp.ne.u32 p, r, 0; @p bra spin;
        ld.volatile.u32 r, [out]; add.u32 r, r, 1; st.volatile.u32 [out], r;
        membar.gl; atom.exch.b32 _, [out+4], 0;
        """;
    assertThat(Programs.words(Programs.ptx("", body), 64, 2)).isEqualTo(new long[] {64, 0});
  }

  @Test
  void prints() {
    String format = "%-4d|%05.1f|%#llx|%g|%.2e|%c%%\n";
    String module =
        ".extern .func (.param .b32 n) vprintf(.param .b64 f, .param .b64 a);"
            + format
                .chars()
                .mapToObj(String::valueOf)
                .collect(Collectors.joining(",", ".global .u8 text[] = {", ",0};"));
    String body =
        """
        .local .align 8 .b8 values[44];
        st.local.u32 [values], -7; st.local.f64 [values+8], 2.25; st.local.u64 [values+16], 0xabc00000000;
        st.local.f64 [values+24], 0.0001; st.local.f64 [values+32], 12345.0; st.local.u32 [values+40], 65;
        cvta.global.u64 d, text; cvta.local.u64 d2, values;
        call (r), vprintf, (d, d2);
        """;
    Result result =
        Programs.run(Programs.ptx(module, body), Programs.launch(1, ElementType.U32, 1));
    assertThat(result.output()).isEqualTo("-7  |002.2|0xabc00000000|0.0001|1.23e+04|A%\n");
  }

  @Test
  void faultsInCalls() {
    Launch launch = Programs.launch(1, ElementType.U32, 1);
    Programs.assertFails(
        Programs.ptx(".func f() { call f; }", "call.uni f;"),
        launch,
        "call f",
        "runaway recursion");
    Programs.assertFails(
        Programs.ptx(".extern .func f();", "call f;"), launch, "call", "not defined");
    Programs.assertFails(
        Programs.ptx(".func f(.param .b64 a) {}", "call f, (r);"),
        launch,
        "call",
        "has 8 bytes, but 4");
    String dangling = ".func (.reg .b64 a) f() { .local .u32 x; cvta.local.u64 a, x; }";
    Programs.assertFails(
        Programs.ptx(dangling, "call (d), f; ld.u32 r, [d];"), launch, "ld.u32", "no local memory");
    String heap =
        ".extern .func (.param .b64 a) malloc(.param .b64 n); .extern .func free(.param .b64 a);";
    String useAfterFree = "call (d), malloc, (4); st.u32 [d], 1; call free, (d); ld.u32 r, [d];";
    Programs.assertFails(Programs.ptx(heap, useAfterFree), launch, "ld.u32", "has been freed");
  }

  @Test
  void mallocServesAsManyCallsAsALargeLaunchMakes() {
    String heap = ".extern .func (.param .b64 a) malloc(.param .b64 n);";
    String loop =
        """
        mov.u32 r, 0;
        again: call (d), malloc, (4); add.u32 r, r, 1; st.u32 [d], r;
        mov.b64 d2, d; call (d), malloc, (4); ld.u32 r2, [d2];
        setp.lt.u32 p, r, 30000; @p bra again;
        st.u32 [out], r2;
        """;
    assertThat(Programs.words(Programs.ptx(heap, loop), 1, 1)).isEqualTo(new long[] {30000});
    Programs.assertFails(
        Programs.ptx(heap, loop + "ld.u8 r, [d2+4];"),
        Programs.launch(1, ElementType.U32, 1),
        "ld.u8",
        "at offset 4 of a block from malloc");
  }

  @Test
  void aCopyMustNotArriveInAFreedBlock() {
    String module =
        """
        .extern .func (.param .b64 a) malloc(.param .b64 n); .extern .func free(.param .b64 a);
        .shared .align 16 .b8 source[16];
        """;
    String body =
        """
        call (d), malloc, (16);
        cp.async.bulk.global.shared::cta.bulk_group [d], [source], 16; cp.async.bulk.commit_group;
        call free, (d);
        cp.async.bulk.wait_group 0;
        """;
    Programs.assertFails(
        Programs.ptx(module, body),
        Programs.launch(1, ElementType.U32, 1),
        "cp.async.bulk.wait_group",
        "of a block from malloc, which has been freed");
  }

  @Test
  void checksTheLaunchAgainstTheKernel() {
    String program = Programs.ptx("", "st.u32 [out], 1;");
    Argument.Buffer buffer = Argument.buffer(Values.ofInts(0));
    Programs.assertFails(program, Launch.of("other", 1, 1), ".version", "the program has k");
    Programs.assertFails(
        program, Launch.of("k", 1, 1), "k(", "takes 1 arguments, but the launch gives 0");
    Programs.assertFails(
        program, Launch.of("k", 1, 1, Argument.value(Values.ofInts(1))), "buffer", "does not fit");
    Programs.assertFails(program, Launch.of("k", 1, 1, buffer.readOnly()), "st.u32", "only reads");
    Programs.assertFails(
        program.replace(") {", ") .maxntid 8 {"),
        Launch.of("k", 1, 9, buffer),
        ".maxntid",
        "breaks this bound");
  }

  @Test
  void anErrorShowsItsLineAndThread() {
    String program = Programs.ptx("", "\tmad.wide.u32 d, tid, 4, out; st.u32 [d], r;");
    SimulationException failure =
        assertThrows(SimulationException.class, () -> Programs.words(program, 4, 3));
    assertThat(failure.getMessage().lines().toList())
        .containsExactly(
            "test:8:31: error: out-of-bounds 4-byte store at offset 12 of args[0], which has 12 bytes"
                + " [thread (3,0,0) of block (0,0,0)]",
            "\tmad.wide.u32 d, tid, 4, out; st.u32 [d], r;",
            "\t" + " ".repeat(29) + "^")
        .inOrder();
  }
}
