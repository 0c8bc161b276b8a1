package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.lang.Double.NaN;
import static java.lang.Double.POSITIVE_INFINITY;
import static java.math.BigInteger.ONE;
import static java.util.stream.Collectors.joining;

import dev.jtblgen.codegen.CodeGenTarget;
import dev.jtblgen.codegen.MachineOptions;
import dev.jtblgen.ir.FloatBits;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.text.IrReader;
import dev.jtblgen.sim.Argument;
import dev.jtblgen.sim.ElementType;
import dev.jtblgen.sim.Launch;
import dev.jtblgen.sim.Simulator;
import dev.jtblgen.sim.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoublePredicate;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Compiles calls of the built-ins, runs them in the simulator, and compares with the JDK's
 * arithmetic. With {@code -Dbuiltins.samples=N} it tries more inputs and prints the worst errors.
 */
class BuiltinsTest {
  private static final int SAMPLES = Integer.getInteger("builtins.samples", 300);
  private static final Map<String, RoundingMode> MODES =
      new TreeMap<>(
          Map.of(
              "_rte", RoundingMode.HALF_EVEN,
              "_rtz", RoundingMode.DOWN,
              "_rtp", RoundingMode.CEILING,
              "_rtn", RoundingMode.FLOOR));

  enum Device {
    SM_80("nvptx64", "sm_80", 2),
    SM_20_UNOPTIMIZED("ptx32", "sm_20", 0),
    SM_10("ptx32", "sm_10", 2),
    CYPRESS("amdil", "cypress", 2);

    final String target;
    final String processor;
    final int level;

    Device(String target, String processor, int level) {
      this.target = target;
      this.processor = processor;
      this.level = level;
    }

    boolean flushes(Kind kind, long bits) {
      return (this == SM_10 || this == CYPRESS)
          && kind == Kind.FLOAT
          && kind.value(bits) != 0
          && Math.abs(kind.value(bits)) < Float.MIN_NORMAL;
    }
  }

  /** OpenCL's scalar types. A value is held as its bits. */
  enum Kind {
    CHAR("c", 8),
    UCHAR("h", 8),
    SHORT("s", 16),
    USHORT("t", 16),
    INT("i", 32),
    UINT("j", 32),
    LONG("l", 64),
    ULONG("m", 64),
    FLOAT("f", 32),
    DOUBLE("d", 64),
    HALF("Dh", 16);

    final String mangled;
    final int width;

    Kind(String mangled, int width) {
      this.mangled = mangled;
      this.width = width;
    }

    boolean isFloating() {
      return compareTo(FLOAT) >= 0;
    }

    Type.Floating format() {
      return Type.Floating.valueOf(name());
    }

    String ir() {
      return isFloating() ? format().toString() : "i" + width;
    }

    String spelling() {
      return name().toLowerCase(Locale.ROOT);
    }

    long wrap(long bits) {
      return bits & (-1L >>> -width);
    }

    BigInteger least() {
      return name().startsWith("U") ? BigInteger.ZERO : ONE.shiftLeft(width - 1).negate();
    }

    BigInteger integer(long bits) {
      return BigInteger.valueOf(bits).subtract(least()).mod(ONE.shiftLeft(width)).add(least());
    }

    BigInteger saturate(BigInteger value) {
      return value.max(least()).min(least().add(ONE.shiftLeft(width)).subtract(ONE));
    }

    double value(long bits) {
      return Double.longBitsToDouble(FloatBits.widen(format(), bits));
    }

    long bits(double value) {
      return FloatBits.narrow(format(), Double.doubleToLongBits(value));
    }

    /** The nearest value, moved one step if it lies on the wrong side. */
    long round(BigDecimal exact, RoundingMode mode) {
      long nearest = bits(this == FLOAT ? exact.floatValue() : exact.doubleValue());
      double size = Math.abs(value(nearest));
      int excess = Double.isInfinite(size) ? 1 : new BigDecimal(size).compareTo(exact.abs());
      boolean grows = mode == (exact.signum() < 0 ? RoundingMode.FLOOR : RoundingMode.CEILING);
      if (mode == RoundingMode.HALF_EVEN) {
        return nearest;
      }
      return nearest + (grows ? Math.max(0, -excess) : Math.min(0, -excess));
    }

