package dev.jtblgen.codegen.internal.legalize;

import static dev.jtblgen.mc.select.Operation.ADD;
import static dev.jtblgen.mc.select.Operation.AND;
import static dev.jtblgen.mc.select.Operation.ANY_EXTEND;
import static dev.jtblgen.mc.select.Operation.LOAD;
import static dev.jtblgen.mc.select.Operation.MUL;
import static dev.jtblgen.mc.select.Operation.OR;
import static dev.jtblgen.mc.select.Operation.SHL;
import static dev.jtblgen.mc.select.Operation.SRL;
import static dev.jtblgen.mc.select.Operation.STORE;
import static dev.jtblgen.mc.select.Operation.ZERO_EXTEND;

import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.graph.GraphBuilder;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.ir.Alignments;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.AddressSpace;
import dev.jtblgen.mc.select.MemoryAccess;
import dev.jtblgen.mc.select.Operation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds a load or store from ones that the target has. */
final class MemoryRules {

  private final GraphBuilder graph;

  MemoryRules(GraphBuilder graph) {
    this.graph = graph;
  }

  /** Whether this moves something other than a power of two of bytes, aligned to its size. */
  static boolean isIrregular(GraphNode node) {
    if (!node.is(LOAD) && !node.is(STORE)) {
      return false;
    }
    ValueType type = node.access().type();
    return type.bits() < Byte.SIZE
        || Integer.bitCount(type.bits()) != 1
        || node.access().alignment() < type.bytes();
  }

  /** The access to a part of {@code whole} that starts at {@code offset}. */
  static MemoryAccess piece(MemoryAccess whole, ValueType type, long offset) {
    long alignment = Alignments.atOffset(whole.alignment(), offset);
    return whole.with(type, alignment);
  }

  /** The most bytes, up to {@code left}, that an access moves at the alignment of {@code whole}. */
  private static int widestPiece(MemoryAccess whole, int left, LegalTypes types) {
    int size = Integer.highestOneBit(left);
    while (size > whole.alignment()) {
      ValueType type = ValueType.integer(Byte.SIZE * size);
      if (!type.equals(whole.type()) && types.allowsUnaligned(type, whole.alignment())) {
        break;
      }
      size /= 2;
    }
    return size;
  }

  /** Cuts an irregular access into regular ones, or ones that need no more alignment. */
  GraphNode regularize(GraphNode node, LegalTypes types) {
    MemoryAccess access = node.access();
    int bytes = access.type().bytes();
    ValueType whole = ValueType.integer(Byte.SIZE * bytes);
    GraphNode value =
        node.is(LOAD)
            ? graph.constant(whole, 0)
            : graph.resize(graph.bitsOf(node.operand(0)), whole, ZERO_EXTEND);
    int offset = 0;
    while (offset < bytes) {
      int size = widestPiece(access, bytes - offset, types);
      ValueType type = ValueType.integer(Byte.SIZE * size);
      GraphNode address = graph.apply(ADD, addressOf(node), offset);
      long shift = (long) Byte.SIZE * (graph.isBigEndian() ? bytes - size - offset : offset);
      if (node.is(LOAD)) {
        GraphNode loaded = graph.load(type, address, piece(access, type, offset));
        value =
            graph.apply(
                OR, value, graph.apply(SHL, graph.resize(loaded, whole, ZERO_EXTEND), shift));
      } else {
        GraphNode part = graph.resize(graph.apply(SRL, value, shift), type, ANY_EXTEND);
        graph.store(part, address, piece(access, type, offset));
      }
      offset += size;
    }
    if (node.is(STORE)) {
      return node;
    }
    return graph.bitcast(
        graph.resize(value, ValueType.integer(node.type().bits()), ANY_EXTEND), node.type());
  }

