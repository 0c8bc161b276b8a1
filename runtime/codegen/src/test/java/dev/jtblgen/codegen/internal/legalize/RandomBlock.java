package dev.jtblgen.codegen.internal.legalize;

import dev.jtblgen.codegen.internal.graph.GraphBuilder;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.AddressSpace;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.MemoryAccess;
import dev.jtblgen.mc.select.Operation;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Builds a few integer operations whose results are all defined, from memory and to memory. */
final class RandomBlock {
  static final int MEMORY = 120;

  /** Inputs lie below this address, and each result has a slot above it. */
  private static final int SLOT = 24;

  private static final List<Integer> WIDTHS = List.of(1, 3, 8, 13, 16, 24, 32, 40, 64, 72);
  private static final List<Condition> CONDITIONS =
      Stream.of("EQ NE LT LE GT GE ULT ULE UGT UGE".split(" ", -1))
          .map(name -> Condition.valueOf("SET" + name))
          .toList();

  private final GraphBuilder graph;
  private final ValueType pointer;
  private final Random random;
  private final List<GraphNode> values = new ArrayList<>();

  private RandomBlock(GraphBuilder graph, ValueType pointer, long seed) {
    this.graph = graph;
    this.pointer = pointer;
    this.random = new Random(seed);
  }

  /** One seed gives the same operations whatever the builder makes of them. */
  static void build(GraphBuilder graph, ValueType pointer, List<Operation> operations, long seed) {
    RandomBlock block = new RandomBlock(graph, pointer, seed);
    for (int slot = SLOT; slot < MEMORY; slot += SLOT) {
      GraphNode value = block.compute(block.oneOf(operations));
      block.values.add(value);
      block.store(value, slot);
    }
  }

  /** Bytes of which many are all zeros or all ones, so that carries run and halves are equal. */
  static byte[] memory(Random random) {
    byte[] memory = new byte[MEMORY];
    int rarity = 1 + random.nextInt(6);
    int usual = random.nextInt(2) - 1;
    for (int at = 0; at < memory.length; at++) {
      memory[at] = (byte) (random.nextInt(rarity) == 0 ? random.nextInt() : usual);
    }
    return memory;
  }

  private GraphNode compute(Operation operation) {
    // Code grows fast with the number of words, and four take every rule twice.
    List<Integer> widths = WIDTHS.stream().filter(it -> it <= 4 * pointer.bits()).toList();
    int width = operation == Operation.BSWAP ? 16 * (1 + random.nextInt(4)) : oneOf(widths);
    ValueType type = ValueType.integer(width);
    GraphNode a = operand(type);
    GraphNode b = operand(type);
    return switch (operation) {
      case ABS, BITREVERSE, BSWAP, CTLZ, CTPOP, CTTZ -> graph.apply(operation, a);
      case FSHL, FSHR -> graph.apply(operation, a, b, operand(type));
      case SETCC -> graph.compare(oneOf(CONDITIONS), a, b);
      case SELECT -> graph.select(operand(ValueType.I1), a, b);
      case SHL, SRA, SRL -> {
        GraphNode amount = graph.apply(Operation.AND, b, 2L * Integer.highestOneBit(width) - 1);
        GraphNode fits = graph.compare(Condition.SETULE, amount, width - 1L);
        yield graph.apply(operation, a, graph.select(fits, amount, graph.constant(type, 0)));
      }
      case SDIV, SREM, UDIV, UREM -> {
        // A dividend that is odd cannot overflow, except in one bit.
        boolean isSigned = operation == Operation.SDIV || operation == Operation.SREM;
        GraphNode dividend =
            isSigned
                ? graph.apply(width == 1 ? Operation.AND : Operation.OR, a, width == 1 ? 0 : 1)
                : a;
        GraphNode isZero = graph.compare(Condition.SETEQ, b, 0);
        yield graph.apply(operation, dividend, graph.select(isZero, graph.constant(type, 1), b));
      }
      default -> graph.apply(operation, a, b);
    };
  }

  private GraphNode operand(ValueType type) {
    int choice = random.nextInt(8);
    if (choice < 2) {
      int bits = random.nextInt(type.bits() + 1);
      return graph.constant(
          type,
          choice == 0
              ? new BigInteger(bits, random)
              : BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.valueOf(random.nextInt(2))));
    }
    GraphNode source = choice < 4 && !values.isEmpty() ? oneOf(values) : load(type.bytes());
    return graph.resize(source, type, oneOf(List.of(Operation.SIGN_EXTEND, Operation.ZERO_EXTEND)));
  }

  private GraphNode load(int bytes) {
    ValueType type = ValueType.integer(Byte.SIZE * bytes);
    int address = random.nextInt(SLOT - bytes);
    return graph.load(type, graph.constant(pointer, address), access(type, address));
  }

  private void store(GraphNode value, int slot) {
    ValueType type = ValueType.integer(Byte.SIZE * value.type().bytes());
    int address = slot + random.nextInt(SLOT - type.bytes());
    graph.store(
        graph.resize(value, type, Operation.ZERO_EXTEND),
        graph.constant(pointer, address),
        access(type, address));
  }

  private static MemoryAccess access(ValueType type, int address) {
    return new MemoryAccess(AddressSpace.GENERIC, type, Integer.lowestOneBit(address | 16), false);
  }

  private <T> T oneOf(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
