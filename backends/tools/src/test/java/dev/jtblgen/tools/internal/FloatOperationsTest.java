package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Every floating-point operation on edge values, against Java's arithmetic. */
@Execution(ExecutionMode.CONCURRENT)
class FloatOperationsTest {
  private static final List<Double> EDGES =
      List.of(
          0.0,
          -0.0,
          1.0,
          -1.0,
          0.5,
          -0.5,
          1.5,
          2.5,
          -2.5,
          0.49999997,
          3.3,
          -1000.7,
          1023.5,
          65504.0,
          8388607.5,
          4503599627370495.5,
          2147483647.0,
          -2147483648.0,
          4294967040.0,
          9.2e18,
          -9.2e18,
          1.8e19,
          1e-3,
          Double.POSITIVE_INFINITY,
          Double.NEGATIVE_INFINITY,
          Double.NaN);

  private record Subject(Configuration configuration, Type.Floating type) {
    double round(double value) {
      return Constant.Floating.of(type, value).doubleValue();
    }

    BigInteger bits(double value) {
      return Constant.Floating.of(type, value).bits();
    }

    double value(BigInteger bits) {
      return new Constant.Floating(type, bits).doubleValue();
    }

    String spell(String ir) {
      String suffix = type == Type.BFLOAT ? "bf16" : "f" + type.bits();
      return ir.replace(".T", "." + suffix).replace("T", type.toString()) + "\n";
    }

    String operand(String name, int index) {
      return Elementwise.resize(name + ".bits", "%x" + index, 128, type.bits())
          + spell(name + " = bitcast i" + type.bits() + " " + name + ".bits to T");
    }

    String result() {
      return spell("%v.bits = bitcast T %v to i" + type.bits())
          + Elementwise.resize("%r", "%v.bits", type.bits(), 128);
    }

    List<BigInteger> run(String body, List<List<Double>> rows) {
      return Elementwise.run(
          configuration.machine(0),
          operand("%a", 0) + operand("%b", 1) + body,
          rows.stream().map(row -> row.stream().map(this::bits).toList()).toList());
    }

    List<List<Double>> rows() {
      return Elementwise.pairs(EDGES.stream().map(this::round).distinct().toList());
    }
  }

  static Stream<Arguments> subjects() {
    Configuration hopper = new Configuration("nvptx64", "sm_90", "spir");
    Configuration rv770 = Configuration.amdil("rv770");
    return Stream.of(
            new Subject(hopper, Type.HALF),
            new Subject(Configuration.OPENCL_PTX, Type.HALF),
            new Subject(hopper, Type.FLOAT),
            new Subject(hopper, Type.DOUBLE),
            new Subject(Configuration.CYPRESS, Type.FLOAT),
            new Subject(Configuration.CYPRESS, Type.DOUBLE),
            new Subject(Configuration.amdil("cedar"), Type.HALF),
            new Subject(rv770, Type.FLOAT),
            new Subject(rv770, Type.DOUBLE))
        .map(Arguments::of);
  }

  private static String call(String name, String operands) {
    return "%v = call T @llvm." + name + ".T(" + operands + ")";
  }