    long[] edges() {
      if (!isFloating()) {
        long top = 1L << (width - 1);
        return LongStream.of(0, 1, 2, 3, -1, -2, top, top - 1, top + 1, width).toArray();
      }
      long hidden = 1L << format().fractionBits();
      return DoubleStream.of(0, 0.5, 1, 2, 2.5, 3, 10, 100, POSITIVE_INFINITY, NaN)
          .mapToLong(this::bits)
          .flatMap(it -> it == bits(1) ? LongStream.of(it - 1, it, it + 1) : LongStream.of(it))
          .flatMap(it -> it == 0 ? LongStream.of(0, 1, hidden - 1, hidden) : LongStream.of(it))
          .flatMap(it -> value(it) > 100 ? LongStream.of(it - 1, it) : LongStream.of(it))
          .flatMap(it -> LongStream.of(it, it | 1L << (width - 1)))
          .toArray();
    }

    /** Any bits; or a moderate number, one near 1 or -1, or one next to a multiple of pi/2. */
    long random(Random random) {
      if (!isFloating()) {
        return random.nextLong() >> -width >> (random.nextBoolean() ? 0 : random.nextInt(width));
      }
      double unit = random.nextDouble(-1, 1);
      return switch (random.nextInt(6)) {
        case 0, 1 -> random.nextLong();
        case 2 -> bits(Math.scalb(unit, random.nextInt(-8, 12)));
        case 3 -> bits(unit * 2);
        case 4 -> bits(Math.signum(unit) + Math.scalb(random.nextGaussian(), -random.nextInt(30)));
        default -> bits(Math.rint(Math.scalb(unit, random.nextInt(32))) * Math.PI / 2);
      };
    }
  }

  /** A kernel that loads a row of inputs and stores many results, each in a slot of 64 bits. */
  private static final class Kernel {
    /** The distance of a result from the right one. */
    private interface Judge {
      double error(long[] row, long result);
    }

    private record Check(String label, double bound, Judge judge) {}

    private final Device device;
    private final Kind[] inputs;
    private final Set<String> declarations = new LinkedHashSet<>();
    private final StringBuilder body = new StringBuilder();
    private final List<Check> checks = new ArrayList<>();
    private final List<long[]> rows = new ArrayList<>();
    private int names;

    /** The rows pair every two edge values, and then are random. */
    Kernel(Device device, Kind... inputs) {
      this.device = device;
      this.inputs = inputs;
      Random random = new Random(inputs.length);
      for (long first : inputs[0].edges()) {
        for (long second : inputs.length > 1 ? inputs[1].edges() : new long[1]) {
          long[] row = randomRow(random);
          row[Math.min(1, row.length - 1)] = second;
          row[0] = first;
          addRow(row);
        }
      }
      for (int count = 0; count < SAMPLES; count++) {
        addRow(randomRow(random));
      }
      for (int index = 0; index < inputs.length; index++) {
        body.append(
            "%%a%d = load %s, %s\n".formatted(index, inputs[index].ir(), slot("in", index)));
      }
    }

    private long[] randomRow(Random random) {
      return Arrays.stream(inputs).mapToLong(kind -> kind.random(random)).toArray();
    }

    void addRow(long... row) {
      Arrays.setAll(row, at -> inputs[at].wrap(row[at]));
      if (IntStream.range(0, row.length).noneMatch(at -> device.flushes(inputs[at], row[at]))) {
        rows.add(row);
      }
    }

    /** Appends an instruction, and returns its result as an operand. */
    @SuppressWarnings("AnnotateFormatMethod") // The annotation is not a dependency.
    String emit(String type, String instruction, Object... arguments) {
      body.append("%v").append(++names).append(" = ");
      body.append(instruction.formatted(arguments)).append('\n');
      return type + " %v" + names;
    }

    String slot(String buffer, int index) {
      String pointer = "ptr addrspace(1)";
      return emit(pointer, "getelementptr i64, %s %%%s, i32 %d", pointer, buffer, index);
    }

    String input(int index) {
      return inputs[index].ir() + " %a" + index;
    }

    String vector(int... indices) {
      String type = "<" + indices.length + " x " + inputs[indices[0]].ir() + ">";
      String vector = type + " poison";
      for (int lane = 0; lane < indices.length; lane++) {
        vector = emit(type, "insertelement %s, %s, i32 %d", vector, input(indices[lane]), lane);
      }
      return vector;
    }

