package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import dev.jtblgen.codegen.TargetMachine;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every integer operation on edge values at many widths, against {@link BigInteger}. */
@Execution(ExecutionMode.CONCURRENT)
class IntegerOperationsTest {
  /** Two operands of one width. */
  private record Pair(int width, BigInteger a, BigInteger b) {
    BigInteger signed(BigInteger value) {
      return value.testBit(width - 1) ? value.subtract(ONE.shiftLeft(width)) : value;
    }

    BigInteger sa() {
      return signed(a);
    }

    BigInteger sb() {
      return signed(b);
    }

    BigInteger clamp(BigInteger value) {
      return value
          .max(ONE.shiftLeft(width - 1).negate())
          .min(ONE.shiftLeft(width - 1).subtract(ONE));
    }

    boolean isShift() {
      return b.compareTo(BigInteger.valueOf(width)) < 0;
    }

    boolean isSignedDivision() {
      return b.signum() != 0 && fits(sa().divide(sb()));
    }

    boolean fits(BigInteger value) {
      return clamp(value).equals(value);
    }

    /** The upper half of a:notA after a shift to the left, or the lower after one to the right. */
    BigInteger funnel(BigInteger lower, boolean left) {
      int amount = b.mod(BigInteger.valueOf(width)).intValue();
      BigInteger both = a.shiftLeft(width).or(Elementwise.low(lower, width));
      return both.shiftRight(left ? width - amount : amount);
    }

    BigInteger reverse(int group) {
      BigInteger result = ZERO;
      for (int at = 0; at < width; at += group) {
        result = result.shiftLeft(group).or(Elementwise.low(a.shiftRight(at), group));
      }
      return result;
    }
  }

  /** {@code expected} gives null where the IR leaves the result undefined. T is the type. */
  private record Case(String ir, Function<Pair, BigInteger> expected) {}

  private static BigInteger of(boolean truth) {
    return truth ? ONE : ZERO;
  }

  private static Case binary(String opcode, Function<Pair, BigInteger> expected) {
    return new Case("%v = " + opcode + " T %a, %b", expected);
  }

  private static Case call(String name, String operands, Function<Pair, BigInteger> expected) {
    return new Case(
        "%n = xor T %a, -1\n%v = call T @llvm." + name + ".T(" + operands + ")", expected);
  }

  private static Case truth(String ir, Predicate<Pair> expected) {
    return new Case(ir + "\n%v = select i1 %c, T 1, T 0", p -> of(expected.test(p)));
  }

  private static Case overflow(String name, Predicate<Pair> expected) {
    return truth(
        "%s = call {T, i1} @llvm."
            + name
            + ".with.overflow.T(T %a, T %b)\n%c = extractvalue {T, i1} %s, 1",
        expected);
  }

