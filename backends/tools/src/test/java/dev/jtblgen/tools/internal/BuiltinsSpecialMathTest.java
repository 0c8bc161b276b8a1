package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertWithMessage;
import static java.lang.Double.NaN;
import static java.util.Objects.requireNonNull;

import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The math built-ins that the JDK lacks, against the C library's long double. */
class BuiltinsSpecialMathTest {
  @TempDir static Path folder;
  private static Path oracle;

  @BeforeAll
  static void buildOracle() throws IOException {
    Oracles.installed("/usr/include/gnu-versions.h");
    Path source = folder.resolve("oracle.c");
    try (InputStream text = BuiltinsSpecialMathTest.class.getResourceAsStream("math-oracle.c")) {
      Files.copy(text, source);
    }
    oracle = folder.resolve("oracle");
    Oracles.Run build = Oracles.run(Oracles.program("clang-22"), source, "-lm", "-o", oracle);
    assertWithMessage(build.errors()).that(build.status()).isEqualTo(0);
  }

  /** The library's functions, at the first and the last input of each of a kernel's rows. */
  private record Library(List<String> names, Map<List<Double>, String[]> results) {
    static Library at(BuiltinKernel kernel) throws IOException {
      List<List<Double>> points = kernel.points();
      Path input = Files.createTempFile(folder, "points", ".txt");
      Files.write(
          input, points.stream().map(it -> "%a %a".formatted(it.get(0), it.get(1))).toList());
      List<String[]> lines =
          Oracles.run(oracle, input).output().lines().map(line -> line.split(" ", -1)).toList();
      Map<List<Double>, String[]> results = new HashMap<>();
      for (int row = 0; row < points.size(); row++) {
        results.put(points.get(row), lines.get(row + 1));
      }
      return new Library(List.of(lines.get(0)), results);
    }

    DoubleBinaryOperator get(String name) {
      int column = names.indexOf(name);
      return (x, y) ->
          Double.longBitsToDouble(
              Long.parseUnsignedLong(requireNonNull(results.get(List.of(x, y)))[column], 16));
    }
  }

  static Stream<Arguments> devicesAndKinds() {
    return Stream.of(
        Arguments.of(BuiltinDevice.SM_80, ScalarKind.FLOAT),
        Arguments.of(BuiltinDevice.SM_80, ScalarKind.DOUBLE),
        Arguments.of(BuiltinDevice.SM_80, ScalarKind.HALF),
        Arguments.of(BuiltinDevice.CYPRESS, ScalarKind.FLOAT),
        Arguments.of(BuiltinDevice.CYPRESS, ScalarKind.DOUBLE));
  }

  @ParameterizedTest
  @MethodSource("devicesAndKinds")
  void ofOneNumber(BuiltinDevice device, ScalarKind kind) throws IOException {
    BuiltinKernel k = new BuiltinKernel(device, kind);
    // Zeros and poles, the ends of methods, and the ends of each format's range.
    DoubleStream.of(0.25, 0.75, 1.5, 3.5, 4, 9.1, 9.5, 10.05, 26.5, 27.2, 35.04, 40.3, 171.6, 177.4)
        .flatMap(x -> DoubleStream.of(x, -x))
        .forEach(x -> k.addRow(kind.bits(x)));
    DoubleStream.of(0x1p23 + 1, 0x1p22 + 0.5, 0x1p52 + 1, 4.08e36, 2.55e305, 0x1.234567p-113)
        .forEach(x -> k.addRow(kind.bits(x)));
    Random random = new Random(0);
    for (int count = 0; count < BuiltinKernel.SAMPLES / 2; count++) {
      k.addRow(kind.bits(random.nextDouble(-1, 1) * (count % 2 == 0 ? 12 : 40)));
    }
    Library library = Library.at(k);
    Map<String, Integer> bounds = new TreeMap<>();
    Stream.of("sinpi", "cospi").forEach(name -> bounds.put(name, 1));
    Stream.of("tanpi", "tgamma", "erf", "acospi", "asinpi", "atanpi")
        .forEach(name -> bounds.put(name, 2));
    Stream.of("acosh", "asinh", "atanh").forEach(name -> bounds.put(name, 3));
    bounds.putAll(Map.of("erfc", 5, "logb", 0));
    bounds.forEach(
        (name, ulps) -> k.expectNear(name, k.builtin(kind, name, 1), ulps, library.get(name)));
    expectInt(k, "ilogb", k.builtin(ScalarKind.INT, "ilogb", 1), library.get("ilogb"));

    String pair =
        k.call("{%1$s, %1$s}".formatted(kind.ir()), "llvm.sincospi.f" + kind.width, k.input(0));
    k.expectNear(
        "llvm.sincospi", k.emit(kind.ir(), "extractvalue %s, 0", pair), 1, library.get("sinpi"));
    k.expectNear(
        "its cosine", k.emit(kind.ir(), "extractvalue %s, 1", pair), 1, library.get("cospi"));

    // Next to its zeros on the negative axis, only the absolute error of lgamma is small.
    DoubleBinaryOperator lgamma = library.get("lgamma");
    String symbol = "_Z8lgamma_r" + kind.mangled + "Pi";
    String logarithm = k.call(kind.ir(), symbol, k.input(0), "ptr %private");
    k.expectNear("lgamma", logarithm, 3, x -> x < -2 ? 0.25 : 0, lgamma);
    expectInt(k, "its sign", k.emit("i32", "load i32, ptr %%private"), library.get("gamma_sign"));

    String pointer = kind.mangled + "P" + kind.mangled;
    double belowOne = kind.value(kind.bits(1) - 1);
    k.expectNear(
        "fract",
        k.call(kind.ir(), "_Z5fract" + pointer, k.input(0), "ptr %private"),
        0,
        (x, y) ->
            x == 0 ? x : Double.isInfinite(x) ? 1 / x : Math.min(x - Math.floor(x), belowOne));
    String floor = k.emit(kind.ir(), "load %s, ptr %%private", kind.ir());
    k.expectNear("its floor", floor, 0, (x, y) -> Math.floor(x));
    k.run();
  }

