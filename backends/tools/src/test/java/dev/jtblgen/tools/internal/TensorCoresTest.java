package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertWithMessage;

import dev.jtblgen.sim.Argument;
import dev.jtblgen.sim.ElementType;
import dev.jtblgen.sim.Launch;
import dev.jtblgen.sim.Values;
import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A product of matrices on tensor cores, from IR to its values. llc's PTX proves the simulator. */
class TensorCoresTest {
  private static final int SIZE = 16;

  /** Rounds of two products of 16 by 16, so that the sum goes around a loop. */
  private static final int ROUNDS = 2;

  private static final String HALVES = "{" + "<2 x half>, ".repeat(7) + "<2 x half>}";
  private static final String FLOATS = "{" + "float, ".repeat(7) + "float}";

  private static String module() {
    StringBuilder text =
        new StringBuilder(
            """
            target triple = "nvptx64-nvidia-cuda"
            declare HALVES @llvm.nvvm.wmma.m16n16k16.load.a.row.stride.f16.p0(ptr, i32)
            declare HALVES @llvm.nvvm.wmma.m16n16k16.load.b.col.stride.f16.p0(ptr, i32)
            define ptx_kernel void @k(ptr %a, ptr %b, ptr %c, i32 %depth) {
            entry:
              br label %loop
            loop:
              %k = phi i32 [0, %entry], [%next, %loop]
              %sum = phi FLOATS [zeroinitializer, %entry], [%more, %loop]
              %pa = getelementptr half, ptr %a, i32 %k
              %pb = getelementptr half, ptr %b, i32 %k
              %left = call HALVES @llvm.nvvm.wmma.m16n16k16.load.a.row.stride.f16.p0(ptr %pa, i32 %depth)
              %right = call HALVES @llvm.nvvm.wmma.m16n16k16.load.b.col.stride.f16.p0(ptr %pb, i32 %depth)
            """);
    String operands =
        String.join(
            ", ",
            fields(text, "left", "HALVES", "<2 x half>"),
            fields(text, "right", "HALVES", "<2 x half>"),
            fields(text, "sum", "FLOATS", "float"));
    text.append(
        "%more = call FLOATS @llvm.nvvm.wmma.m16n16k16.mma.row.col.f32.f32(" + operands + ")\n");
    text.append(
        """
          %next = add i32 %k, 16
          %again = icmp slt i32 %next, %depth
          br i1 %again, label %loop, label %done
        done:
        """);
    String results = fields(text, "more", "FLOATS", "float");
    text.append(
        "call void @llvm.nvvm.wmma.m16n16k16.store.d.row.stride.f32.p0(ptr %c, "
            + results
            + ", i32 16)\n");
    return text.append("ret void\n}\n")
        .toString()
        .replace("HALVES", HALVES)
        .replace("FLOATS", FLOATS);
  }

  /** Takes a fragment apart, and returns its fields as arguments. */
  private static String fields(StringBuilder text, String name, String fragment, String field) {
    List<String> arguments = new ArrayList<>();
    for (int i = 0; i < 8; i++) {
      text.append("%%%1$s%2$d = extractvalue %3$s %%%1$s, %2$d\n".formatted(name, i, fragment));
      arguments.add(field + " %" + name + i);
    }
    return String.join(", ", arguments);
  }

  /** The halves from -2 to 2, by their bits. */
  private static Argument halves(int[] numbers) {
    long[] bits = {0xC000, 0xBC00, 0, 0x3C00, 0x4000};
    return Argument.buffer(
        Values.of(ElementType.U16, Arrays.stream(numbers).mapToLong(it -> bits[it + 2]).toArray()));
  }

  private static Launch launch() {
    int depth = SIZE * ROUNDS;
    Random random = new Random(1);
    int[] rows = random.ints((long) SIZE * depth, -2, 3).toArray();
    int[] columns = random.ints((long) SIZE * depth, -2, 3).toArray();
    float[] product = new float[SIZE * SIZE];
    for (int at = 0; at < product.length; at++) {
      for (int k = 0; k < depth; k++) {
        product[at] += (float) (rows[at / SIZE * depth + k] * columns[at % SIZE * depth + k]);
      }
    }
    return Launch.of(
        "k",
        1,
        32,
        halves(rows),
        halves(columns),
        Argument.buffer(Values.zeros(ElementType.F32, product.length))
            .expecting(Values.ofFloats(product)),
        Argument.value(Values.ofInts(depth)));
  }

  @Test
  void llcsCodeGivesTheProduct(@TempDir Path folder) throws IOException {
    Path module = Files.writeString(folder.resolve("k.ll"), module());
    Oracles.Run run = Oracles.run(Oracles.program("llc-22"), "-mcpu=sm_80", module, "-o", "-");
    assertWithMessage(run.errors()).that(run.status()).isEqualTo(0);
    Configuration.CUDA.assertRuns(run.output(), launch());
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 2})
  void ourCodeGivesTheProduct(int level) {
    Configuration.CUDA.assertRuns(Configuration.CUDA.compile(module(), level), launch());
  }
}
