package dev.jtblgen.tools.internal;

import static java.lang.Double.NaN;
import static java.lang.Double.POSITIVE_INFINITY;

import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The math built-ins, against the JDK's arithmetic. */
class BuiltinsMathTest {
  static Stream<Arguments> devicesAndKinds() {
    return Stream.of(
        Arguments.of(BuiltinDevice.SM_80, ScalarKind.FLOAT),
        Arguments.of(BuiltinDevice.SM_80, ScalarKind.DOUBLE),
        Arguments.of(BuiltinDevice.SM_80, ScalarKind.HALF),
        Arguments.of(BuiltinDevice.SM_20_UNOPTIMIZED, ScalarKind.FLOAT),
        Arguments.of(BuiltinDevice.SM_10, ScalarKind.FLOAT),
        Arguments.of(BuiltinDevice.CYPRESS, ScalarKind.FLOAT),
        Arguments.of(BuiltinDevice.CYPRESS, ScalarKind.DOUBLE),
        Arguments.of(BuiltinDevice.CEDAR, ScalarKind.HALF),
        Arguments.of(BuiltinDevice.RV770, ScalarKind.FLOAT),
        Arguments.of(BuiltinDevice.RV770, ScalarKind.DOUBLE));
  }

  @ParameterizedTest
  @MethodSource("devicesAndKinds")
  void mathOfOneNumber(BuiltinDevice device, ScalarKind kind) {
    BuiltinKernel k = new BuiltinKernel(device, kind);
    // The float and the double closest to a multiple of pi/2, and the ends of the exponentials.
    DoubleStream.of(Math.scalb(16367173.0, 72), Math.scalb(6381956970095103.0, 797), 252.89821)
        .forEach(x -> k.addRow(kind.bits(x)));
    DoubleStream.of(88.7, 89.4, -87.3, -103, 127.9, -149, 709.7, 710.4, -708.3, -745, 1023.9, -1074)
        .forEach(x -> k.addRow(kind.bits(x)));
    k.expectMath("exp", 1, StrictMath::exp);
    k.expectMath("exp2", 1, x -> StrictMath.pow(2, x));
    k.expectMath("exp10", 1, x -> StrictMath.pow(10, x));
    k.expectMath("expm1", 2, StrictMath::expm1);
    k.expectMath("log", 1, StrictMath::log);
    k.expectMath("log2", 2, x -> StrictMath.log(x) / StrictMath.log(2));
    k.expectMath("log10", 2, StrictMath::log10);
    k.expectMath("log1p", 1, StrictMath::log1p);
    k.expectMath("sin", 1, StrictMath::sin);
    k.expectMath("cos", 1, StrictMath::cos);
    k.expectMath("tan", 2, StrictMath::tan);
    k.expectMath("asin", 3, StrictMath::asin);
    k.expectMath("acos", 3, StrictMath::acos);
    k.expectMath("atan", 2, StrictMath::atan);
    k.expectMath("sinh", 3, StrictMath::sinh);
    k.expectMath("cosh", 2, StrictMath::cosh);
    k.expectMath("tanh", 3, StrictMath::tanh);
    k.expectMath("cbrt", 1, StrictMath::cbrt);
    k.expectMath("rsqrt", 2, x -> 1 / Math.sqrt(x));
    k.expectMath("native_exp2", 1, x -> StrictMath.pow(2, x));
    k.expectMath("half_recip", 1, x -> 1 / x);
    k.expectMath("degrees", 2, Math::toDegrees);
    k.expectMath("radians", 2, Math::toRadians);
    k.expectMath("sign", 0, x -> Double.isNaN(x) ? 0 : Math.signum(x));
    k.expectMath("floor", 0, Math::floor);
    k.expectMath("ceil", 0, Math::ceil);
    k.expectMath("rint", 0, Math::rint);
    k.run();
  }

  @ParameterizedTest
  @MethodSource("devicesAndKinds")
  void mathOfTwoNumbers(BuiltinDevice device, ScalarKind kind) {
    BuiltinKernel k = new BuiltinKernel(device, kind, kind);
    // Powers all over the range, where any error in the logarithm is magnified most.
    Random random = new Random(0);
    double range = Math.log(kind.value(kind.bits(POSITIVE_INFINITY) - 1));
    for (int count = 0; count < BuiltinKernel.SAMPLES; count++) {
      double x = random.nextDouble(0.5, 2);
      k.addRow(kind.bits(x), kind.bits(random.nextDouble(-range, range) / Math.log(x)));
    }
    k.expectNear("frem", k.emit(kind.ir(), "frem %s, %%a1", k.input(0)), 0, (x, y) -> x % y);
    k.expectMath("fmod", 0, (x, y) -> x % y);
    k.expectMath("pow", 2, BuiltinsMathTest::pow);
    k.expectMath("powr", 2, (x, y) -> Double.isNaN(y * Math.log(x)) ? NaN : pow(Math.abs(x), y));
    k.expectMath("atan2", 2, StrictMath::atan2);
    k.expectMath("hypot", 2, StrictMath::hypot);
    k.expectMath("fdim", 0, (x, y) -> x <= y ? 0 : x - y);
    k.expectMath("step", 0, (edge, x) -> x < edge ? 0 : 1);
    Map<String, BiPredicate<Double, Double>> relations = new TreeMap<>();
    relations.put("isequal", (x, y) -> x <= y && x >= y);
    relations.put("isnotequal", (x, y) -> !(x <= y && x >= y));
    relations.put("isless", (x, y) -> x < y);
    relations.put("islessequal", (x, y) -> x <= y);
    relations.put("isgreater", (x, y) -> x > y);
    relations.put("isgreaterequal", (x, y) -> x >= y);
    relations.put("islessgreater", (x, y) -> x < y || x > y);
    relations.put("isordered", (x, y) -> !x.isNaN() && !y.isNaN());
    relations.put("isunordered", (x, y) -> x.isNaN() || y.isNaN());
    relations.forEach(
        (name, holds) ->
            k.expectBits(
                name,
                ScalarKind.INT,
                k.builtin(ScalarKind.INT, name, 2),
                in -> holds.test(kind.value(in[0]), kind.value(in[1])) ? 1 : 0));
    k.run();
  }