    String lane(Kind kind, String vector, int lane) {
      return emit(kind.ir(), "extractelement %s, i32 %d", vector, lane);
    }

    String call(String type, String symbol, String... operands) {
      String types =
          Arrays.stream(operands).map(it -> it.replaceFirst(" \\S+$", "")).collect(joining(", "));
      declarations.add("declare %s @%s(%s)\n".formatted(type, symbol, types));
      String call = "call %s @%s(%s)".formatted(type, symbol, String.join(", ", operands));
      if (type.equals("void")) {
        body.append(call).append('\n');
        return type;
      }
      return emit(type, "%s", call);
    }

    /** Calls a built-in with the first inputs. */
    String builtin(Kind result, String name, int arity) {
      String codes = Arrays.stream(inputs, 0, arity).map(it -> it.mangled).collect(joining());
      String[] operands = IntStream.range(0, arity).mapToObj(this::input).toArray(String[]::new);
      return call(result.ir(), "_Z" + name.length() + name + codes, operands);
    }

    private void check(String label, String operand, double bound, Judge judge) {
      String slot = slot("out", checks.size());
      body.append("store ").append(operand).append(", ").append(slot).append('\n');
      checks.add(new Check(label, bound, judge));
    }

    void expectBits(String label, Kind kind, String operand, ToLongFunction<long[]> oracle) {
      check(
          label,
          operand,
          0,
          (row, result) -> {
            long expected = kind.wrap(oracle.applyAsLong(row));
            boolean isNaN = kind.isFloating() && Double.isNaN(kind.value(expected));
            boolean agrees = isNaN ? Double.isNaN(kind.value(result)) : result == expected;
            return agrees || device.flushes(kind, expected) ? 0 : POSITIVE_INFINITY;
          });
    }

    void expectInteger(
        String name, Kind kind, int arity, Function<BigInteger[], BigInteger> oracle) {
      expectBits(
          name,
          kind,
          builtin(kind, name, arity),
          row -> {
            BigInteger[] values = new BigInteger[row.length];
            Arrays.setAll(values, at -> inputs[at].integer(row[at]));
            return oracle.apply(values).longValue();
          });
    }

    /** For a result of the first input's type. The oracle gets the first and the last input. */
    void expectNear(String label, String operand, double ulps, DoubleBinaryOperator oracle) {
      Kind kind = inputs[0];
      Kind last = inputs[inputs.length - 1];
      check(
          label,
          operand,
          ulps,
          (row, result) -> {
            long bits = row[row.length - 1];
            double y = last.isFloating() ? last.value(bits) : last.integer(bits).doubleValue();
            double exact = oracle.applyAsDouble(kind.value(row[0]), y);
            double rounded = kind.value(kind.bits(exact));
            double actual = kind.value(result);
            if (device.flushes(kind, kind.bits(exact)) && actual == 0) {
              return 0;
            }
            if (ulps == 0 || exact == 0 || !Double.isFinite(rounded)) {
              return Double.compare(rounded, actual) == 0 ? 0 : POSITIVE_INFINITY;
            }
            double ulp = Math.scalb(1.0, Math.getExponent(exact) - kind.format().fractionBits());
            return Math.abs(actual - exact) / Math.max(ulp, kind.value(1));
          });
    }

    void expectMath(String name, double ulps, DoubleUnaryOperator oracle) {
      expectNear(name, builtin(inputs[0], name, 1), ulps, (x, y) -> oracle.applyAsDouble(x));
    }

    void expectMath(String name, double ulps, DoubleBinaryOperator oracle) {
      expectNear(name, builtin(inputs[0], name, 2), ulps, oracle);
    }

    void run() {
      long[] results = launch();
      List<String> faults = new ArrayList<>();
      for (int index = 0; index < checks.size(); index++) {
        Check check = checks.get(index);
        double worst = -1;
        String report = "";
        for (int row = 0; row < rows.size(); row++) {
          long result = results[row * checks.size() + index];
          double error = check.judge().error(rows.get(row), result);
          if (Double.compare(error, worst) > 0) {
            worst = error;
            String at =
                Arrays.stream(rows.get(row)).mapToObj(Long::toHexString).toList().toString();
            report = "%s: %.2f ulp at %s, giving %x".formatted(check.label(), error, at, result);
          }
        }
        if (!(worst <= check.bound())) {
          faults.add(report);
        } else if (check.bound() > 0 && Integer.getInteger("builtins.samples") != null) {
          System.out.println(device + " " + inputs[0] + " " + report);
        }
      }
      assertThat(rows).isNotEmpty();
      assertWithMessage("%s on %s", Arrays.toString(inputs), device).that(faults).isEmpty();
    }