  @ParameterizedTest
  @MethodSource("devicesAndKinds")
  void ofTwoNumbers(BuiltinDevice device, ScalarKind kind) throws IOException {
    BuiltinKernel k = new BuiltinKernel(device, kind, kind);
    // Quotients that are ties, or just beyond seven bits.
    IntStream.of(1, 3, 5, 7, 253, 255, 257, 259)
        .forEach(x -> k.addRow(kind.bits(x), kind.bits(-2)));
    Library library = Library.at(k);
    k.expectMath("atan2pi", 2, library.get("atan2pi"));
    k.expectMath("remainder", 0, library.get("remainder"));
    // Which of two zeros is the greater is left open.
    for (String name : List.of("maxmag", "minmag")) {
      String sum = k.emit(kind.ir(), "fadd %s, zeroinitializer", k.builtin(kind, name, 2));
      k.expectNear(name, sum, 0, (x, y) -> library.get(name).applyAsDouble(x, y) + 0.0);
    }
    String symbol = "_Z6remquo" + kind.mangled + kind.mangled + "Pi";
    String rest = k.call(kind.ir(), symbol, k.input(0), k.input(1), "ptr %private");
    k.expectNear("remquo", rest, 0, library.get("remainder"));
    expectInt(k, "its quotient", k.emit("i32", "load i32, ptr %%private"), library.get("quotient"));
    k.expectBits(
        "nextafter", kind, k.builtin(kind, "nextafter", 2), in -> next(kind, in[0], in[1]));
    k.run();
  }

  @ParameterizedTest
  @MethodSource("devicesAndKinds")
  void ofANumberAndAnInt(BuiltinDevice device, ScalarKind kind) throws IOException {
    BuiltinKernel k = new BuiltinKernel(device, kind, ScalarKind.INT);
    k.expectMath("rootn", 1, Library.at(k).get("rootn"));
    String bits = k.emit("i" + kind.width, "bitcast %s to i%d", k.input(0), kind.width);
    String code = Map.of(16, "t", 32, "j", 64, "m").get(kind.width);
    k.expectNear("nan", k.call(kind.ir(), "_Z3nan" + code, bits), 0, (x, n) -> NaN);
    k.run();
  }

  private static void expectInt(
      BuiltinKernel k, String label, String operand, DoubleBinaryOperator oracle) {
    k.expectBits(
        label,
        ScalarKind.INT,
        operand,
        row -> (int) oracle.applyAsDouble(k.point(row).get(0), k.point(row).get(1)));
  }

  private static long next(ScalarKind kind, long from, long to) {
    double x = kind.value(from);
    double y = kind.value(to);
    if (kind == ScalarKind.DOUBLE) {
      return kind.bits(Math.nextAfter(x, y));
    }
    if (kind == ScalarKind.FLOAT) {
      return kind.bits(Math.nextAfter((float) x, y));
    }
    if (x == y || Double.isNaN(x) || Double.isNaN(y)) {
      return kind.bits(x == y ? y : NaN);
    }
    return x == 0
        ? kind.bits(Math.copySign(kind.value(1), y))
        : from + ((x < y) == (x > 0) ? 1 : -1);
  }
}
