package dev.jtblgen.codegen.internal.legalize;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.internal.graph.GraphBlock;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.BitValue;
import dev.jtblgen.mc.select.Operation;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Runs a block on a memory, with the table of operations. Whatever the table leaves open is noise,
 * so code that relies on it goes wrong.
 */
final class Interpreter {
  private final Map<GraphNode, BitValue> values = new HashMap<>();
  private final Random noise = new Random(0);
  private final byte[] memory;

  private Interpreter(byte[] memory) {
    this.memory = memory;
  }

  /** The memory after the block. */
  static byte[] run(GraphBlock block, byte[] before) {
    Interpreter interpreter = new Interpreter(before.clone());
    block.nodes().forEach(interpreter::run);
    return interpreter.memory;
  }

  private void run(GraphNode node) {
    BitValue[] operands =
        node.operands().stream()
            .map(each -> each.isLeaf() ? each.asValue() : requireNonNull(values.get(each)))
            .toArray(BitValue[]::new);
    if (node.is(Operation.STORE)) {
      for (int at = 0; at < node.access().type().bytes(); at++) {
        memory[operands[1].bits().intValue() + at] =
            operands[0].bits().shiftRight(Byte.SIZE * at).byteValue();
      }
    } else {
      values.put(node, node.is(Operation.LOAD) ? load(node, operands[0]) : compute(node, operands));
    }
  }

  private BitValue load(GraphNode node, BitValue address) {
    List<BitValue> bytes =
        IntStream.range(0, node.access().type().bytes())
            .mapToObj(at -> BitValue.of(ValueType.I8, memory[address.bits().intValue() + at]))
            .toList();
    return BitValue.join(node.type(), bytes);
  }

  private BitValue compute(GraphNode node, BitValue[] operands) {
    ValueType type = node.type();
    if (node.is(Operation.ANY_EXTEND)) {
      return BitValue.join(type, List.of(operands[0], noise(type)));
    }
    return node.operation().isDefined(type, operands)
        ? node.operation().evaluate(type, operands)
        : noise(type);
  }

  private BitValue noise(ValueType type) {
    return new BitValue(type, new BigInteger(type.bits(), noise));
  }
}
