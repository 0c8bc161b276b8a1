package dev.jtblgen.codegen.internal.graph;

import static dev.jtblgen.mc.select.Operation.BASIC_BLOCK;
import static dev.jtblgen.mc.select.Operation.BITCAST;
import static dev.jtblgen.mc.select.Operation.CONDCODE;
import static dev.jtblgen.mc.select.Operation.CONSTANT;
import static dev.jtblgen.mc.select.Operation.CONSTANT_FP;
import static dev.jtblgen.mc.select.Operation.GLOBAL_ADDRESS;
import static dev.jtblgen.mc.select.Operation.LOAD;
import static dev.jtblgen.mc.select.Operation.NAMED;
import static dev.jtblgen.mc.select.Operation.READ_VARIABLE;
import static dev.jtblgen.mc.select.Operation.SELECT;
import static dev.jtblgen.mc.select.Operation.SETCC;
import static dev.jtblgen.mc.select.Operation.STORE;
import static dev.jtblgen.mc.select.Operation.TRUNCATE;
import static dev.jtblgen.mc.select.Operation.VALUETYPE;
import static dev.jtblgen.mc.select.Operation.WRITE_VARIABLE;
import static dev.jtblgen.mc.select.Operation.XOR;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.MemoryAccess;
import dev.jtblgen.mc.select.Operation;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds nodes. A subclass decides what happens to each node, and so what the graph may hold. */
public abstract class GraphBuilder {
  /** Stands for a node's content in a map. Operands count by identity. */
  protected static final class Key {
    private final GraphNode node;
    private final Object content;
    private final int hash;

    public Key(GraphNode node) {
      this.node = node;
      this.content = contentOf(node);
      int sum = 31 * node.operation().hashCode() + content.hashCode();
      for (int at = 0; at < node.operandCount(); at++) {
        sum = 31 * sum + node.operand(at).hashCode();
      }
      this.hash = sum;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key that
          && node.operation() == that.node.operation()
          && node.type().equals(that.node.type())
          && node.hasOperandsOf(that.node)
          && content.equals(that.content);
    }

    @Override
    public int hashCode() {
      return hash;
    }

    private static Object contentOf(GraphNode node) {
      if (node.isNumber()) {
        return node.number();
      }
      if (node.detail() instanceof Detail.Memory) {
        return node.access().space();
      }
      if (node.detail() instanceof Detail.Index index) {
        return index.value();
      }
      if (node.is(CONDCODE)) {
        return node.condition();
      }
      if (node.detail() instanceof Detail.Fixed fixed) {
        return fixed.register();
      }
      return node.detail() instanceof Detail.Name ? node.name() : node.detail();
    }
  }

  private static final int USUAL_LEAVES = 128;
  private static final GraphNode[] NO_OPERANDS = {};

  private static final int RECENT_CONSTANTS = 32;
  private static final int CONDITIONS = Condition.values().length;

  private final Map<Key, GraphNode> leaves = new HashMap<>(USUAL_LEAVES);

  // Caches of the most frequent leaves, which save making a node and a key for the lookup.
  private final @Nullable GraphNode[] recentConstants = new GraphNode[RECENT_CONSTANTS];
  private final @Nullable GraphNode[] conditions = new GraphNode[CONDITIONS];

  /** Returns a node with the value and the effects of {@code draft}, which is not a leaf. */
  public abstract GraphNode build(GraphNode draft);

  public GraphNode node(Operation operation, ValueType type, Detail detail, GraphNode... operands) {
    return build(new GraphNode(operation, type, detail, operands));
  }

  public GraphNode node(Operation operation, ValueType type, GraphNode... operands) {
    return node(operation, type, Detail.NONE, operands);
  }

  /** An operation whose type is that of its first operand. */
  public GraphNode apply(Operation operation, GraphNode... operands) {
    return node(operation, operands[0].type(), operands);
  }

  /** The same with a constant as the second operand. */
  public GraphNode apply(Operation operation, GraphNode left, long right) {
    // Most offsets are zero, and are skipped. A base that is a sum is rebuilt, so that this block
    // can fold it.
    boolean isIdle = right == 0 && operation == Operation.ADD && !left.is(Operation.ADD);
    return isIdle ? left : apply(operation, left, constant(left.type(), right));
  }

  /** An operation that gives no value. */
  public void perform(Operation operation, GraphNode... operands) {
    node(operation, ValueType.OTHER, operands);
  }

  /** A node of one target that gives no value. */
  public void perform(String name, GraphNode... operands) {
    node(NAMED, ValueType.OTHER, new Detail.Name(name, true), operands);
  }

  public GraphNode compare(Condition condition, GraphNode left, GraphNode right) {
    return node(SETCC, ValueType.I1, left, right, condition(condition));
  }

  public GraphNode compare(Condition condition, GraphNode left, long right) {
    return compare(condition, left, constant(left.type(), right));
  }

  public GraphNode select(GraphNode test, GraphNode ifTrue, GraphNode ifFalse) {
    return node(SELECT, ifTrue.type(), test, ifTrue, ifFalse);
  }

  public GraphNode not(GraphNode value) {
    return apply(XOR, value, -1);
  }

  /** Truncates, or widens by {@code extension}. */
  public GraphNode resize(GraphNode value, ValueType type, Operation extension) {
    if (value.hasType(type)) {
      return value;
    }
    return node(type.bits() < value.type().bits() ? TRUNCATE : extension, type, value);
  }

