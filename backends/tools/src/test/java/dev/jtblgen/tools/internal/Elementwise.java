package dev.jtblgen.tools.internal;

import dev.jtblgen.codegen.TargetMachine;
import dev.jtblgen.ir.text.IrReader;
import dev.jtblgen.sim.Argument;
import dev.jtblgen.sim.ElementType;
import dev.jtblgen.sim.Launch;
import dev.jtblgen.sim.Simulator;
import dev.jtblgen.sim.Values;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Runs a few lines of IR once for each row of operands. */
final class Elementwise {
  private static final int WORDS = 2;

  private Elementwise() {}

  /**
   * Returns the bits of {@code %r} for each row, whose operands all travel as 128 bits.
   *
   * @param body computes {@code %r}, of type i128, from {@code %x0}, {@code %x1} and so on
   */
  static List<BigInteger> run(TargetMachine machine, String body, List<List<BigInteger>> rows) {
    StringBuilder whole = new StringBuilder();
    for (int index = 0; index < rows.get(0).size(); index++) {
      whole.append(
          """
            %%p%1$s = getelementptr i128, ptr addrspace(1) %%in, i32 %1$s
            %%x%1$s = load i128, ptr addrspace(1) %%p%1$s, align 16
          """
              .formatted(index));
    }
    whole.append(body).append("store i128 %r, ptr addrspace(1) %out, align 16");
    long[] output =
        run(machine, whole.toString(), "", rows.stream().map(Elementwise::words).toList(), WORDS);
    return IntStream.range(0, rows.size())
        .mapToObj(
            row ->
                unsigned(output[WORDS * row + 1]).shiftLeft(64).or(unsigned(output[WORDS * row])))
        .toList();
  }

  /**
   * Returns the 64-bit words that each row's work-item leaves at {@code %out}.
   *
   * @param body finds the words of its row at {@code %in}
   */
  static long[] run(
      TargetMachine machine, String body, String declarations, List<long[]> rows, int results) {
    String ir =
        """
        target datalayout = "e-i64:64-i128:128"
        target triple = "spir"
        declare i32 @_Z13get_global_idj(i32)
        define spir_kernel void @k(ptr addrspace(1) %%rows, ptr addrspace(1) %%results) {
          %%id = call i32 @_Z13get_global_idj(i32 0)
          %%in = getelementptr [%d x i64], ptr addrspace(1) %%rows, i32 %%id
          %%out = getelementptr [%d x i64], ptr addrspace(1) %%results, i32 %%id
          %s
          ret void
        }
        %s
        """
            .formatted(rows.get(0).length, results, body, declarations);
    long[] input = rows.stream().flatMapToLong(Arrays::stream).toArray();
    Launch launch =
        Launch.of(
            "k",
            rows.size(),
            1,
            Argument.buffer(Values.of(ElementType.U64, input)),
            Argument.buffer(Values.zeros(ElementType.U64, rows.size() * results)));
    String program = machine.compile(IrReader.read("k.ll", ir));
    return new Simulator().run("k", program, launch).buffer(1).toLongArray();
  }

  private static long[] words(List<BigInteger> row) {
    return row.stream()
        .flatMapToLong(each -> LongStream.of(each.longValue(), each.shiftRight(64).longValue()))
        .toArray();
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