  /** Whether this is an access whose address is an integer wider than {@code bits}. */
  static boolean hasAddressWiderThan(GraphNode node, int bits) {
    return node.detail() instanceof Detail.Memory
        && addressOf(node).type().isInteger()
        && addressOf(node).type().bits() > bits;
  }

  /** The same access with the bits of its address in a register that holds a float so wide. */
  GraphNode withAddressInPair(GraphNode node) {
    GraphNode address = addressOf(node);
    List<GraphNode> operands = new ArrayList<>(node.operands());
    operands.set(
        addressIndex(node), graph.bitcast(address, ValueType.named("f" + address.type().bits())));
    return graph.build(new GraphNode(node.operation(), node.type(), node.detail(), operands));
  }

  /** Another way to do a regular access that no pattern covers, or null. */
  @Nullable GraphNode expand(GraphNode node, ValueType word, boolean isUnshared) {
    if (!node.is(LOAD) && !node.is(STORE)) {
      return null;
    }
    MemoryAccess access = node.access();
    if (access.type().isFloat()) {
      ValueType integer = ValueType.integer(access.type().bits());
      if (node.is(LOAD)) {
        return graph.bitcast(
            graph.load(integer, addressOf(node), piece(access, integer, 0)), node.type());
      }
      graph.store(graph.bitsOf(node.operand(0)), addressOf(node), piece(access, integer, 0));
      return node;
    }
    // A byte store to global memory that the target lacks is refused, and not emulated with slow
    // atomics.
    boolean mayUseWord =
        addressOf(node).type().isInteger()
            && (node.is(LOAD) || access.space() != AddressSpace.GLOBAL);
    return access.type().bits() < word.bits() && mayUseWord
        ? throughWord(node, word, isUnshared)
        : null;
  }

  private GraphNode throughWord(GraphNode node, ValueType word, boolean isUnshared) {
    MemoryAccess access = node.access();
    long misalignment = access.alignment() >= word.bytes() ? 0 : word.bytes() - 1;
    GraphNode address = graph.apply(AND, addressOf(node), ~misalignment);
    GraphNode byteIndex = graph.apply(AND, addressOf(node), misalignment);
    if (graph.isBigEndian()) {
      byteIndex = graph.apply(Operation.XOR, byteIndex, word.bytes() - access.type().bytes());
    }
    GraphNode shift = graph.apply(MUL, graph.resize(byteIndex, word, ZERO_EXTEND), Byte.SIZE);
    GraphNode mask = graph.constant(word, (1L << access.type().bits()) - 1);
    MemoryAccess ofWord = access.with(word, word.bytes());
    if (node.is(LOAD)) {
      GraphNode whole = graph.load(word, address, ofWord);
      return graph.resize(
          graph.apply(AND, graph.apply(SRL, whole, shift), mask), node.type(), ZERO_EXTEND);
    }
    GraphNode value = graph.apply(AND, graph.resize(node.operand(0), word, ANY_EXTEND), mask);
    GraphNode others = graph.not(graph.apply(SHL, mask, shift));
    GraphNode placed = graph.apply(SHL, value, shift);
    // Writing back a whole word is safe only where no other thread can be writing its other bytes.
    if (isUnshared || access.space() == AddressSpace.PRIVATE) {
      GraphNode kept = graph.apply(AND, graph.load(word, address, ofWord), others);
      graph.store(graph.apply(OR, kept, placed), address, ofWord);
    } else {
      graph.node(Operation.ATOMIC_LOAD_AND, word, new Detail.Memory(ofWord), address, others);
      graph.node(Operation.ATOMIC_LOAD_OR, word, new Detail.Memory(ofWord), address, placed);
    }
    return node;
  }

  private static GraphNode addressOf(GraphNode node) {
    return node.operand(addressIndex(node));
  }

  /** A store, which gives no value, has its address last. Other accesses have it first. */
  private static int addressIndex(GraphNode node) {
    return node.hasType(ValueType.OTHER) ? node.operandCount() - 1 : 0;
  }
}
