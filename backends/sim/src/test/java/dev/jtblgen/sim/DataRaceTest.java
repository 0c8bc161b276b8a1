package dev.jtblgen.sim;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each case runs one or two blocks of 64 threads. In the texts, p holds in the first thread. */
class DataRaceTest {
  private static final String PROLOGUE =
      """
      .shared .align 16 .b32 s[64]; .reg .b32 block, own, next; .reg .pred first, last;
      mov.u32 block, %ctaid.x; mov.u32 own, s; mad.lo.u32 own, tid, 4, own; xor.b32 next, own, 4;
      setp.eq.u32 p, tid, 0; setp.eq.u32 last, tid, 63; setp.eq.u32 first, block, 0;
      """;

  private static Launch launch(int blocks) {
    return Launch.of("k", blocks, 64, Argument.buffer(Values.zeros(ElementType.U32, 256)));
  }

  private static String program(String body) {
    return Programs.ptx("", PROLOGUE + body);
  }

  static Stream<Arguments> cases() throws IOException {
    return Programs.table("ptx-races.txt");
  }

  /** A row holds a correct program, and a part of it whose absence must be a race. */
  @ParameterizedTest
  @MethodSource("cases")
  void synchronizationIsEnoughAndIsNeeded(int blocks, String code) {
    Pattern needed = Pattern.compile("«([^»/]*)/?([^»]*)»");
    Programs.run(program(needed.matcher(code).replaceAll("$1")), launch(blocks));
    if (code.contains("«")) {
      String racy = program(needed.matcher(code).replaceAll("$2"));
      assertThat(
              assertThrows(SimulationException.class, () -> Programs.run(racy, launch(blocks)))
                  .reason())
          .startsWith("data race");
    }
  }

  @Test
  void aReportHasBothLinesAndBothThreads() {
    String body =
        """
        .loc 1 10 0
        st.shared.u32 [own], tid;
        .loc 1 11 0
        ld.shared.u32 r, [next];
        """;
    String program = program(body) + ".file 1 \"k.cu\"\n";
    SimulationException failure =
        assertThrows(SimulationException.class, () -> Programs.run(program, launch(1)));
    assertThat(failure.getMessage().replaceAll("0x\\w+", "A").lines().toList())
        .containsExactly(
            "test:12:1: error: data race at offset 4 of 's' (address A): nothing orders the load by"
                + " thread (0,0,0) of block (0,0,0) at line 14 (k.cu:11) before this store (k.cu:10)"
                + " [thread (1,0,0) of block (0,0,0)]",
            "st.shared.u32 [own], tid;",
            "^",
            "test:14:1: note: the load by thread (0,0,0) of block (0,0,0)",
            "ld.shared.u32 r, [next];",
            "^")
        .inOrder();
    assertThat(new Simulator().withRaceDetection(false).run("test", program, launch(1)).passed())
        .isTrue();
  }

  @Test
  void ilNeedsItsBarrierToo() {
    String body =
        "dcl_lds_id(1) 32768 / dcl_literal l1, 2, 4, 0, 0 / ishl r1.x, vTidInGrp.x, l1.x"
            + " / lds_store_id(1) r1.x, r1.x / %s / ixor r1.x, r1.x, l1.y / lds_load_id(1) r2.x, r1.x";
    Launch launch = Launch.of("k", 2, 64);
    String metadata = ";memory:hwlocal:256";
    Programs.run(Programs.il("cypress", metadata, body.formatted("fence_threads_lds")), launch);
    Programs.assertFails(
        Programs.il("cypress", metadata, body.formatted("")), launch, "lds_store", "data race");
  }

  @Test
  void aChainOfManyBlocksStaysOrdered() {
    String body =
        """
        @!p ret;
        spin: ld.acquire.gpu.u32 r, [out]; setp.ne.u32 q, r, block; @q bra spin;
        ld.u32 r, [out+4]; add.u32 r, r, block; st.u32 [out+4], r;
        red.release.gpu.add.u32 [out], 1;
        """;
    assertThat(Programs.run(program(body), launch(1000)).buffer(0).getLong(1)).isEqualTo(499_500);
  }
}
