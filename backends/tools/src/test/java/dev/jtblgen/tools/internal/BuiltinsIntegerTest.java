package dev.jtblgen.tools.internal;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The integer built-ins, against {@link BigInteger}. The names are as clang writes them. */
class BuiltinsIntegerTest {
  @ParameterizedTest
  @EnumSource(names = {"SM_80", "CYPRESS", "RV770"})
  void integerFunctions(BuiltinDevice device) {
    for (ScalarKind kind : ScalarKind.values()) {
      if (kind.isFloating()) {
        continue;
      }
      int width = kind.width;
      BuiltinKernel k = new BuiltinKernel(device, kind, kind, kind);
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
  @EnumSource
  void vectorsOfIntegers(BuiltinDevice device) {
    ScalarKind kind = ScalarKind.SHORT;
    BuiltinKernel k = new BuiltinKernel(device, kind, kind, kind);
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
        "any",
        ScalarKind.INT,
        k.call("i32", "_Z3anyDv3_s", all),
        in -> (in[0] | in[1] | in[2]) >> 15);
    k.expectBits(
        "all",
        ScalarKind.INT,
        k.call("i32", "_Z3allDv3_s", all),
        in -> (in[0] & in[1] & in[2]) >> 15);
    String joined = k.call("<3 x i32>", "_Z8upsampleDv3_sDv3_t", all, k.vector(1, 2, 0));
    k.expectBits(
        "upsample", ScalarKind.INT, k.lane(ScalarKind.INT, joined, 2), in -> in[2] << 16 | in[0]);
    String bytes = k.call("<3 x i8>", "_Z13convert_char3Dv3_s", all);
    k.expectBits("convert_char3", ScalarKind.CHAR, k.lane(ScalarKind.CHAR, bytes, 1), in -> in[1]);
    // Elements 3 to 5 are stored, and 4 and 5 loaded.
    k.call("void", "_Z7vstore3Dv3_sjPs", all, "i32 1", "ptr %private");
    String loaded = k.call("<2 x i16>", "_Z6vload2jPKs", "i32 2", "ptr %private");
    k.expectBits("vload2", kind, k.lane(kind, loaded, 1), in -> in[2]);
    String half = k.call("float", "_Z10vload_halfjPU3AS1KDh", "i32 4", "ptr addrspace(1) %in");
    k.expectBits(
        "vload_half",
        ScalarKind.FLOAT,
        half,
        in -> ScalarKind.FLOAT.bits(ScalarKind.HALF.value(in[1])));
    k.run();
  }
}
