package dev.jtblgen.tools.internal;

import dev.jtblgen.codegen.TargetMachine;
import dev.jtblgen.ir.text.IrReader;
import dev.jtblgen.sim.Argument;
import dev.jtblgen.sim.ElementType;
import dev.jtblgen.sim.Launch;
import dev.jtblgen.sim.Result;
import dev.jtblgen.sim.Simulator;
import dev.jtblgen.sim.Values;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Runs a few lines of IR once for each row of operands, all of which travel as 128 bits. */
final class Elementwise {
  private static final int WORDS = 2;

  private Elementwise() {}

  /**
   * Returns the bits of {@code %r} for each row.
   *
   * @param body computes {@code %r}, of type i128, from {@code %x0}, {@code %x1} and so on
   */
  static List<BigInteger> run(TargetMachine machine, String body, List<List<BigInteger>> rows) {
    int arity = rows.get(0).size();
    StringBuilder loads = new StringBuilder();
    for (int index = 0; index < arity; index++) {
      loads.append(
          """
            %%p%1$s = getelementptr [%2$s x i128], ptr addrspace(1) %%in, i32 %%id, i32 %1$s
            %%x%1$s = load i128, ptr addrspace(1) %%p%1$s, align 16
          """
              .formatted(index, arity));
    }
    String ir =
        """
        target datalayout = "e-i64:64-i128:128"
        target triple = "spir"
        declare i32 @_Z13get_global_idj(i32)
        define spir_kernel void @k(ptr addrspace(1) %%in, ptr addrspace(1) %%out) {
          %%id = call i32 @_Z13get_global_idj(i32 0)
        %s%s
          %%q = getelementptr i128, ptr addrspace(1) %%out, i32 %%id
          store i128 %%r, ptr addrspace(1) %%q, align 16
          ret void
        }
        """
            .formatted(loads, body);
    long[] input =
        rows.stream()
            .flatMap(List::stream)
            .flatMapToLong(each -> LongStream.of(each.longValue(), each.shiftRight(64).longValue()))
            .toArray();
    long[] zeros = new long[WORDS * rows.size()];
    Result result =
        new Simulator()
            .run(
                "k",
                machine.compile(IrReader.read("k.ll", ir)),
                Launch.of(
                    "k",
                    rows.size(),
                    1,
                    Argument.buffer(Values.of(ElementType.U64, input)),
                    Argument.buffer(Values.of(ElementType.U64, zeros))
                        .expecting(Values.of(ElementType.U64, zeros))));
    long[] output = result.buffer(1).toLongArray();
    return IntStream.range(0, rows.size())
        .mapToObj(
            row ->
                unsigned(output[WORDS * row + 1]).shiftLeft(64).or(unsigned(output[WORDS * row])))
        .toList();
  }

  static BigInteger unsigned(long value) {
    return new BigInteger(Long.toUnsignedString(value));
  }

  static BigInteger low(BigInteger value, int bits) {
    return value.mod(BigInteger.ONE.shiftLeft(bits));
  }

  /** An instruction that converts between integers of any widths, equal ones too. */
  static String resize(String name, String value, int from, int to) {
    String opcode = from == to ? "bitcast" : from < to ? "zext" : "trunc";
    return "  %s = %s i%s %s to i%s\n".formatted(name, opcode, from, value, to);
  }

  static <T> List<List<T>> pairs(List<T> values) {
    return values.stream().flatMap(a -> values.stream().map(b -> List.of(a, b))).toList();
  }
}