    private long[] launch() {
      String text =
          """
          target triple = "spir"
          declare i32 @_Z12get_group_idj(i32)
          define spir_kernel void @k(ptr addrspace(1) %%rows, ptr addrspace(1) %%results) {
            %%private = alloca [4 x i64], align 32
            %%id = call i32 @_Z12get_group_idj(i32 0)
            %%in = getelementptr [%d x i64], ptr addrspace(1) %%rows, i32 %%id
            %%out = getelementptr [%d x i64], ptr addrspace(1) %%results, i32 %%id
            %s
            ret void
          }
          %s
          """
              .formatted(inputs.length, checks.size(), body, String.join("", declarations));
      MachineOptions options =
          MachineOptions.DEFAULT
              .withProcessor(device.processor)
              .withOptimizationLevel(device.level);
      String program =
          CodeGenTarget.find(device.target)
              .createMachine(options)
              .compile(IrReader.read("k.ll", text.getBytes(StandardCharsets.UTF_8)));
      long[] data = rows.stream().flatMapToLong(Arrays::stream).toArray();
      Launch launch =
          Launch.of(
              "k",
              rows.size(),
              1,
              Argument.buffer(Values.of(ElementType.U64, data)),
              Argument.buffer(Values.zeros(ElementType.U64, rows.size() * checks.size())));
      return new Simulator().run("k", program, launch).buffer(1).toLongArray();
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"SM_80", "CYPRESS"})
  void integerFunctions(Device device) {
    for (Kind kind : Kind.values()) {
      if (kind.isFloating()) {
        continue;
      }
      int width = kind.width;
      Kernel k = new Kernel(device, kind, kind, kind);
      Map<String, BinaryOperator<BigInteger>> binary = new TreeMap<>();
      binary.put("abs_diff", (x, y) -> x.subtract(y).abs());
      binary.put("add_sat", (x, y) -> kind.saturate(x.add(y)));
      binary.put("sub_sat", (x, y) -> kind.saturate(x.subtract(y)));
      binary.put("hadd", (x, y) -> x.add(y).shiftRight(1));
      binary.put("rhadd", (x, y) -> x.add(y).add(ONE).shiftRight(1));
      binary.put("min", BigInteger::min);
      binary.put("max", BigInteger::max);
      binary.put("mul_hi", (x, y) -> x.multiply(y).shiftRight(width));
      binary.put(
          "rotate",
          (x, y) -> {
            BigInteger moved = x.mod(ONE.shiftLeft(width)).shiftLeft(y.intValue() & (width - 1));
            return moved.or(moved.shiftRight(width));
          });
      binary.forEach((name, f) -> k.expectInteger(name, kind, 2, in -> f.apply(in[0], in[1])));
      k.expectInteger("abs", kind, 1, in -> in[0].abs());
      k.expectInteger("clamp", kind, 3, in -> in[0].max(in[1]).min(in[2]));
      k.expectInteger("mad_hi", kind, 3, in -> in[0].multiply(in[1]).shiftRight(width).add(in[2]));
      k.expectInteger("mad_sat", kind, 3, in -> kind.saturate(in[0].multiply(in[1]).add(in[2])));
      k.expectInteger("bitselect", kind, 3, in -> in[0].andNot(in[2]).or(in[1].and(in[2])));
      k.expectInteger("select", kind, 3, in -> in[2].signum() != 0 ? in[1] : in[0]);
      if (width == 32) {
        k.expectInteger("mul24", kind, 2, in -> in[0].multiply(in[1]));
        k.expectInteger("mad24", kind, 3, in -> in[0].multiply(in[1]).add(in[2]));
      }
      k.expectBits("popcount", kind, k.builtin(kind, "popcount", 1), in -> Long.bitCount(in[0]));
      k.expectBits(
          "clz",
          kind,
          k.builtin(kind, "clz", 1),
          in -> Long.numberOfLeadingZeros(in[0]) - 64L + width);
      k.expectBits(
          "ctz",
          kind,
          k.builtin(kind, "ctz", 1),
          in -> Math.min(width, Long.numberOfTrailingZeros(in[0])));
      k.run();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "SM_80, FLOAT",
    "SM_80, DOUBLE",
    "SM_80, HALF",
    "SM_20_UNOPTIMIZED, FLOAT",
    "SM_10, FLOAT",
    "CYPRESS, FLOAT",
    "CYPRESS, DOUBLE"
  })
  void mathOfOneNumber(Device device, Kind kind) {
    Kernel k = new Kernel(device, kind);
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
  @CsvSource({
    "SM_80, FLOAT",
    "SM_80, DOUBLE",
    "SM_80, HALF",
    "SM_20_UNOPTIMIZED, FLOAT",
    "SM_10, FLOAT",
    "CYPRESS, FLOAT",
    "CYPRESS, DOUBLE"
  })
  void mathOfTwoNumbers(Device device, Kind kind) {
    Kernel k = new Kernel(device, kind, kind);
    // Powers all over the range, where any error in the logarithm is magnified most.
    Random random = new Random(0);
    double range = Math.log(kind.value(kind.bits(POSITIVE_INFINITY) - 1));
    for (int count = 0; count < SAMPLES; count++) {
      double x = random.nextDouble(0.5, 2);
      k.addRow(kind.bits(x), kind.bits(random.nextDouble(-range, range) / Math.log(x)));
    }
    k.expectNear("frem", k.emit(kind.ir(), "frem %s, %%a1", k.input(0)), 0, (x, y) -> x % y);
    k.expectMath("fmod", 0, (x, y) -> x % y);
    k.expectMath("pow", 2, BuiltinsTest::pow);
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
                Kind.INT,
                k.builtin(Kind.INT, name, 2),
                in -> holds.test(kind.value(in[0]), kind.value(in[1])) ? 1 : 0));
    k.run();
  }

  @Test
  void demotedDoublesAreAsAccurateAsFloats() {
    Kernel k = new Kernel(Device.SM_10, Kind.FLOAT);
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
  @CsvSource({"SM_80, FLOAT", "SM_80, DOUBLE", "SM_80, HALF", "CYPRESS, FLOAT", "CYPRESS, DOUBLE"})
  void exponentsAndIntrinsics(Device device, Kind kind) {
    Kernel k = new Kernel(device, kind, Kind.INT);
    String type = kind.ir();
    String suffix = "f" + kind.width;
    k.expectMath("ldexp", 0, (x, n) -> Math.scalb(x, (int) n));
    k.expectMath("pown", 2, BuiltinsTest::pow);
    String power = k.call(type, "llvm.powi." + suffix + ".i32", k.input(0), k.input(1));
    k.expectNear("llvm.powi", power, 2, BuiltinsTest::pow);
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
    k.expectBits("its exponent", Kind.INT, exponent, in -> frexp(kind.value(in[0])));
    k.call(type, "_Z5frexp" + kind.mangled + "Pi", k.input(0), "ptr %private");
    String stored = k.emit("i32", "load i32, ptr %%private");
    k.expectBits("frexp", Kind.INT, stored, in -> frexp(kind.value(in[0])));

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

  @ParameterizedTest
  @CsvSource({
    "SM_80, CHAR",
    "SM_80, USHORT",
    "SM_80, INT",
    "SM_80, UINT",
    "SM_80, LONG",
    "SM_80, ULONG",
    "SM_80, FLOAT",
    "SM_80, DOUBLE",
    "SM_80, HALF",
    "CYPRESS, LONG",
    "CYPRESS, FLOAT",
    "CYPRESS, DOUBLE"
  })
  void conversions(Device device, Kind source) {
    Kernel k = new Kernel(device, source);
    if (source.isFloating()) {
      DoubleStream.of(
              127.5, 65504, 65520, 0x1p31, 0x1p32, 0x1p63, 0x1p64, 0x1p-25, 0x3p-25, 0x1p128)
          .forEach(x -> DoubleStream.of(x, -x).forEach(it -> k.addRow(source.bits(it))));
    }
    for (Kind target : Kind.values()) {
      if (target == Kind.HALF && device != Device.SM_80) {
        continue;
      }
      MODES.forEach(
          (suffix, mode) -> {
            String name =
                "convert_" + target.spelling() + (target.isFloating() ? "" : "_sat") + suffix;
            String result = k.builtin(target, name, 1);
            k.expectBits(name, target, result, in -> convert(source, in[0], target, mode));
          });
    }
    k.run();
  }

  private static long convert(Kind source, long bits, Kind target, RoundingMode mode) {
    double value = source.isFloating() ? source.value(bits) : 1;
    if (target.isFloating() && (value == 0 || !Double.isFinite(value))) {
      return target.bits(value);
    }
    BigDecimal exact =
        source.isFloating()
            ? new BigDecimal(Double.isFinite(value) ? value : (double) (long) value * 4)
            : new BigDecimal(source.integer(bits));
    return target.isFloating()
        ? target.round(exact, mode)
        : target.saturate(exact.setScale(0, mode).toBigInteger()).longValue();
  }

  /** The names are as clang writes them. */
  @ParameterizedTest
  @EnumSource
  void vectorsOfIntegers(Device device) {
    Kind kind = Kind.SHORT;
    Kernel k = new Kernel(device, kind, kind, kind);
    String type = "<3 x i16>";
    String all = k.vector(0, 1, 2);
    String clamped = k.call(type, "_Z5clampDv3_sss", all, k.input(0), k.input(1));
    k.expectBits(
        "clamp",
        kind,
        k.lane(kind, clamped, 2),
        in -> Math.min(Math.max((short) in[2], (short) in[0]), (short) in[1]));
    String chosen =
        k.call(type, "_Z6selectDv3_sS_Dv3_t", all, k.vector(1, 2, 0), k.vector(2, 0, 1));
    k.expectBits("select", kind, k.lane(kind, chosen, 1), in -> (short) in[0] < 0 ? in[2] : in[1]);
    k.expectBits(
        "any", Kind.INT, k.call("i32", "_Z3anyDv3_s", all), in -> (in[0] | in[1] | in[2]) >> 15);
    k.expectBits(
        "all", Kind.INT, k.call("i32", "_Z3allDv3_s", all), in -> (in[0] & in[1] & in[2]) >> 15);
    String joined = k.call("<3 x i32>", "_Z8upsampleDv3_sDv3_t", all, k.vector(1, 2, 0));
    k.expectBits("upsample", Kind.INT, k.lane(Kind.INT, joined, 2), in -> in[2] << 16 | in[0]);
    String bytes = k.call("<3 x i8>", "_Z13convert_char3Dv3_s", all);
    k.expectBits("convert_char3", Kind.CHAR, k.lane(Kind.CHAR, bytes, 1), in -> in[1]);
    // Elements 3 to 5 are stored, and 4 and 5 loaded.
    k.call("void", "_Z7vstore3Dv3_sjPs", all, "i32 1", "ptr %private");
    String loaded = k.call("<2 x i16>", "_Z6vload2jPKs", "i32 2", "ptr %private");
    k.expectBits("vload2", kind, k.lane(kind, loaded, 1), in -> in[2]);
    String half = k.call("float", "_Z10vload_halfjPU3AS1KDh", "i32 4", "ptr addrspace(1) %in");
    k.expectBits("vload_half", Kind.FLOAT, half, in -> Kind.FLOAT.bits(Kind.HALF.value(in[1])));
    k.run();
  }

  @ParameterizedTest
  @EnumSource
  void vectorsOfFloats(Device device) {
    Kind kind = Kind.FLOAT;
    Kernel k = new Kernel(device, kind, kind);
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
          String mask = k.lane(Kind.INT, k.call("<2 x i32>", "_Z" + name + "Dv2_f", both), 1);
          k.expectBits(name, Kind.INT, mask, in -> holds.test(kind.value(in[1])) ? -1 : 0);
        });
    k.expectNear("length", k.call("float", "_Z6lengthDv2_f", both), 2, BuiltinsTest::length);
    String distance = k.call("float", "_Z8distanceDv2_fS_", both, type + " zeroinitializer");
    k.expectNear("distance", distance, 2, BuiltinsTest::length);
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
        in -> kind.bits(Kind.HALF.value(convert(kind, in[1], Kind.HALF, RoundingMode.CEILING))));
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
  void commonAndGeometricFunctions(Device device) {
    Kind kind = Kind.FLOAT;
    Kernel k = new Kernel(device, kind, kind);
    k.rows.clear();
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
