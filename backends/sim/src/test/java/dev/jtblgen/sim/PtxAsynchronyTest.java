package dev.jtblgen.sim;

import static com.google.common.truth.Truth.assertThat;

import java.util.Arrays;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Asynchronous copies, mbarriers, clusters and cooperative launches. */
class PtxAsynchronyTest {
  private static final String MODULE = ".shared .align 16 .b32 s[8]; .shared .b64 m;";
  private static final String WAIT =
      "{ x: mbarrier.try_wait.parity.shared.b64 q, [m], 0; @!q bra x; }";

  /** Runs one cluster on the words 1 to 16. */
  private static Launch launch(int blocks, int threads) {
    Values data = Values.of(ElementType.U32, LongStream.rangeClosed(1, 16).toArray());
    return Launch.of("k", blocks, threads, Argument.buffer(data))
        .withCluster(Dimensions.of(blocks));
  }

  private static void assertStartsWith(String body, Launch launch, long... words) {
    long[] actual = Programs.run(Programs.ptx(MODULE, body), launch).buffer(0).toLongArray();
    assertThat(Arrays.copyOf(actual, words.length)).isEqualTo(words);
  }

  @Test
  void aCopyIsNotVisibleBeforeItsGroupIsAwaited() {
    String body =
        """
        st.shared.v2.u32 [s], {50, 60};
        cp.async.ca.shared.global [s], [out+32], 4; cp.async.commit_group;
        cp.async.ca.shared.global [s+4], [out+36], 4; cp.async.commit_group;
        cp.async.wait_group 1;
        ld.shared.u64 d, [s]; st.u64 [out], d;
        """;
    Result result =
        new Simulator()
            .withRaceDetection(false)
            .run("test", Programs.ptx(MODULE, body), launch(1, 1));
    assertThat(Arrays.copyOf(result.buffer(0).toLongArray(), 2)).isEqualTo(new long[] {9, 60});
  }

  @Test
  void aShortSourceIsFilledWithZeros() {
    String body =
        """
        cp.async.cg.shared.global.L2::128B [s], [out+48], 16, 5;
        setp.eq.u32 p, tid, 0; cp.async.ca.shared.global [s+16], [out+4096], 8, p;
        cp.async.wait_all;
        ld.shared.v2.u64 {d, d2}, [s]; st.v2.u64 [out], {d, d2}; ld.shared.u64 d, [s+16]; st.u64 [out+16], d;
        """;
    assertStartsWith(body, launch(1, 1), 13, 14, 0, 0, 0, 0, 7);
  }

  @Test
  void anMbarrierCountsArrivalsAndPhases() {
    String body =
        """
        mbarrier.init.shared.b64 [m], 5;
        mbarrier.arrive.noComplete.shared.b64 d, [m], 2;
        mbarrier.arrive_drop.noComplete.shared.b64 d, [m], 2;
        mbarrier.pending_count.b64 r, d; st.u32 [out], r;
        mbarrier.test_wait.shared.b64 p, [m], d; selp.u32 r, 1, 0, p; st.u32 [out+4], r;
        mbarrier.arrive.shared.b64 _, [m];
        mbarrier.test_wait.shared.b64 p, [m], d; selp.u32 r, 1, 0, p; st.u32 [out+8], r;
        mbarrier.expect_tx.shared.b64 [m], 8; mbarrier.arrive.shared.b64 _, [m], 3;
        mbarrier.test_wait.parity.shared.b64 p, [m], 1; selp.u32 r, 1, 0, p; st.u32 [out+12], r;
        mbarrier.complete_tx.shared.b64 [m], 8;
        mbarrier.test_wait.parity.shared.b64 p, [m], 1; selp.u32 r, 1, 0, p; st.u32 [out+16], r;
        """;
    assertStartsWith(body, launch(1, 1), 3, 0, 1, 0, 1);
  }

  @Test
  void bulkCopiesGoInAndAreAddedOnTheWayOut() {
    String body =
        """
        mbarrier.init.shared.b64 [m], 1; fence.proxy.async;
        mbarrier.arrive.expect_tx.shared.b64 _, [m], 16;
        cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [s], [out+16], 16, [m];
        %s
        cp.reduce.async.bulk.global.shared::cta.bulk_group.add.u32 [out], [s], 16;
        """;
    assertStartsWith(body.formatted(WAIT), launch(1, 1), 6, 8, 10, 12, 5);
  }

  @Test
  void aMulticastReachesEachBlock() {
    String body =
        """
        mbarrier.init.shared.b64 [m], 1; mbarrier.arrive.expect_tx.shared.b64 _, [m], 16;
        fence.mbarrier_init.release.cluster; barrier.cluster.arrive.relaxed; barrier.cluster.wait;
        mov.u32 r, %%cluster_ctarank; setp.eq.u32 p, r, 1;
        @p cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes.multicast::cluster
            [s], [out+48], 16, [m], 7;
        %s
        mad.wide.u32 d, r, 4, out; ld.shared.u32 r2, [s+4]; add.u32 r2, r2, r; st.u32 [d], r2;
        """;
    assertStartsWith(body.formatted(WAIT), launch(3, 1), 14, 15, 16, 4);
  }

