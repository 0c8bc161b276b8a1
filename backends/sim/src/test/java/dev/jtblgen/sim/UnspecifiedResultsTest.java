package dev.jtblgen.sim;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.util.Arrays;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A result that is not specified must not look as if it were. */
class UnspecifiedResultsTest {
  private static final int THREADS = 64;
  private static final int SIGN = 0x8000_0000;

  /** Runs code that turns the word {@code r} of PTX, or {@code r1} of IL, into its result. */
  private static long[] map(String code, long[] words) {
    String program =
        code.contains("r1")
            ? Programs.il(
                "cypress",
                ";pointer:o:i32:1:1:0:uav:11:4",
                "dcl_raw_uav_id(11) / dcl_literal l0, 4, 0x40400000, 0, 0"
                    + " / imad r0.x, vTidInGrp.x, l0.x, cb1[0].x / uav_raw_load_id(11) r1.x, r0.x / "
                    + code
                    + " / uav_raw_store_id(11) mem0.x, r0.x, r1.x")
            : Programs.ptx(
                "",
                "mad.wide.u32 out, tid, 4, out; ld.b32 r, [out]; " + code + "; st.b32 [out], r;");
    Launch launch = Launch.of("k", 1, THREADS, Argument.buffer(Values.of(ElementType.U32, words)));
    return Programs.run(program, launch).buffer(0).toLongArray();
  }

  private static float value(long bits) {
    return Float.intBitsToFloat((int) bits);
  }

  private static long[] nans() {
    return LongStream.range(0, THREADS).map(i -> 0x7FC0_1200 + i).toArray();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "neg.f32 r, r",
        "abs.f32 r, r",
        "add.rn.f32 r, r, 1.0",
        "fma.rz.f32 r, r, r, r",
        "div.rn.f32 r, r, r",
        "sqrt.approx.f32 r, r",
        "min.f32 r, r, r",
        "cvt.rni.f32.f32 r, r",
        "cvt.f64.f32 d, r; cvt.rn.f32.f64 r, d",
        "red.add.f32 [out], 1.0; ld.b32 r, [out]",
        "add r1.x, r1.x, l0.y"
      })
  void aNanIsNeitherTheOperandNorACanonicalOne(String code) {
    long[] inputs = nans();
    long[] results = map(code, inputs);
    for (int i = 0; i < THREADS; i++) {
      assertThat(value(results[i])).isNaN();
      assertThat((int) results[i] & ~SIGN).isNoneOf((int) inputs[i], 0x7FFF_FFFF, 0x7FC0_0000);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "neg.f32 r, r",
        "abs.f32 r, r",
        "mov.b64 d, {r, 0x7FF80000}; neg.f64 d, d; mov.b64 {r2, r}, d",
        "shl.b32 r, r, 16; or.b32 r, r, 0x7E000000; abs.f16x2 r, r"
      })
  void theSignOfANanCannotBeReliedOn(String code) {
    assertThat(Arrays.stream(map(code, nans())).map(it -> it >>> 31).distinct().count())
        .isEqualTo(2);
  }

  /** The bound is in units in the last place, or if it is negative, the logarithm of the error. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          div.full.f32 r, r, 3.0                    | third | 2
          div.approx.f32 r, r, 3.0                  | third | 2
          rcp.approx.f32 r, r                       | rcp   | 1
          sqrt.approx.f32 r, r                      | sqrt  | 2
          rsqrt.approx.f32 r, r                     | rsqrt | 2.15
          ex2.approx.f32 r, r                       | ex2   | 2
          lg2.approx.f32 r, r                       | lg2   | -22
          sin.approx.f32 r, r                       | sin   | -20.5
          cos.approx.f32 r, r                       | cos   | -20.5
          tanh.approx.f32 r, r                      | tanh  | -11
          div_zeroop(infinity) r1.x, r1.x, l0.y     | third | 2.5
          rcp_zeroop(infinity) r1.x, r1.x           | rcp   | 2.5
          sqrt_vec r1.x, r1.x                       | sqrt  | 3
          rsq_vec r1.x, r1.x                        | rsqrt | 2
          """)
  void anApproximationIsInexactWithinItsBound(String code, String name, double bound) {
    DoubleUnaryOperator function =
        switch (name) {
          case "third" -> x -> x / 3;
          case "rcp" -> x -> 1 / x;
          case "sqrt" -> Math::sqrt;
          case "rsqrt" -> x -> 1 / Math.sqrt(x);
          case "ex2" -> x -> Math.pow(2, x);
          case "lg2" -> x -> Math.log(x) / Math.log(2);
          case "sin" -> Math::sin;
          case "cos" -> Math::cos;
          default -> Math::tanh;
        };
    long[] inputs = new Random(1).longs(THREADS, 0x3F00_0001, 0x4000_0000).toArray();
    long[] results = map(code, inputs);
    int inexact = 0;
    for (int i = 0; i < THREADS; i++) {
      double exact = function.applyAsDouble(value(inputs[i]));
      assertWithMessage("of %s", value(inputs[i]))
          .that((double) value(results[i]))
          .isWithin(bound < 0 ? Math.pow(2, bound) : bound * Math.ulp((float) exact))
          .of(exact);
      inexact += value(results[i]) == (float) exact ? 0 : 1;
    }
    assertThat(inexact).isAtLeast(THREADS / 3);
  }

  @Test
  void aCallLosesTheCarry() {
    String body =
        "add.cc.u32 r, 0, 0; call f, (); addc.u32 r, 0, 0; mad.wide.u32 d, tid, 4, out; st.u32 [d], r;";
    assertThat(Programs.words(Programs.ptx(".func f() { ret; }", body), THREADS, THREADS))
        .asList()
        .containsAtLeast(0L, 1L);
  }

  @Test
  void beforeVoltaLanesMeetOnlyAtOneInstruction() {
    String program =
        Programs.ptx(
            "", "setp.eq.u32 p, tid, 0; @p bar.warp.sync 3; @!p bar.warp.sync 3; st.u32 [out], 1;");
    assertThat(Programs.words(program, 2, 1)).isEqualTo(new long[] {1});
    Launch launch = Programs.launch(2, ElementType.U32, 1);
    Programs.assertFails(program.replace("sm_90", "sm_60"), launch, "bar.warp", "deadlock");
  }
}