  public GraphNode bitcast(GraphNode value, ValueType type) {
    return value.hasType(type) ? value : node(BITCAST, type, value);
  }

  /** Whether memory has the highest byte of a number first. */
  public boolean isBigEndian() {
    return false;
  }

  /** The parts of a number, lowest first, in the order of their addresses; and the reverse. */
  public <T> List<T> inMemoryOrder(List<T> parts) {
    if (!isBigEndian()) {
      return parts;
    }
    List<T> reversed = new ArrayList<>(parts);
    Collections.reverse(reversed);
    return reversed;
  }

  /** The low half, 0, or the high half, 1, of an integer that is kept in halves. */
  public GraphNode half(GraphNode value, int index) {
    int bits = value.type().bits() / 2;
    return value.is(CONSTANT)
        ? constant(ValueType.integer(bits), value.number().shiftRight(index * bits))
        : value.parts().get(index);
  }

  /** The integer with the bits of {@code value}. */
  public GraphNode bitsOf(GraphNode value) {
    return bitcast(value, ValueType.integer(value.type().bits()));
  }

  public GraphNode load(ValueType type, GraphNode address, MemoryAccess access) {
    return node(LOAD, type, new Detail.Memory(access), address);
  }

  public void store(GraphNode value, GraphNode address, MemoryAccess access) {
    node(STORE, ValueType.OTHER, new Detail.Memory(access), value, address);
  }

  /** Every result of a node, the first being the node itself. */
  public List<GraphNode> results(GraphNode node, List<ValueType> types) {
    List<GraphNode> results = new ArrayList<>();
    for (ValueType type : types) {
      results.add(
          results.isEmpty()
              ? node
              : node(Operation.RESULT, type, new Detail.Index(results.size()), node));
    }
    return results;
  }

  public GraphNode read(Variable variable) {
    return node(READ_VARIABLE, variable.type(), new Detail.Place(variable));
  }

  public GraphNode write(Variable variable, GraphNode value) {
    return node(WRITE_VARIABLE, ValueType.OTHER, new Detail.Place(variable), value);
  }

  /** An integer, cut to the type's width; or the floating-point number with these bits. */
  public GraphNode constant(ValueType type, BigInteger value) {
    int bits = type.bits();
    BigInteger kept = value;
    if (type.isFloat() || value.bitLength() >= bits) {
      kept = unsigned(value, bits);
      if (type.isInteger() && kept.testBit(bits - 1)) {
        kept = kept.subtract(BigInteger.ONE.shiftLeft(bits));
      }
    }
    return leaf(type.isFloat() ? CONSTANT_FP : CONSTANT, type, new Detail.Bits(kept));
  }

  public GraphNode constant(ValueType type, long value) {
    int slot = (int) value & (RECENT_CONSTANTS - 1);
    GraphNode found = recentConstants[slot];
    if (found == null || !found.hasType(type) || found.value() != value) {
      found = constant(type, BigInteger.valueOf(value));
      // The cache compares only 64 bits, so a wider constant is not cached.
      recentConstants[slot] = type.bits() <= Long.SIZE ? found : null;
    }
    return found;
  }

  /** The low {@code bits} of {@code value}. */
  public static BigInteger unsigned(BigInteger value, int bits) {
    return value.signum() >= 0 && value.bitLength() <= bits
        ? value
        : value.and(BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.ONE));
  }

  public GraphNode symbol(ValueType pointer, String name) {
    return leaf(GLOBAL_ADDRESS, pointer, new Detail.Name(name, false));
  }

  /** A part of a symbol's address, which patterns take for a symbol. */
  public GraphNode symbol(ValueType pointer, MachineOperand.Relocated part) {
    return leaf(GLOBAL_ADDRESS, pointer, new Detail.Relocated(part));
  }

  /** The symbol that is {@code bytes} past another. */
  protected GraphNode offset(GraphNode symbol, long bytes) {
    long total = symbol.addend() + bytes;
    return total == 0
        ? symbol(symbol.type(), symbol.name())
        : leaf(GLOBAL_ADDRESS, symbol.type(), new Detail.Offset(symbol.name(), total));
  }

  /** A register that is not allocated, and keeps its value wherever this node is used. */
  public GraphNode register(ValueType type, Register register) {
    return leaf(Operation.REGISTER, type, new Detail.Fixed(register));
  }

  public GraphNode label(GraphBlock block) {
    return leaf(BASIC_BLOCK, ValueType.OTHER, new Detail.Name(block.label(), false));
  }

  @SuppressWarnings("EnumOrdinal")
  public GraphNode condition(Condition condition) {
    GraphNode found = conditions[condition.ordinal()];
    if (found == null) {
      found =
          new GraphNode(CONDCODE, ValueType.OTHER, new Detail.Comparison(condition), NO_OPERANDS);
      conditions[condition.ordinal()] = found;
    }
    return found;
  }

  public GraphNode valueType(ValueType type) {
    return leaf(VALUETYPE, type, Detail.NONE);
  }

  private GraphNode leaf(Operation operation, ValueType type, Detail detail) {
    GraphNode fresh = new GraphNode(operation, type, detail, NO_OPERANDS);
    GraphNode known = leaves.putIfAbsent(new Key(fresh), fresh);
    return known == null ? fresh : known;
  }
}