  private static List<Case> cases() {
    String both = "T %a, T %b";
    List<Case> cases =
        new ArrayList<>(
            List.of(
                binary("add", p -> p.a.add(p.b)),
                binary("sub", p -> p.a.subtract(p.b)),
                binary("mul", p -> p.a.multiply(p.b)),
                binary("and", p -> p.a.and(p.b)),
                binary("or", p -> p.a.or(p.b)),
                binary("xor", p -> p.a.xor(p.b)),
                binary("udiv", p -> p.b.signum() == 0 ? null : p.a.divide(p.b)),
                binary("urem", p -> p.b.signum() == 0 ? null : p.a.mod(p.b)),
                binary("sdiv", p -> p.isSignedDivision() ? p.sa().divide(p.sb()) : null),
                binary("srem", p -> p.isSignedDivision() ? p.sa().remainder(p.sb()) : null),
                binary("shl", p -> p.isShift() ? p.a.shiftLeft(p.b.intValue()) : null),
                binary("lshr", p -> p.isShift() ? p.a.shiftRight(p.b.intValue()) : null),
                binary("ashr", p -> p.isShift() ? p.sa().shiftRight(p.b.intValue()) : null),
                new Case("%v = shl T %a, TOP", p -> p.a.shiftLeft(p.width - 1)),
                new Case("%v = lshr T %a, TOP", p -> p.a.shiftRight(p.width - 1)),
                new Case("%v = ashr T %a, TOP", p -> p.sa().shiftRight(p.width - 1)),
                call("smin", both, p -> p.sa().min(p.sb())),
                call("smax", both, p -> p.sa().max(p.sb())),
                call("umin", both, p -> p.a.min(p.b)),
                call("umax", both, p -> p.a.max(p.b)),
                call("sadd.sat", both, p -> p.clamp(p.sa().add(p.sb()))),
                call("ssub.sat", both, p -> p.clamp(p.sa().subtract(p.sb()))),
                call("uadd.sat", both, p -> p.a.add(p.b).min(ONE.shiftLeft(p.width).subtract(ONE))),
                call("usub.sat", both, p -> p.a.subtract(p.b).max(ZERO)),
                call("abs", "T %a, i1 false", p -> p.sa().abs()),
                call("ctpop", "T %a", p -> BigInteger.valueOf(p.a.bitCount())),
                call("ctlz", "T %a, i1 false", p -> BigInteger.valueOf(p.width - p.a.bitLength())),
                call(
                    "cttz",
                    "T %a, i1 false",
                    p -> BigInteger.valueOf(p.a.setBit(p.width).getLowestSetBit())),
                call("bitreverse", "T %a", p -> p.reverse(1)),
                call("bswap", "T %a", p -> p.width % 16 == 0 ? p.reverse(8) : null),
                call("fshl", "T %a, T %n, T %b", p -> p.funnel(p.a.not(), true)),
                call("fshr", "T %a, T %n, T %b", p -> p.funnel(p.a.not(), false)),
                call("fshl", "T %a, T %a, T %b", p -> p.funnel(p.a, true)),
                call("fshr", "T %a, T %a, T %b", p -> p.funnel(p.a, false)),
                overflow("sadd", p -> !p.fits(p.sa().add(p.sb()))),
                overflow("usub", p -> p.a.compareTo(p.b) < 0),
                overflow("smul", p -> !p.fits(p.sa().multiply(p.sb()))),
                overflow("umul", p -> p.a.multiply(p.b).bitLength() > p.width),
                truth("%c = icmp eq T %a, %b", p -> p.a.equals(p.b)),
                truth("%c = icmp ne T %a, %b", p -> !p.a.equals(p.b)),
                new Case(
                    "%w = sext T %a to i200\n%h = lshr i200 %w, 70\n%v = trunc i200 %h to T",
                    p -> p.sa().shiftRight(70).and(ONE.shiftLeft(130).subtract(ONE)))));
    Map<String, Set<Integer>> orders =
        Map.of("lt", Set.of(-1), "le", Set.of(-1, 0), "gt", Set.of(1), "ge", Set.of(0, 1));
    orders.forEach(
        (name, holds) -> {
          cases.add(
              truth("%c = icmp u" + name + " T %a, %b", p -> holds.contains(p.a.compareTo(p.b))));
          cases.add(
              truth(
                  "%c = icmp s" + name + " T %a, %b",
                  p -> holds.contains(p.sa().compareTo(p.sb()))));
        });
    return cases;
  }

  static Stream<Arguments> widths() {
    return Stream.of(
            at(
                new Configuration("nvptx64", "sm_80", "spir"),
                1,
                2,
                5,
                8,
                16,
                24,
                32,
                33,
                64,
                65,
                128),
            at(new Configuration("ptx32", "sm_10", "spir"), 16, 32, 64),
            at(Configuration.amdil("rv770"), 32, 64),
            at(Configuration.CYPRESS, 1, 8, 16, 32, 48, 64))
        .flatMap(runs -> runs);
  }

  private static Stream<Arguments> at(Configuration configuration, Integer... widths) {
    return Stream.of(widths).map(width -> Arguments.of(configuration, width));
  }

  /** Long runs of ones and zeros make the estimates of the quotient's digits fail. */
  @ParameterizedTest
  @ValueSource(ints = {64, 128})
  void dividesWideIntegersWhoseDigitsNeedCorrecting(int width) {
    Random random = new Random(width);
    List<List<BigInteger>> rows = new ArrayList<>();
    while (rows.size() < 200_000 / width) {
      BigInteger divisor = runsOfBits(random, width).max(ONE);
      BigInteger any = runsOfBits(random, width);
      BigInteger nearMultiple = any.subtract(any.mod(divisor)).subtract(ONE).max(ZERO);
      rows.add(List.of(random.nextBoolean() ? any : nearMultiple, divisor));
    }
    String body =
        Elementwise.resize("%a", "%x0", 128, width)
            + Elementwise.resize("%b", "%x1", 128, width)
            + "%q = udiv i"
            + width
            + " %a, %b\n"
            + Elementwise.resize("%r", "%q", width, 128);
    assertThat(Elementwise.run(Configuration.CYPRESS.machine(0), body, rows))
        .isEqualTo(rows.stream().map(row -> row.get(0).divide(row.get(1))).toList());
  }