  @ParameterizedTest
  @MethodSource("subjects")
  void computes(Subject subject) {
    Map<String, DoubleBinaryOperator> cases = new LinkedHashMap<>();
    cases.put("%v = fadd T %a, %b", (a, b) -> a + b);
    cases.put("%v = fsub T %a, %b", (a, b) -> a - b);
    cases.put("%v = fmul T %a, %b", (a, b) -> a * b);
    cases.put("%v = fdiv T %a, %b", (a, b) -> a / b);
    cases.put("%v = fneg T %a", (a, b) -> -a);
    cases.put(call("fabs", "T %a"), (a, b) -> Math.abs(a));
    cases.put(call("sqrt", "T %a"), (a, b) -> Math.sqrt(a));
    cases.put(call("floor", "T %a"), (a, b) -> Math.floor(a));
    cases.put(call("ceil", "T %a"), (a, b) -> Math.ceil(a));
    cases.put(call("rint", "T %a"), (a, b) -> Math.rint(a));
    cases.put(call("trunc", "T %a"), (a, b) -> a < 0 ? Math.ceil(a) : Math.floor(a));
    cases.put(
        call("round", "T %a"),
        (a, b) -> Math.abs(a % 1) == 0.5 ? a + Math.copySign(0.5, a) : Math.rint(a));
    cases.put(call("copysign", "T %a, T %b"), Math::copySign);
    cases.put(call("minimum", "T %a, T %b"), Math::min);
    cases.put(call("maximum", "T %a, T %b"), Math::max);
    cases.put(call("fma", "T %a, T %b, T %a"), (a, b) -> Math.fma(a, b, a));
    // Adding 0 hides which of two zeros is chosen, which the IR leaves open.
    cases.put(
        "%m = call T @llvm.minnum.T(T %a, T %b)\n%v = fadd T %m, 0.0",
        (a, b) -> 0.0 + (Double.isNaN(a) ? b : Double.isNaN(b) ? a : Math.min(a, b)));
    cases.put(
        "%m = call T @llvm.maxnum.T(T %a, T %b)\n%v = fadd T %m, 0.0",
        (a, b) -> 0.0 + (Double.isNaN(a) ? b : Double.isNaN(b) ? a : Math.max(a, b)));
    List<List<Double>> rows = subject.rows();
    cases.forEach(
        (ir, operation) -> {
          List<BigInteger> results = subject.run(subject.spell(ir) + subject.result(), rows);
          for (int row = 0; row < rows.size(); row++) {
            double exact = operation.applyAsDouble(rows.get(row).get(0), rows.get(row).get(1));
            assertWithMessage("%s of %s", ir, rows.get(row))
                .that(subject.value(results.get(row)))
                .isEqualTo(subject.round(exact));
          }
        });
  }

