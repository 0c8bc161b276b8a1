package dev.jtblgen.codegen.internal.legalize;

import static com.google.common.truth.Truth.assertWithMessage;
import static dev.jtblgen.mc.ValueType.F32;
import static dev.jtblgen.mc.ValueType.I32;

import dev.jtblgen.codegen.internal.graph.GraphBlock;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.AddressSpace;
import dev.jtblgen.mc.select.BitValue;
import dev.jtblgen.mc.select.MemoryAccess;
import dev.jtblgen.mc.select.Operation;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** On a target that has only the basic operations on floats, the rest is as the table allows. */
final class FloatLegalizationTest {
  private static final int RUNS = 200 * Integer.getInteger("jtblgen.fuzz", 1);

  private static final Legality TARGET =
      new SmallTarget("i32 i1 f32")
          .covering("ADD SUB MUL AND OR XOR SHL SRA SRL SETCC SELECT LOAD STORE BITCAST")
          .covering("CONSTANT_FP FADD FSUB FMUL FDIV FSQRT")
          .covering(
              "SINT_TO_FP UINT_TO_FP FP_TO_SINT FP_TO_UINT",
              node -> node.operand(0).type().bits() == node.type().bits())
          .withStandardExpansions()
          .legality();

  private final Random random = new Random(3);

  @ParameterizedTest
  @CsvSource({
    "FABS FNEG FCEIL FFLOOR FRINT FROUND FTRUNC, f32, f32",
    "FCOPYSIGN FMAXIMUM FMAXNUM FMINIMUM FMINNUM, f32, f32 f32",
    "FMA, f32, f32 f32 f32",
    "FADD FMUL FDIV FMINNUM, f16, f16 f16",
    "FADD FMUL FDIV FMAXIMUM, bf16, bf16 bf16",
    "FP_EXTEND, f32, f16",
    "FP_ROUND, f16, f32",
    "FP_ROUND, bf16, f32",
    "SINT_TO_FP UINT_TO_FP, f32, i64",
    "SINT_TO_FP UINT_TO_FP, f16, i64",
    "SINT_TO_FP UINT_TO_FP, bf16, i32",
    "FP_TO_SINT FP_TO_UINT, i16, f32",
    "FP_TO_SINT FP_TO_UINT, i64, f32"
  })
  void theResultIsAllowed(String operations, String result, String operands) {
    for (String operation : operations.split(" ", -1)) {
      check(
          Operation.valueOf(operation),
          ValueType.named(result),
          Stream.of(operands.split(" ", -1)).map(ValueType::named).toList());
    }
  }

  /** Each operand has eight bytes of memory, and the result replaces the first. */
  private void check(Operation operation, ValueType type, List<ValueType> operandTypes) {
    GraphBlock block = new GraphBlock("");
    Legalizer graph = new Legalizer(TARGET, block);
    GraphNode[] loads = new GraphNode[operandTypes.size()];
    for (int at = 0; at < loads.length; at++) {
      ValueType each = operandTypes.get(at);
      loads[at] = graph.load(each, graph.constant(I32, (long) Long.BYTES * at), access(each));
    }
    graph.store(graph.node(operation, type, loads), graph.constant(I32, 0), access(type));
    for (int run = 0; run < RUNS; run++) {
      List<BitValue> operands = operandTypes.stream().map(this::sample).toList();
      byte[] memory = new byte[Long.BYTES * loads.length];
      ByteBuffer writer = littleEndian(memory);
      operands.forEach(each -> writer.putLong(each.bits().longValue()));
      BitValue value = BitValue.of(type, littleEndian(Interpreter.run(block, memory)).getLong());
      assertWithMessage("%s of %s gives %s", operation, operands, value)
          .that(operation.allows(value, operands.toArray(BitValue[]::new)))
          .isTrue();
    }
  }

  /** Few digits make ties, zeros and infinities; small exponents make numbers that round. */
  private BitValue sample(ValueType type) {
    int width = type.bits();
    BigInteger bits = new BigInteger(width, random);
    int kept = 1 + random.nextInt(width);
    return switch (random.nextInt(4)) {
      case 0 -> new BitValue(type, bits);
      case 1 -> new BitValue(type, bits.shiftLeft(width - kept));
      case 2 -> new BitValue(type, bits.shiftRight(width - kept));
      default -> {
        float number = (random.nextInt(1 << 12) - (1 << 11)) / 8f;
        BitValue single = BitValue.of(F32, Float.floatToRawIntBits(number));
        yield (type.isFloat() ? Operation.FP_ROUND : Operation.FP_TO_SINT).evaluate(type, single);
      }
    };
  }

  private static ByteBuffer littleEndian(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static MemoryAccess access(ValueType type) {
    return new MemoryAccess(AddressSpace.GENERIC, type, Long.BYTES, false);
  }
}