  /** The dividends are the edges, and the neighbours of the multiples nearest to them. */
  @ParameterizedTest
  @MethodSource("dividedWidths")
  void dividesByConstants(Configuration configuration, int width) {
    BigInteger top = ONE.shiftLeft(width - 1);
    Random random = new Random(width);
    List<BigInteger> divisors =
        Stream.concat(
                Stream.of(1, -1, 2, -8, 3, -5, 7, -7, 14, 19, 641, 1000).map(BigInteger::valueOf),
                Stream.of(top, top.add(ONE), top.subtract(ONE), new BigInteger(width, random)))
            .map(value -> Elementwise.low(value, width))
            .filter(value -> value.signum() != 0)
            .distinct()
            .toList();
    TargetMachine machine = configuration.machine(0);
    for (BigInteger divisor : divisors) {
      BigInteger magnitude = new Pair(width, ONE, divisor).sb().abs();
      List<List<BigInteger>> rows = new ArrayList<>();
      for (BigInteger edge : List.of(ZERO, top, top.negate(), top.shiftLeft(1))) {
        for (BigInteger step : List.of(ONE, divisor, magnitude)) {
          for (int near = -1; near <= 1; near++) {
            BigInteger value = edge.divide(step).multiply(step).add(BigInteger.valueOf(near));
            rows.add(List.of(Elementwise.low(value, width)));
          }
        }
      }
      rows.removeIf(row -> !new Pair(width, row.get(0), divisor).isSignedDivision());
      for (Case each : cases()) {
        if (each.ir().matches("%v = [su](div|rem) .*")) {
          String ir = each.ir().replace("%b", divisor.toString()).replace("T", "i" + width) + "\n";
          String body =
              Elementwise.resize("%a", "%x0", 128, width)
                  + ir
                  + Elementwise.resize("%r", "%v", width, 128);
          assertWithMessage(ir)
              .that(Elementwise.run(machine, body, rows))
              .isEqualTo(
                  rows.stream()
                      .map(row -> each.expected().apply(new Pair(width, row.get(0), divisor)))
                      .map(value -> Elementwise.low(value, width))
                      .toList());
        }
      }
    }
  }

  static Stream<Arguments> dividedWidths() {
    return Stream.concat(
        at(new Configuration("nvptx64", "sm_80", "spir"), 8, 16, 24, 32, 64),
        at(Configuration.CYPRESS, 32));
  }

  private static BigInteger runsOfBits(Random random, int width) {
    BigInteger value = random.nextBoolean() ? ZERO : new BigInteger(width, random);
    for (int run = random.nextInt(5); run >= 0; run--) {
      value = value.xor(ONE.shiftLeft(random.nextInt(width + 1)).subtract(ONE));
    }
    return value.shiftRight(random.nextBoolean() ? 0 : random.nextInt(width));
  }

  @ParameterizedTest
  @MethodSource("widths")
  void agreesWithBigInteger(Configuration configuration, int width) {
    BigInteger top = ONE.shiftLeft(width - 1);
    Random random = new Random(width);
    List<BigInteger> edges =
        Stream.of(
                ZERO,
                ONE,
                ONE.negate(),
                top,
                top.subtract(ONE),
                BigInteger.valueOf(width - 1),
                BigInteger.valueOf(width / 2),
                ONE.shiftLeft(width / 2),
                new BigInteger(width, random),
                new BigInteger((width + 1) / 2, random))
            .map(value -> Elementwise.low(value, width))
            .distinct()
            .toList();
    TargetMachine machine = configuration.machine(0);
    for (Case each : cases()) {
      // Ones above the width must make no difference.
      BigInteger junk = ONE.negate().shiftLeft(width);
      List<List<BigInteger>> rows = new ArrayList<>();
      List<BigInteger> expected = new ArrayList<>();
      for (List<BigInteger> pair : Elementwise.pairs(edges)) {
        BigInteger result = each.expected().apply(new Pair(width, pair.get(0), pair.get(1)));
        if (result != null) {
          rows.add(List.of(pair.get(0).or(junk), pair.get(1).or(junk)));
          expected.add(Elementwise.low(result, width));
        }
      }
      if (!rows.isEmpty()) {
        String body =
            Elementwise.resize("%a", "%x0", 128, width)
                + Elementwise.resize("%b", "%x1", 128, width)
                + each.ir().replace("TOP", "" + (width - 1)).replace("T", "i" + width)
                + "\n"
                + Elementwise.resize("%r", "%v", width, 128);
        assertWithMessage(each.ir()).that(Elementwise.run(machine, body, rows)).isEqualTo(expected);
      }
    }
  }
}
