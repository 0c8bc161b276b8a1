package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.lang.Double.POSITIVE_INFINITY;
import static java.util.stream.Collectors.joining;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/** A kernel that loads a row of inputs and stores many results, each in a slot of 64 bits. */
final class BuiltinKernel {
  /** With {@code -Dbuiltins.samples=N} more inputs are tried, and the worst errors are printed. */
  static final int SAMPLES = Integer.getInteger("builtins.samples", 300);

  /** The distance of a result from the right one. */
  private interface Judge {
    double error(long[] row, long result);
  }

  private record Check(String label, double bound, Judge judge) {}

  private final BuiltinDevice device;
  private final ScalarKind[] inputs;
  private final Set<String> declarations = new LinkedHashSet<>();
  private final StringBuilder body = new StringBuilder();
  private final List<Check> checks = new ArrayList<>();
  private final List<long[]> rows = new ArrayList<>();
  private int names;

  /** The rows pair every two edge values, and then are random. */
  BuiltinKernel(BuiltinDevice device, ScalarKind... inputs) {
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
    body.append("%private = alloca [4 x i64], align 32\n");
    for (int index = 0; index < inputs.length; index++) {
      body.append("%%a%d = load %s, %s\n".formatted(index, inputs[index].ir(), slot("in", index)));
    }
  }

  private long[] randomRow(Random random) {
    return Arrays.stream(inputs).mapToLong(kind -> kind.random(random)).toArray();
  }

  /** The values of the first and the last input in a row. */
  List<Double> point(long[] row) {
    ScalarKind last = inputs[inputs.length - 1];
    long bits = row[row.length - 1];
    return List.of(
        inputs[0].value(row[0]),
        last.isFloating() ? last.value(bits) : last.integer(bits).doubleValue());
  }

  List<List<Double>> points() {
    return rows.stream().map(this::point).toList();
  }

  void clearRows() {
    rows.clear();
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

  String lane(ScalarKind kind, String vector, int lane) {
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
  String builtin(ScalarKind result, String name, int arity) {
    String codes = Arrays.stream(inputs, 0, arity).map(it -> it.mangled).collect(joining());
    String[] operands = IntStream.range(0, arity).mapToObj(this::input).toArray(String[]::new);
    return call(result.ir(), "_Z" + name.length() + name + codes, operands);
  }

  private void check(String label, String operand, double bound, Judge judge) {
    String slot = slot("out", checks.size());
    // Not every device can store less than a word.
    String stored =
        operand.startsWith("half") ? emit("i16", "bitcast %s to i16", operand) : operand;
    stored = stored.matches("i(8|16) .*") ? emit("i32", "zext %s to i32", stored) : stored;
    body.append("store ").append(stored).append(", ").append(slot).append('\n');
    checks.add(new Check(label, bound, judge));
  }

  void expectBits(String label, ScalarKind kind, String operand, ToLongFunction<long[]> oracle) {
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
      String name, ScalarKind kind, int arity, Function<BigInteger[], BigInteger> oracle) {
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
    expectNear(label, operand, ulps, x -> 0, oracle);
  }

  /** The same in the last place of a least magnitude, which depends on the first input. */
  void expectNear(
      String label,
      String operand,
      double ulps,
      DoubleUnaryOperator least,
      DoubleBinaryOperator oracle) {
    ScalarKind kind = inputs[0];
    check(
        label,
        operand,
        ulps,
        (row, result) -> {
          double x = kind.value(row[0]);
          double exact = oracle.applyAsDouble(x, point(row).get(1));
          double rounded = kind.value(kind.bits(exact));
          double actual = kind.value(result);
          if (device.flushes(kind, kind.bits(exact)) && actual == 0) {
            return 0;
          }
          if (ulps == 0 || exact == 0 || !Double.isFinite(rounded)) {
            return Double.compare(rounded, actual) == 0 ? 0 : POSITIVE_INFINITY;
          }
          double size = Math.max(Math.abs(exact), least.applyAsDouble(x));
          double ulp = Math.scalb(1.0, Math.getExponent(size) - kind.format().fractionBits());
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
    long[] results =
        Elementwise.run(
            device.machine(), body.toString(), String.join("", declarations), rows, checks.size());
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
          String at = Arrays.stream(rows.get(row)).mapToObj(Long::toHexString).toList().toString();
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
}
