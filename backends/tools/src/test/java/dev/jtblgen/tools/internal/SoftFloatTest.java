package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertWithMessage;
import static java.lang.Double.POSITIVE_INFINITY;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Type;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is computed in software is correctly rounded, on inputs chosen to lie near ties. */
class SoftFloatTest {
  private static final int ROWS = Integer.getInteger("softfloat.samples", 3000);

  private final Random random = new Random(1);

  /** Any exponent, or an extreme or moderate one, over a fraction with long runs of equal bits. */
  private long operand(Type.Floating type) {
    int fractionBits = type.fractionBits();
    int fields = 1 << (type.bits() - 1 - fractionBits);
    long field =
        switch (random.nextInt(4)) {
          case 0 -> random.nextInt(fields);
          case 1 -> Math.floorMod(random.nextInt(-3, 3), fields);
          default -> fields / 2 + random.nextInt(-4, 4);
        };
    long fromOneBit = -1L << random.nextInt(fractionBits + 1);
    long run = fromOneBit ^ (-1L << random.nextInt(fractionBits + 1));
    long fraction =
        switch (random.nextInt(5)) {
          case 0 -> random.nextLong();
          case 1 -> random.nextInt(-3, 4);
          case 2 -> random.nextLong() << random.nextInt(fractionBits + 1);
          default -> run;
        };
    return (random.nextInt(2) * (long) fields + field) << fractionBits
        | (fraction & ((1L << fractionBits) - 1));
  }

  private static double value(Type.Floating type, long bits) {
    return Constant.Floating.ofBits(type, bits).doubleValue();
  }

  private static long bits(Type.Floating type, double value) {
    return Constant.Floating.of(type, Double.isNaN(value) ? Double.NaN : value).bits().longValue();
  }

  /** Rounds to odd in a double, after which rounding to a narrower format is right. */
  private static double nearly(BigDecimal exact) {
    double nearest = exact.doubleValue();
    int side = exact.compareTo(new BigDecimal(nearest));
    boolean stays = side == 0 || (Double.doubleToLongBits(nearest) & 1) != 0;
    return stays ? nearest : Math.nextAfter(nearest, side * POSITIVE_INFINITY);
  }

  private List<long[]> rows(Supplier<long[]> row) {
    return Stream.generate(row).limit(ROWS).toList();
  }