  @ParameterizedTest
  @MethodSource("subjects")
  void compares(Subject subject) {
    // The bits of a predicate's number accept: equal, greater, less, unordered.
    List<String> predicates =
        List.of("false oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une true".split(" "));
    List<List<Double>> rows = subject.rows();
    for (String predicate : predicates) {
      int accepted = predicates.indexOf(predicate);
      List<BigInteger> expected = new ArrayList<>();
      for (List<Double> row : rows) {
        double a = row.get(0);
        double b = row.get(1);
        expected.add(
            BigInteger.valueOf((accepted >> (a == b ? 0 : a > b ? 1 : a < b ? 2 : 3)) & 1));
      }
      String body = subject.spell("%c = fcmp " + predicate + " T %a, %b\n%r = zext i1 %c to i128");
      assertWithMessage(predicate).that(subject.run(body, rows)).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @MethodSource("subjects")
  void classifies(Subject subject) {
    List<List<Double>> rows =
        Stream.of(
                Double.NaN,
                Double.NEGATIVE_INFINITY,
                -1.0,
                -0.0,
                0.0,
                1.0,
                Double.POSITIVE_INFINITY)
            .map(value -> List.of(value, value))
            .toList();
    int[] classOfRow = {1, 2, 3, 5, 6, 8, 9};
    for (int bit = 0; bit < 10; bit++) {
      int tested = bit;
      String body =
          "%c = call i1 @llvm.is.fpclass.T(T %a, i32 " + (1 << bit) + ")\n%r = zext i1 %c to i128";
      assertThat(subject.run(subject.spell(body), rows))
          .isEqualTo(
              Arrays.stream(classOfRow)
                  .mapToObj(it -> BigInteger.valueOf(it == tested ? 1 : 0))
                  .toList());
    }
  }

  @ParameterizedTest
  @MethodSource("subjects")
  void convertsToIntegers(Subject subject) {
    for (int width : new int[] {1, 8, 16, 24, 32, 40, 64, 100, 128}) {
      for (boolean signed : new boolean[] {true, false}) {
        List<List<Double>> rows = new ArrayList<>();
        List<BigInteger> expected = new ArrayList<>();
        for (double edge : Stream.concat(EDGES.stream(), Stream.of(3e29, -3e29, 3e38)).toList()) {
          double value = subject.round(edge);
          BigInteger whole = Double.isFinite(value) ? new BigDecimal(value).toBigInteger() : null;
          if (whole != null
              && (signed
                  ? whole.bitLength() < width
                  : whole.signum() >= 0 && whole.bitLength() <= width)) {
            rows.add(List.of(value, value));
            expected.add(Elementwise.low(whole, width));
          }
        }
        String ir = "%v = " + (signed ? "fptosi" : "fptoui") + " T %a to i" + width;
        assertWithMessage(ir)
            .that(subject.run(subject.spell(ir) + Elementwise.resize("%r", "%v", width, 128), rows))
            .isEqualTo(expected);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("subjects")
  void saturatesAsJavaDoes(Subject subject) {
    List<List<Double>> rows =
        EDGES.stream().map(subject::round).map(it -> List.of(it, it)).toList();
    String signed = "%v = call i32 @llvm.fptosi.sat.i32.T(T %a)\n%r = zext i32 %v to i128";
    assertThat(subject.run(subject.spell(signed), rows).stream().map(BigInteger::intValue).toList())
        .isEqualTo(rows.stream().map(row -> row.get(0).intValue()).toList());
    String unsigned = "%v = call i8 @llvm.fptoui.sat.i8.T(T %a)\n%r = zext i8 %v to i128";
    assertThat(
            subject.run(subject.spell(unsigned), rows).stream().map(BigInteger::intValue).toList())
        .isEqualTo(
            rows.stream().map(row -> Math.max(0, Math.min(255, row.get(0).intValue()))).toList());
  }

  @ParameterizedTest
  @MethodSource("subjects")
  void convertsFromIntegers(Subject subject) {
    for (int width : new int[] {1, 8, 16, 24, 32, 40, 64, 100, 128}) {
      BigInteger top = BigInteger.ONE.shiftLeft(width - 1);
      // Ties, and values that only their last bit lifts above a tie.
      List<BigInteger> values =
          new ArrayList<>(List.of(BigInteger.ZERO, BigInteger.ONE.negate(), top));
      for (int precision : new int[] {11, 24, 53}) {
        for (BigInteger lead : List.of(top, top.shiftRight(1), top.shiftRight(width / 3))) {
          BigInteger tie = lead.or(lead.shiftRight(precision));
          values.addAll(
              List.of(tie, tie.add(BigInteger.ONE), tie.subtract(BigInteger.ONE), tie.negate()));
        }
      }
      List<List<BigInteger>> rows =
          values.stream().map(it -> List.of(Elementwise.low(it, width))).toList();
      for (boolean signed : new boolean[] {true, false}) {
        String ir = "%v = " + (signed ? "sitofp" : "uitofp") + " i" + width + " %a to T";
        String body =
            Elementwise.resize("%a", "%x0", 128, width) + subject.spell(ir) + subject.result();
        List<BigInteger> results = Elementwise.run(subject.configuration().machine(0), body, rows);
        for (int row = 0; row < rows.size(); row++) {
          BigInteger bits = rows.get(row).get(0);
          BigInteger whole =
              signed && bits.testBit(width - 1) ? bits.subtract(top.shiftLeft(1)) : bits;
          double expected = subject.type() == Type.FLOAT ? whole.floatValue() : whole.doubleValue();
          assertWithMessage("%s of %s", ir, whole)
              .that(subject.value(results.get(row)))
              .isEqualTo(subject.round(expected));
        }
      }
    }
  }
}
