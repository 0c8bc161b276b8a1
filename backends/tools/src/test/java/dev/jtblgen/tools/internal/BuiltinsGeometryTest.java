package dev.jtblgen.tools.internal;

import java.math.RoundingMode;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.DoublePredicate;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The relational, common and geometric built-ins on vectors of floats. */
class BuiltinsGeometryTest {
  @ParameterizedTest
  @EnumSource
  void vectorsOfFloats(BuiltinDevice device) {
    ScalarKind kind = ScalarKind.FLOAT;
    BuiltinKernel k = new BuiltinKernel(device, kind, kind);
    String type = "<2 x float>";
    String both = k.vector(0, 1);
    k.addRow(kind.bits(0x1p-62), kind.bits(0x1p57));
    Map<String, DoublePredicate> tests = new TreeMap<>();
    tests.put("5isnan", Double::isNaN);
    tests.put("5isinf", Double::isInfinite);
    tests.put("8isfinite", Double::isFinite);
    tests.put("8isnormal", x -> Double.isFinite(x) && Math.abs(x) >= Float.MIN_NORMAL);
    tests.put("7signbit", x -> Double.doubleToRawLongBits(x) < 0);
    tests.forEach(
        (name, holds) -> {
          String mask = k.lane(ScalarKind.INT, k.call("<2 x i32>", "_Z" + name + "Dv2_f", both), 1);
          k.expectBits(name, ScalarKind.INT, mask, in -> holds.test(kind.value(in[1])) ? -1 : 0);
        });
    k.expectNear(
        "length", k.call("float", "_Z6lengthDv2_f", both), 2, BuiltinsGeometryTest::length);
    String distance = k.call("float", "_Z8distanceDv2_fS_", both, type + " zeroinitializer");
    k.expectNear("distance", distance, 2, BuiltinsGeometryTest::length);
    k.expectNear(
        "normalize",
        k.lane(kind, k.call(type, "_Z9normalizeDv2_f", both), 0),
        3,
        (x, y) ->
            Double.isInfinite(x) || Double.isInfinite(y)
                ? unit(x) / length(unit(x), unit(y))
                : x == 0 && y == 0 ? x : x / length(x, y));
    k.call("void", "_Z17vstorea_half3_rtpDv3_fjPDh", k.vector(0, 0, 1), "i32 1", "ptr %private");
    k.expectBits(
        "vstorea_half3_rtp",
        kind,
        k.call("float", "_Z10vload_halfjPKDh", "i32 6", "ptr %private"),
        in ->
            kind.bits(
                ScalarKind.HALF.value(
                    ScalarKind.convert(kind, in[1], ScalarKind.HALF, RoundingMode.CEILING))));
    k.run();
  }

  private static double length(double x, double y) {
    return Math.sqrt(x * x + y * y);
  }

  private static double unit(double x) {
    return Double.isInfinite(x) ? Math.signum(x) : x * 0;
  }

  /** On small whole numbers, where every step is exact. */
  @ParameterizedTest
  @EnumSource
  void commonAndGeometricFunctions(BuiltinDevice device) {
    ScalarKind kind = ScalarKind.FLOAT;
    BuiltinKernel k = new BuiltinKernel(device, kind, kind);
    k.clearRows();
    new Random(0).ints(50, 1, 400).forEach(n -> k.addRow(kind.bits(n % 19 + 1), kind.bits(n - 99)));
    String type = "<3 x float>";
    String p = k.vector(0, 1, 1);
    String q = k.vector(1, 0, 1);
    k.expectNear("dot", k.call("float", "_Z3dotDv3_fS_", p, q), 0, (x, y) -> 2 * x * y + y * y);
    String cross = k.call(type, "_Z5crossDv3_fS_", p, q);
    k.expectNear("cross.x", k.lane(kind, cross, 0), 0, (x, y) -> y * y - y * x);
    k.expectNear("cross.z", k.lane(kind, cross, 2), 0, (x, y) -> x * x - y * y);
    String mixed = k.call(type, "_Z3mixDv3_fS_f", p, q, "float 0.25");
    k.expectNear("mix", k.lane(kind, mixed, 0), 0, (x, y) -> 0.75 * x + 0.25 * y);
    String smooth = k.call(type, "_Z10smoothstepffDv3_f", "float 2.0", "float 18.0", p);
    k.expectNear(
        "smoothstep",
        k.lane(kind, smooth, 0),
        0,
        (x, y) -> {
          double t = Math.min(Math.max((x - 2) / 16, 0), 1);
          return t * t * (3 - 2 * t);
        });
    String larger = k.call(type, "_Z4fmaxDv3_ff", p, k.input(1));
    k.expectNear("fmax", k.lane(kind, larger, 0), 0, Math::max);
    String sum = k.call(type, "_Z3madDv3_fS_S_", p, q, p);
    k.expectNear("mad", k.lane(kind, sum, 0), 0, (x, y) -> x * y + x);
    String squared = k.call("float", "_Z3powff", k.input(1), "float 2.0");
    k.expectNear("pow", squared, 0, (x, y) -> y * y);
    String fast = k.call("float", "_Z11fast_lengthDv3_f", p);
    k.expectNear("fast_length", fast, 1, (x, y) -> Math.sqrt(x * x + 2 * y * y));
    k.run();
  }
}