  /** {@code instruction} reads {@code %a0} and so on, of the type {@code from}. */
  private static void check(
      BuiltinDevice device,
      Type from,
      Type.Floating to,
      String instruction,
      List<long[]> rows,
      ToDoubleFunction<long[]> oracle) {
    StringBuilder body = new StringBuilder();
    for (int index = 0; index < rows.get(0).length; index++) {
      body.append(
          "%%p%1$s = getelementptr i64, ptr addrspace(1) %%in, i32 %1$s\n".formatted(index));
      body.append("%%a%1$s = load %2$s, ptr addrspace(1) %%p%1$s\n".formatted(index, from));
    }
    body.append("%v = ").append(instruction.replace("T", from.toString()));
    body.append("\n%%bits = bitcast %s %%v to i%s\n".formatted(to, to.bits()));
    body.append(Elementwise.resize("%r", "%bits", to.bits(), 64));
    body.append("store i64 %r, ptr addrspace(1) %out");
    long[] results = Elementwise.run(device.machine(), body.toString(), "", rows, 1);
    for (int index = 0; index < results.length; index++) {
      long[] row = rows.get(index);
      double expected = value(to, bits(to, oracle.applyAsDouble(row)));
      if (Double.compare(value(to, results[index]), expected) != 0) {
        assertWithMessage(
                "%s of %s", instruction, Arrays.stream(row).mapToObj(Long::toHexString).toList())
            .that(value(to, results[index]))
            .isEqualTo(expected);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "CEDAR, FLOAT, f32",
    "CEDAR, HALF, f16",
    "CEDAR, BFLOAT, bf16",
    "RV770, FLOAT, f32",
    "RV770, DOUBLE, f64",
    "RV770, HALF, f16",
    "SM_10, FLOAT, f32",
    "SM_10, HALF, f16",
    "SM_80, BFLOAT, bf16"
  })
  void fusesMultiplyAndAdd(BuiltinDevice device, Type.Floating type, String suffix) {
    List<long[]> rows =
        rows(
            () -> {
              long x = operand(type);
              long y = operand(type);
              long cancelling = bits(type, -value(type, x) * value(type, y)) ^ random.nextInt(4);
              return new long[] {x, y, random.nextInt(3) == 0 ? cancelling : operand(type)};
            });
    String call = "call T @llvm.fma." + suffix + "(T %a0, T %a1, T %a2)";
    check(
        device,
        type,
        type,
        call,
        rows,
        row -> {
          double[] in = Arrays.stream(row).mapToDouble(it -> value(type, it)).toArray();
          double fused = Math.fma(in[0], in[1], in[2]);
          return type == Type.DOUBLE || fused == 0 || !Double.isFinite(fused)
              ? fused
              : nearly(new BigDecimal(in[0] * in[1]).add(new BigDecimal(in[2])));
        });
  }

  @ParameterizedTest
  @CsvSource({
    "CYPRESS, DOUBLE, f64",
    "RV770, DOUBLE, f64",
    "CYPRESS, FLOAT, f32",
    "RV770, FLOAT, f32",
    "SM_10, FLOAT, f32",
    "CEDAR, HALF, f16",
    "SM_10, BFLOAT, bf16"
  })
  void dividesAndTakesRoots(BuiltinDevice device, Type.Floating type, String suffix) {
    List<long[]> rows = rows(() -> new long[] {operand(type), operand(type)});
    check(
        device,
        type,
        type,
        "fdiv T %a0, %a1",
        rows,
        row -> value(type, row[0]) / value(type, row[1]));
    check(
        device,
        type,
        type,
        "call T @llvm.sqrt." + suffix + "(T %a0)",
        rows,
        row -> Math.sqrt(value(type, row[0])));
  }

  @Test
  void dividesByHugeFloats() {
    Type.Floating type = Type.FLOAT;
    List<long[]> rows =
        rows(
            () ->
                random
                    .doubles(2, 0x1p90, Float.MAX_VALUE)
                    .mapToLong(it -> bits(type, it))
                    .toArray());
    check(
        BuiltinDevice.RV770,
        type,
        type,
        "fdiv T %a0, %a1",
        rows,
        row -> value(type, row[0]) / value(type, row[1]));
  }

  @ParameterizedTest
  @CsvSource({"DOUBLE, FLOAT", "DOUBLE, HALF", "DOUBLE, BFLOAT", "FLOAT, HALF", "FLOAT, BFLOAT"})
  void narrows(Type.Floating from, Type.Floating to) {
    List<long[]> rows =
        rows(
            () -> {
              long below = operand(to);
              long tie = bits(from, (value(to, below) + value(to, below | 1)) / 2);
              return new long[] {
                random.nextInt(4) == 0 ? operand(from) : tie + random.nextInt(-1, 2)
              };
            });
    check(
        BuiltinDevice.CYPRESS,
        from,
        to,
        "fptrunc T %a0 to " + to,
        rows,
        row -> value(from, row[0]));
  }

  @Test
  void widensEveryHalf() {
    List<long[]> rows = LongStream.range(0, 1 << 16).mapToObj(it -> new long[] {it}).toList();
    check(
        BuiltinDevice.CEDAR,
        Type.HALF,
        Type.FLOAT,
        "fpext T %a0 to float",
        rows,
        row -> value(Type.HALF, row[0]));
  }

  @Test
  void roundsAnIntegerToABfloatOnce() {
    List<long[]> rows =
        rows(
            () ->
                new long[] {
                  ((long) random.nextInt(-512, 512) << random.nextInt(55)) + random.nextInt(-1, 2)
                });
    check(
        BuiltinDevice.CEDAR,
        Type.I64,
        Type.BFLOAT,
        "sitofp T %a0 to bfloat",
        rows,
        row -> nearly(new BigDecimal(row[0])));
  }
}