  @Test
  void demotedDoublesAreAsAccurateAsFloats() {
    BuiltinKernel k = new BuiltinKernel(BuiltinDevice.SM_10, ScalarKind.FLOAT);
    String x = k.emit("double", "fpext %s to double", k.input(0));
    String sine = k.emit("float", "fptrunc %s to float", k.call("double", "_Z3sind", x));
    k.expectNear("sin", sine, 1, (it, unused) -> StrictMath.sin(it));
    k.run();
  }

  /** C's, which differs from Java's for the bases 1 and -1. */
  private static double pow(double x, double y) {
    return x == 1 || (x == -1 && Double.isInfinite(y)) ? 1 : StrictMath.pow(x, y);
  }

  private static int frexp(double x) {
    double normal = Math.abs(x) < 1 ? x * 0x1p60 : x;
    return x == 0 || !Double.isFinite(x) ? 0 : Math.getExponent(normal) + (normal == x ? 1 : -59);
  }

  @ParameterizedTest
  @CsvSource({
    "SM_80, FLOAT",
    "SM_80, DOUBLE",
    "SM_80, HALF",
    "CYPRESS, FLOAT",
    "CYPRESS, DOUBLE",
    "CEDAR, HALF",
    "RV770, FLOAT",
    "RV770, DOUBLE"
  })
  void exponentsAndIntrinsics(BuiltinDevice device, ScalarKind kind) {
    BuiltinKernel k = new BuiltinKernel(device, kind, ScalarKind.INT);
    String type = kind.ir();
    String suffix = "f" + kind.width;
    k.expectMath("ldexp", 0, (x, n) -> Math.scalb(x, (int) n));
    k.expectMath("pown", 2, BuiltinsMathTest::pow);
    String power = k.call(type, "llvm.powi." + suffix + ".i32", k.input(0), k.input(1));
    k.expectNear("llvm.powi", power, 2, BuiltinsMathTest::pow);
    String wide = k.emit("i64", "sext %s to i64", k.input(1));
    String scaled =
        k.call(type, "llvm.ldexp." + suffix + ".i64", k.input(0), k.emit("i64", "shl %s, 4", wide));
    k.expectNear("llvm.ldexp", scaled, 0, (x, n) -> Math.scalb(x, (int) (n * 16)));
    String sines = k.call("<2 x " + type + ">", "llvm.sin.v2" + suffix, k.vector(0, 0));
    k.expectNear("llvm.sin", k.lane(kind, sines, 1), 1, (x, n) -> StrictMath.sin(x));

    String pair = k.call("{" + type + ", i32}", "llvm.frexp." + suffix + ".i32", k.input(0));
    String fraction = k.emit(type, "extractvalue %s, 0", pair);
    k.expectNear("llvm.frexp", fraction, 0, (x, n) -> Math.scalb(x, -frexp(x)));
    String exponent = k.emit("i32", "extractvalue %s, 1", pair);
    k.expectBits("its exponent", ScalarKind.INT, exponent, in -> frexp(kind.value(in[0])));
    k.call(type, "_Z5frexp" + kind.mangled + "Pi", k.input(0), "ptr %private");
    String stored = k.emit("i32", "load i32, ptr %%private");
    k.expectBits("frexp", ScalarKind.INT, stored, in -> frexp(kind.value(in[0])));

    String pointer = kind.mangled + "P" + kind.mangled;
    String part = k.call(type, "_Z4modf" + pointer, k.input(0), "ptr %private");
    k.expectNear("modf", part, 0, (x, n) -> Double.isInfinite(x) ? 1 / x : x % 1);
    String whole = k.emit(type, "load %s, ptr %%private", type);
    k.expectNear("its whole", whole, 0, (x, n) -> x < 0 ? Math.ceil(x) : Math.floor(x));
    String sine = k.call(type, "_Z6sincos" + pointer, k.input(0), "ptr %private");
    k.expectNear("sincos", sine, 1, (x, n) -> StrictMath.sin(x));
    String cosine = k.emit(type, "load %s, ptr %%private", type);
    k.expectNear("its cosine", cosine, 1, (x, n) -> StrictMath.cos(x));
    k.run();
  }
}