  @Test
  void blocksExchangeValuesThroughRemoteStores() {
    String body =
        """
        .reg .b32 box, flag;
        mbarrier.init.shared.b64 [m], 1; mbarrier.arrive.expect_tx.shared.b64 _, [m], 4;
        barrier.cluster.arrive; barrier.cluster.wait;
        mov.u32 r, %%cluster_ctarank; xor.b32 r2, r, 1;
        mapa.shared::cluster.u32 box, s+4, r2; mapa.shared::cluster.u32 flag, m, r2;
        getctarank.shared::cluster.u32 r2, box; add.u32 r2, r2, 70;
        st.async.shared::cluster.mbarrier::complete_tx::bytes.u32 [box], r2, [flag];
        %s
        mad.wide.u32 d, r, 4, out; ld.shared.u32 r2, [s+4]; st.u32 [d], r2;
        """;
    assertStartsWith(body.formatted(WAIT), launch(2, 1), 70, 71);
  }

  @Test
  void distributedSharedMemoryNeedsBothBarriers() {
    String body =
        """
        mov.u32 r, %%cluster_ctarank; st.shared.u32 [s], r;
        barrier.cluster.arrive%s; barrier.cluster.wait;
        xor.b32 r2, r, 1; cvta.shared.u64 d, s; mapa.u64 d, d, r2; ld.u32 r2, [d];
        isspacep.shared p, d; @p trap; isspacep.shared::cluster p, d; @!p trap;
        mad.wide.u32 d, r, 4, out; st.u32 [d], r2;
        %s
        """;
    String last = "barrier.cluster.arrive; barrier.cluster.wait;";
    assertStartsWith(body.formatted("", last), launch(2, 1), 1, 0);
    Programs.assertFails(
        Programs.ptx(MODULE, body.formatted(".relaxed", last)),
        launch(2, 1),
        "ld.u32",
        "data race");
    Programs.assertFails(
        Programs.ptx(MODULE, body.formatted("", "")), launch(2, 1), "ld.u32", "has exited");
  }

  @Test
  void aCooperativeLaunchLetsABlockWaitForALaterOne() {
    String body =
        """
        mov.u32 r, %envreg2; mov.u32 r2, %envreg1; mov.b64 d, {r, r2}; red.add.u32 [d+4], 1;
        x: ld.volatile.u32 r, [d+4]; setp.lt.u32 p, r, 6; @p bra x;
        st.u32 [out], r;
        """;
    String json =
        "{'kernel':'k','grid':[3],'block':[2],'cooperative':true,'args':[{'type':'u32','count':1}]}";
    assertStartsWith(body, Launch.parse("launch", json.replace('\'', '"')), 6);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          mbarrier.arrive.shared.b64 d, [m]; | mbarrier | is not initialized
          mbarrier.init.b64 [out], 1; | mbarrier | must be in shared memory
          mbarrier.init.shared.b64 [m], 1; mbarrier.arrive.shared.b64 d, [m], 2; | mbarrier.arrive | waits for 1
          mbarrier.init.shared.b64 [m], 2; x: mbarrier.try_wait.parity.shared.b64 q, [m], 0; @!q bra x; | mbarrier.try | still expects 2 arrivals
          cp.async.cg.shared.global [s], [out+4], 16; | cp | misaligned
          cp.async.bulk.global.shared::cta.bulk_group [out], [s], 8; | cp | multiple of 16
          barrier.cluster.wait; | barrier | without having arrived
          movmatrix.sync.aligned.m8n8.trans.b16 r, r; | movmatrix | a warp of 32 threads
          """)
  void faults(String code, String culprit, String reason) {
    Programs.assertFails(Programs.ptx(MODULE, code), launch(1, 1), culprit, reason);
  }

  @Test
  void aSlowProducerIsNoDeadlock() {
    String body =
        """
        setp.eq.u32 p, tid, 0; @p mbarrier.init.shared.b64 [m], 1; barrier.sync 0;
        @!p bra consume;
        mov.u32 r, 0; work: bar.warp.sync 1; add.u32 r, r, 1; setp.lt.u32 q, r, 5000; @q bra work;
        st.shared.u32 [s], r; mbarrier.arrive.shared.b64 _, [m]; ret;
        consume: %s ld.shared.u32 r, [s]; st.u32 [out], r;
        """;
    assertStartsWith(body.formatted(WAIT), launch(1, 2), 5000);
  }
}
