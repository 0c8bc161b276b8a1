package dev.jtblgen.codegen.internal.loops;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.graph.GraphBlock;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.legalize.IndexedAccesses;
import dev.jtblgen.codegen.internal.legalize.Legality;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Position;
import dev.jtblgen.ir.Type;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.instruction.InstructionDescriptor;
import dev.jtblgen.mc.instruction.InstructionInfo;
import dev.jtblgen.mc.instruction.OperandType;
import dev.jtblgen.mc.instruction.StandardOpcode;
import dev.jtblgen.mc.machine.TargetProperty;
import dev.jtblgen.mc.select.AddressSpace;
import dev.jtblgen.mc.select.MemoryAccess;
import dev.jtblgen.mc.select.Operation;
import dev.jtblgen.mc.select.Selection;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Asks the patterns what addresses and counters cost, in instructions. Thread-safe. */
final class Costs {
  /** The cost of a product that has no instruction, and so is a call or many shifts and sums. */
  private static final int ROUTINE = 8;

  /** A load or a store, with its offset or its scale. */
  private record Access(boolean isStore, Type type, long number) {
    // A record's own equals and hashCode take tens of milliseconds to link.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Access that
          && isStore == that.isStore
          && number == that.number
          && type.equals(that.type);
    }

    @Override
    public int hashCode() {
      return 31 * type.hashCode() + Long.hashCode(number);
    }
  }

  private final Legality legality;
  private final ValueType pointer;
  private final DataLayout layout;
  private final InstructionInfo instructions;
  private final int registers;
  private final int ofSymbol;
  private final int ofAccessToSymbol;
  private final Map<Access, Boolean> offsets = new ConcurrentHashMap<>();
  private final Map<Access, Boolean> indices = new ConcurrentHashMap<>();

  /** {@code registers} is the size of the class that holds pointers. */
  Costs(
      Legality legality,
      InstructionInfo instructions,
      ValueType pointer,
      DataLayout layout,
      int registers) {
    this.legality = legality;
    this.instructions = instructions;
    this.pointer = pointer;
    this.layout = layout;
    this.registers = registers;
    GraphNode symbol =
        new GraphNode(Operation.GLOBAL_ADDRESS, pointer, new Detail.Name("symbol", false));
    ofSymbol = lengthOf(legality.selector().select(symbol));
    ValueType word = ValueType.integer(Byte.SIZE);
    int least = ofSymbol;
    for (ValueType holder : legality.types().integers()) {
      Detail detail = new Detail.Memory(new MemoryAccess(AddressSpace.GENERIC, word, 1, false));
      GraphNode load = new GraphNode(Operation.LOAD, holder, detail, symbol);
      load.placeAtEndOf(new GraphBlock(""), Position.NONE);
      if (legality.selector().select(load) instanceof Selection.Instruction tree
          && !needsRegister(tree, symbol)) {
        least = Math.min(least, lengthOf(tree) - 1);
      }
    }
    ofAccessToSymbol = least;
  }

  /** How many counters a loop may gain. Those of an outer loop take registers from the inner. */
  int spareCounters(Loop loop) {
    return loop.isInnermost() ? Math.max(3, registers / 4) : Math.max(0, registers - 16) / 4;
  }

  /** Whether the machine has flags, so that an addition can test its result for zero at no cost. */
  boolean setsFlags() {
    return !legality.flags().isEmpty();
  }

  boolean hasIncrements() {
    return legality.has(TargetProperty.INCREMENTS_POINTERS);
  }

  int ofProduct(Type.Int type) {
    return legality.coversBinary(Operation.MUL, ValueType.integer(type.bits())) ? 1 : ROUTINE;
  }

  /** The cost of a {@code getelementptr}, but for its constant part. */
  double ofAddress(Instruction address) {
    Sums sums = new Sums(layout);
    Type.Int type = requireNonNull(sums.typeOf(address));
    Sum sum = sums.of(address, each -> Sum.of(type, each), each -> false);
    if (sum == null) {
      return 1;
    }
    double cost = 0;
    long last = 1;
    for (long scale : sum.terms().values().stream().skip(1).toList()) {
      cost +=
          scale == 1 || foldsShift(scale)
              ? 1
              : 1 + (Long.bitCount(scale) == 1 ? 1 : ofProduct(type));
      last = scale;
    }
    if (cost == 0 || sum.constant() != 0) {
      return cost;
    }
    if (isOnlyAccessed(address, last)) {
      return cost - (last == 1 || foldsShift(last) ? 1 : 2);
    }
    return isOnlyAccessed(address, 1) && !foldsShift(last) ? cost - 1 : cost;
  }

  /** Whether every use is an access that could add an index times {@code scale} to a base. */
  boolean isOnlyAccessed(Instruction address, long scale) {
    return address.uses().stream()
        .allMatch(use -> isAddress(use.user(), use.index()) && foldsIndex(use.user(), scale));
  }

  /** Whether an operand is the address of a load or a store. */
  static boolean isAddress(Instruction user, int operand) {
    return (user.is(Opcode.LOAD) || user.is(Opcode.STORE)) && operand == user.pointerIndex();
  }

  boolean foldsIndex(Instruction access, long scale) {
    return Long.bitCount(scale) == 1
        && indices.computeIfAbsent(
            new Access(access.is(Opcode.STORE), access.accessType(), scale),
            key -> folds(access, block -> indexed(scale, block)));
  }

  private boolean foldsShift(long scale) {
    return Long.bitCount(scale) == 1 && isOneInstruction(indexed(scale, new GraphBlock("")));
  }

  /** What it takes to put the address of a global in a register. */
  int ofSymbol() {
    return ofSymbol;
  }

  /** What an access to a global takes, beyond the access itself. */
  int ofAccessToSymbol() {
    return ofAccessToSymbol;
  }

  private int lengthOf(@Nullable Selection selection) {
    if (selection instanceof Selection.Instruction tree) {
      int own =
          tree.opcode() instanceof StandardOpcode
              ? 0
              : Math.max(1, instructions.describe(tree.opcode()).steps().size());
      return own + tree.inputs().stream().mapToInt(this::lengthOf).sum();
    }
    return 0;
  }

  boolean addsAtOnce(long amount) {
    GraphBlock block = new GraphBlock("");
    return amount == 0
        || isOneInstruction(
            node(Operation.ADD, GraphNode.opaque(pointer), constant(amount), block));
  }

  /** Whether an offset is beyond the reach of an access that can take a small one. */
  boolean isFar(Instruction access, long offset) {
    ValueType type = typeOf(access);
    if (type == null || !foldsOffset(access, type.bytes())) {
      return offset != 0 && !addsAtOnce(offset);
    }
    return !foldsOffset(access, offset);
  }

  boolean foldsOffset(Instruction access, long offset) {
    if (offset == 0) {
      return true;
    }
    Access key = new Access(access.is(Opcode.STORE), access.accessType(), offset);
    Boolean known = offsets.get(key);
    if (known == null) {
      known =
          folds(
              access,
              block -> node(Operation.ADD, GraphNode.opaque(pointer), constant(offset), block));
      offsets.put(key, known);
    }
    return known;
  }

  /** Whether an access can add a step to its pointer, before or after it uses the pointer. */
  boolean advances(Instruction access, long step) {
    return advances(access, false, step) || advances(access, true, step);
  }

  /** Whether an access can add a step to its pointer as a pre-increment, or as a post-increment. */
  boolean advances(Instruction access, boolean isBefore, long step) {
    ValueType type = typeOf(access);
    return type != null
        && hasIncrements()
        && new IndexedAccesses(legality, pointer)
            .cover(isBefore, access.is(Opcode.STORE), type, step);
  }

  /** What an access moves, if that is a scalar of a usual size. */
  private @Nullable ValueType typeOf(Instruction access) {
    Type type = access.accessType();
    if (!(type instanceof Type.Int
        || type instanceof Type.Pointer
        || type instanceof Type.Floating)) {
      return null;
    }
    int bits = (int) layout.sizeInBits(type);
    return bits < Byte.SIZE || bits > Long.SIZE || Integer.bitCount(bits) != 1
        ? null
        : ValueType.named((type instanceof Type.Floating ? "f" : "i") + bits);
  }

  private boolean folds(Instruction access, Function<GraphBlock, GraphNode> addresses) {
    ValueType memory = typeOf(access);
    if (memory == null) {
      return false;
    }
    GraphBlock block = new GraphBlock("");
    GraphNode address = addresses.apply(block);
    ValueType bits = ValueType.integer(memory.bits());
    List<ValueType> holders = new ArrayList<>(List.of(memory));
    legality.types().integers().stream()
        .filter(it -> it.bits() >= bits.bits())
        .forEach(holders::add);
    for (ValueType holder : holders) {
      ValueType moved = holder.isFloat() ? memory : bits;
      Detail detail =
          new Detail.Memory(new MemoryAccess(AddressSpace.GENERIC, moved, moved.bytes(), false));
      GraphNode node =
          access.is(Opcode.STORE)
              ? new GraphNode(
                  Operation.STORE, ValueType.OTHER, detail, GraphNode.opaque(holder), address)
              : new GraphNode(Operation.LOAD, holder, detail, address);
      node.placeAtEndOf(block, Position.NONE);
      if (legality.selector().select(node) != null) {
        return isOneInstruction(node);
      }
    }
    return false;
  }

  /** Whether the pattern for a node leaves nothing below it to be computed. */
  private boolean isOneInstruction(GraphNode node) {
    return legality.selector().select(node) instanceof Selection.Instruction tree
        && lengthOf(tree) == 1
        && tree.inputs().stream()
            .noneMatch(
                input ->
                    input instanceof GraphNode below
                        && (below.operandCount() > 0
                            || (below.isLeaf() && needsRegister(tree, below))));
  }

  private boolean needsRegister(Selection.Instruction tree, GraphNode leaf) {
    InstructionDescriptor descriptor = instructions.describe(tree.opcode());
    int at = descriptor.outputCount() + tree.inputs().indexOf(leaf);
    return at >= descriptor.outputCount()
        && at < descriptor.operands().size()
        && !(descriptor.operands().get(at).type() instanceof OperandType.Immediate
            || descriptor.operands().get(at).type() instanceof OperandType.RegisterOrImmediate);
  }

  private GraphNode indexed(long scale, GraphBlock block) {
    GraphNode index = GraphNode.opaque(pointer);
    if (scale != 1) {
      index = node(Operation.SHL, index, constant(Long.numberOfTrailingZeros(scale)), block);
    }
    return node(Operation.ADD, GraphNode.opaque(pointer), index, block);
  }

  private GraphNode node(Operation operation, GraphNode left, GraphNode right, GraphBlock block) {
    GraphNode node = new GraphNode(operation, pointer, Detail.NONE, left, right);
    node.placeAtEndOf(block, Position.NONE);
    return node;
  }

  private GraphNode constant(long value) {
    return new GraphNode(Operation.CONSTANT, pointer, new Detail.Bits(BigInteger.valueOf(value)));
  }
}
