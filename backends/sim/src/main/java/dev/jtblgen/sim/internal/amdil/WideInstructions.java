package dev.jtblgen.sim.internal.amdil;

import dev.jtblgen.sim.internal.floats.FloatFormat;
import dev.jtblgen.sim.internal.machine.Garbage;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleToIntFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.function.LongBinaryOperator;
import java.util.function.ToLongFunction;

/**
 * The instructions on 64-bit integers and doubles, which lie in two lanes with the low word first.
 */
final class WideInstructions {
  /** The bits of a double that an estimate gets right: as many as a float has. */
  private static final long ESTIMATE = -1L << 29;

  private final Instruction in;

  private WideInstructions(Instruction in) {
    this.in = in;
  }

  /** Returns false if the instruction is not one of these. */
  static boolean decode(Instruction in) {
    WideInstructions instructions = new WideInstructions(in);
    if (instructions.decodeInteger()) {
      in.requireGeneration(5);
    } else if (instructions.decodeDouble()) {
      in.requireAbility(Device.Ability.DOUBLES);
    } else {
      return false;
    }
    return true;
  }

  private boolean decodeInteger() {
    switch (in.shape()) {
      case "i64add" -> integers(Long::sum);
      case "i64sub" -> {
        in.warnUnconfirmed();
        integers((a, b) -> a - b);
      }
      case "i64negate" -> {
        ToLongFunction<int[]> a =
            pair(in.warnUnconfirmed().inputs(1).get(0), SourceOperand.Kind.UNKNOWN);
        result(r -> -a.applyAsLong(r));
      }
      case "i64mul", "u64mul" -> integers((a, b) -> a * b);
      case "i64div" -> division((a, b) -> a / b);
      case "i64mod" -> division((a, b) -> a % b);
      case "u64div" -> division(Long::divideUnsigned);
      case "u64mod" -> division(Long::remainderUnsigned);
      case "i64min" -> integers(Math::min);
      case "i64max" -> integers(Math::max);
      case "u64min" -> integers((a, b) -> Long.compareUnsigned(a, b) < 0 ? a : b);
      case "u64max" -> integers((a, b) -> Long.compareUnsigned(a, b) < 0 ? b : a);
      case "i64shl" -> shift((a, n) -> a << n);
      case "i64shr" -> shift((a, n) -> a >> n);
      case "u64shr" -> shift((a, n) -> a >>> n);
      case "i64eq", "i64ne", "i64lt", "i64ge", "u64lt", "u64ge" -> {
        Relation relation = Relation.named(in.shape().substring(3));
        long bias = in.shape().startsWith("u") ? Long.MIN_VALUE : 0;
        compare(
            SourceOperand.Kind.UNKNOWN,
            (a, b) -> Instruction.truth(relation.holds(Long.compare(a ^ bias, b ^ bias), 0)));
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  private boolean decodeDouble() {
    switch (in.shape()) {
      case "dadd" -> doubles(Double::sum);
      case "dmul" -> doubles((a, b) -> a * b);
      case "ddiv" -> {
        in.warnUnconfirmed();
        doubles((a, b) -> a / b);
      }
      case "dmin" -> doubles((a, b) -> FloatInstructions.extreme(Math.min(a, b)));
      case "dmax" -> doubles((a, b) -> FloatInstructions.extreme(Math.max(a, b)));
      case "dmad" -> multiplyAdd();
      case "dfrac" -> function(a -> a - Math.floor(a), -1);
      case "dsqrt" -> estimate(Math::sqrt);
      case "drcp_zeroop()", "drsq_zeroop()" -> {
        DoubleBinaryOperator divide =
            FloatInstructions.division(in.statement().option(0), Double.MAX_VALUE);
        boolean root = in.shape().startsWith("drsq");
        estimate(a -> divide.applyAsDouble(1, root ? Math.sqrt(a) : a));
      }
      case "dldexp" ->
          withLane(SourceOperand.Kind.FLOAT, (a, n) -> bits(Math.scalb(value(a), (int) n)));
      case "dfrexp" -> split();
      case "deq", "dne", "dlt", "dge" -> {
        Relation relation = Relation.named(in.shape().substring(1));
        compare(
            SourceOperand.Kind.FLOAT,
            (a, b) -> Instruction.truth(relation.holds(value(a), value(b))));
      }
      case "f2d" -> widen(SourceOperand.Kind.FLOAT, FloatInstructions::read);
      case "d2f" -> {
        in.warnUnconfirmed();
        narrow(FloatInstructions::write);
      }
      case "itod", "utod" -> {
        long mask = in.requireGeneration(7).shape().equals("itod") ? -1 : 0xFFFFFFFFL;
        widen(SourceOperand.Kind.INTEGER, a -> (double) (a & mask));
      }
      case "dtoi", "dtou" -> {
        boolean signed = in.requireGeneration(7).shape().equals("dtoi");
        narrow(a -> FloatInstructions.toInteger(a, signed));
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  /** Reads the first two lanes after the swizzle. */
  static ToLongFunction<int[]> pair(SourceOperand input, SourceOperand.Kind kind) {
    int low = input.lane(0, kind);
    int high = input.lane(1, kind);
    return r -> (long) r[high] << 32 | Integer.toUnsignedLong(r[low]);
  }

  private static double value(long bits) {
    return Double.longBitsToDouble(bits);
  }

  private static long bits(double value) {
    return Double.isNaN(value)
        ? FloatFormat.DOUBLE.quietNaN(Garbage.of(0))
        : Double.doubleToLongBits(value);
  }

  private List<ToLongFunction<int[]>> sources(int count, SourceOperand.Kind kind) {
    return in.inputs(count).stream().map(input -> pair(input, kind)).toList();
  }

  private void result(ToLongFunction<int[]> compute) {
    DestinationOperand output = in.output();
    int[] targets = output.pair();
    output.emit(
        (thread, r) -> {
          long result = compute.applyAsLong(r);
          r[targets[0]] = (int) result;
          r[targets[1]] = (int) (result >> 32);
        });
  }

  private ToLongFunction<int[]> binary(SourceOperand.Kind kind, LongBinaryOperator operation) {
    List<ToLongFunction<int[]>> sources = sources(2, kind);
    ToLongFunction<int[]> a = sources.get(0);
    ToLongFunction<int[]> b = sources.get(1);
    return r -> operation.applyAsLong(a.applyAsLong(r), b.applyAsLong(r));
  }

  private void integers(LongBinaryOperator operation) {
    result(binary(SourceOperand.Kind.UNKNOWN, operation));
  }

  private void division(LongBinaryOperator operation) {
    integers((a, b) -> b == 0 ? Garbage.of(a) : operation.applyAsLong(a, b));
  }

  private void shift(LongBinaryOperator operation) {
    withLane(
        SourceOperand.Kind.UNKNOWN,
        (a, n) -> n < 0 || n > 63 ? Garbage.of(a) : operation.applyAsLong(a, n));
  }

  /** An operation on a pair and one integer lane. */
  private void withLane(SourceOperand.Kind kind, LongBinaryOperator operation) {
    List<SourceOperand> inputs = in.inputs(2);
    ToLongFunction<int[]> a = pair(inputs.get(0), kind);
    int n = inputs.get(1).first();
    result(r -> operation.applyAsLong(a.applyAsLong(r), r[n]));
  }

  private void compare(SourceOperand.Kind kind, LongBinaryOperator comparison) {
    ToLongFunction<int[]> truth = binary(kind, comparison);
    DestinationOperand output = in.output();
    if (kind == SourceOperand.Kind.FLOAT) {
      output.requirePair("a comparison of doubles needs the mask xy or zw; others are unconfirmed");
    }
    output.broadcast((thread, r) -> (int) truth.applyAsLong(r));
  }

  private void doubles(DoubleBinaryOperator operation) {
    result(
        binary(
            SourceOperand.Kind.FLOAT, (a, b) -> bits(operation.applyAsDouble(value(a), value(b)))));
  }

  private void multiplyAdd() {
    List<ToLongFunction<int[]>> sources = sources(3, SourceOperand.Kind.FLOAT);
    boolean fused = in.operands().device().abilities().contains(Device.Ability.FMA);
    result(
        r -> {
          double a = value(sources.get(0).applyAsLong(r));
          double b = value(sources.get(1).applyAsLong(r));
          double c = value(sources.get(2).applyAsLong(r));
          return bits(fused ? Math.fma(a, b, c) : a * b + c);
        });
  }

  private void estimate(DoubleUnaryOperator function) {
    in.requireGeneration(5);
    function(function, ESTIMATE);
  }

  private void function(DoubleUnaryOperator function, long keptBits) {
    ToLongFunction<int[]> a = sources(1, SourceOperand.Kind.FLOAT).get(0);
    result(r -> bits(function.applyAsDouble(value(a.applyAsLong(r)))) & keptBits);
  }

  private void widen(SourceOperand.Kind kind, IntToDoubleFunction convert) {
    int a = in.inputs(1).get(0).lane(0, kind);
    result(r -> bits(convert.applyAsDouble(r[a])));
  }

  private void narrow(DoubleToIntFunction convert) {
    ToLongFunction<int[]> a = sources(1, SourceOperand.Kind.FLOAT).get(0);
    in.output().broadcast((thread, r) -> convert.applyAsInt(value(a.applyAsLong(r))));
  }

  private void split() {
    ToLongFunction<int[]> source = sources(1, SourceOperand.Kind.FLOAT).get(0);
    DestinationOperand output = in.output();
    int[] targets = output.targets();
    output.emit(
        (thread, r) -> {
          double a = value(source.applyAsLong(r));
          int exponent = 0;
          if (a != 0 && Double.isFinite(a)) {
            boolean subnormal = Math.abs(a) < Double.MIN_NORMAL;
            exponent = subnormal ? Math.getExponent(a * 0x1p64) - 63 : Math.getExponent(a) + 1;
          }
          long mantissa = bits(Math.scalb(a, -exponent));
          r[targets[0]] = Garbage.word(mantissa);
          r[targets[1]] = exponent;
          r[targets[2]] = (int) mantissa;
          r[targets[3]] = (int) (mantissa >> 32);
        });
  }
}
