package dev.jtblgen.codegen.internal.graph;

import dev.jtblgen.codegen.spi.Implicit;
import dev.jtblgen.codegen.spi.OperationSignature;
import dev.jtblgen.ir.Position;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.select.BitValue;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.MemoryAccess;
import dev.jtblgen.mc.select.Node;
import dev.jtblgen.mc.select.Operation;
import dev.jtblgen.mc.select.Selection;
import dev.jtblgen.mc.select.Synchronization;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A node of the graph. One whose type no register holds is in no block: it only names the {@link
 * #parts} that stand for it.
 */
public final class GraphNode implements Node {
  private Operation operation;
  private final ValueType type;
  private GraphNode[] operands;
  private Detail detail;
  private List<GraphNode> parts = List.of();
  private List<MachineOperand> carried = List.of();
  private boolean isZeroExtended;
  private @Nullable KnownBits known;
  private boolean isShared;
  private @Nullable GraphBlock block;
  private Position position = Position.NONE;
  private int effectsBefore;
  private int uses;
  private boolean isLink;
  private @Nullable GraphNode carrySource;
  private boolean hasEffects;
  private @Nullable Register destination;
  private @Nullable Selection selection;
  private MachineOperand.@Nullable VirtualRegister register;

  public GraphNode(Operation operation, ValueType type, Detail detail, List<GraphNode> operands) {
    this(operation, type, detail, operands.toArray(new GraphNode[operands.size()]));
  }

  /** The node keeps the array. */
  public GraphNode(Operation operation, ValueType type, Detail detail, GraphNode... operands) {
    this.operation = operation;
    this.type = type;
    this.detail = detail;
    this.operands = operands;
    this.hasEffects = findEffects();
  }

  /** A {@code build_vector} that is in no block yet. */
  public static GraphNode vectorOf(List<GraphNode> lanes) {
    ValueType type = lanes.get(0).type.times(lanes.size());
    return new GraphNode(Operation.BUILD_VECTOR, type, Detail.NONE, lanes);
  }

  /** The nodes that have effects, in order. */
  public static List<GraphNode> effectsIn(List<GraphBlock> blocks) {
    List<GraphNode> effects = new ArrayList<>();
    for (GraphBlock block : blocks) {
      List<GraphNode> nodes = block.nodes();
      for (int at = 0; at < nodes.size(); at++) {
        if (nodes.get(at).hasEffects) {
          effects.add(nodes.get(at));
        }
      }
    }
    return effects;
  }

  /** Counts the uses of the nodes that some effect needs. Until then none has exactly one. */
  public static void countUses(List<GraphBlock> blocks) {
    List<GraphNode> needed = effectsIn(blocks);
    for (int at = 0; at < needed.size(); at++) {
      GraphNode source = needed.get(at).carrySource;
      if (source != null && source.uses++ == 0) {
        needed.add(source);
      }
      for (GraphNode operand : needed.get(at).operands) {
        if (operand.uses++ == 0 && !operand.hasEffects) {
          needed.add(operand);
        }
      }
    }
  }

  /** Answers a question about patterns as if the uses had been counted, and this node had one. */
  public boolean withOneUse(BooleanSupplier question) {
    uses++;
    boolean answer = question.getAsBoolean();
    uses--;
    return answer;
  }

  /** Says where the node would stand if it were appended to {@code owner}. */
  public void placeAtEndOf(GraphBlock owner, Position source) {
    block = owner;
    position = source;
    effectsBefore = owner.effectCount();
  }

  /** Lets patterns fold into this node, which is in no block, what they could into {@code user}. */
  public GraphNode placedLike(GraphNode user) {
    block = user.block == null ? new GraphBlock("") : user.block;
    position = user.position;
    effectsBefore = user.effectsBefore;
    return this;
  }

  /** Makes this a link of a chain that passes a carry on. The first link has no {@code source}. */
  public GraphNode linkedTo(@Nullable GraphNode source) {
    isLink = true;
    carrySource = source;
    return this;
  }

  public boolean isLink() {
    return isLink;
  }

  /** The link whose carry this one takes, which must run even if its value is not needed. */
  public @Nullable GraphNode carrySource() {
    return carrySource;
  }

  /** The block of a node that is not a leaf. */
  public GraphBlock block() {
    return Objects.requireNonNull(block);
  }

  /** Leaves this node's work to a lane of {@code vector}, without its users having to know. */
  public void becomeElementOf(GraphNode vector, GraphNode index) {
    operation = Operation.EXTRACT_VECTOR_ELT;
    detail = Detail.NONE;
    operands = new GraphNode[] {vector, index};
    hasEffects = false;
  }

  /** Leaves this node's work to an output of the instruction for {@code source}. */
  public void becomeResultOf(GraphNode source, int output) {
    operation = Operation.RESULT;
    detail = new Detail.Index(output);
    operands = new GraphNode[] {source};
  }

  /** Replaces one operand by a node of the same value. */
  public void setOperand(int index, GraphNode replacement) {
    operands[index] = replacement;
  }

  /** Replaces each operand by a node of the same value. */
  public void replaceOperands(UnaryOperator<GraphNode> replacement) {
    operands = Arrays.stream(operands).map(replacement).toArray(GraphNode[]::new);
  }

  /** Makes this stand for the low bits of a wider node. */
  public GraphNode heldIn(GraphNode wide, boolean upperBitsAreZero) {
    parts = List.of(wide);
    isZeroExtended = upperBitsAreZero;
    return this;
  }

  /** Makes this stand for two nodes of half its width. */
  public GraphNode heldIn(GraphNode low, GraphNode high) {
    parts = List.of(low, high);
    return this;
  }

  /** Says which fixed registers the instruction for this node reads and writes, as a call does. */
  public GraphNode touching(Set<Register> reads, Set<Register> clobbers) {
    carried = List.of(new Implicit.Reads(reads), new Implicit.Clobbers(clobbers));
    return this;
  }

  /** Adds to what follows the operands of the instruction for this node. */
  public void carrying(Implicit fact) {
    carried = new ArrayList<>(carried);
    carried.add(fact);
  }

  /** What follows the operands of the instruction for this node. */
  public List<MachineOperand> carried() {
    return carried;
  }

  public List<GraphNode> parts() {
    return parts;
  }

  /** Whether the node that holds this one has zeros above it. */
  public boolean isZeroExtended() {
    return isZeroExtended;
  }

  /** What is known of the value, whose type is {@linkplain KnownBits#tracks tracked}. */
  public KnownBits known() {
    if (known != null) {
      return known;
    }
    return is(Operation.CONSTANT)
        ? KnownBits.constant(type.bits(), value())
        : KnownBits.unknown(type.bits());
  }

  public void setKnown(KnownBits facts) {
    known = facts;
  }

  /** Whether the IR uses the value more than once, so that to bypass the node saves nothing. */
  public boolean isShared() {
    return isShared;
  }

  public void markShared() {
    isShared = true;
    for (int at = 0; at < parts.size(); at++) {
      parts.get(at).markShared();
    }
  }

  public Detail detail() {
    return detail;
  }

  /** A copy of the operands. */
  public List<GraphNode> operands() {
    return List.of(operands);
  }

  /** Whether the two have the very same nodes as operands. */
  boolean hasOperandsOf(GraphNode other) {
    return Arrays.equals(operands, other.operands);
  }

  /** What the node is to become, once selection has found that it is needed. */
  public @Nullable Selection selection() {
    return selection;
  }

  public void select(@Nullable Selection chosen) {
    selection = chosen;
  }

  /** Where its value is, once an instruction has named it. */
  public MachineOperand.@Nullable VirtualRegister register() {
    return register;
  }

  public void setRegister(MachineOperand.VirtualRegister holder) {
    register = holder;
  }

  /** Promises that the value is put in {@code only} at once, and has no other use. */
  public void setDestination(Register only) {
    destination = only;
  }

  @Override
  public boolean isWrittenTo(Register candidate) {
    return candidate.equals(destination);
  }

  @Override
  public boolean isRegister(Register candidate) {
    return detail instanceof Detail.Fixed fixed && fixed.register().equals(candidate);
  }

  public Position position() {
    return position;
  }

  /** Whether this is a constant, a symbol or another leaf, which belongs to no block. */
  public boolean isLeaf() {
    return operation.isLeaf();
  }

  /** Whether this only moves a value between registers, which needs no pattern. */
  public boolean isCopy() {
    return detail instanceof Detail.Place || operation == Operation.RESULT;
  }

  public boolean isNumber() {
    return detail instanceof Detail.Bits;
  }

  /** Whether the node must run, in its place, even if nothing uses its value. */
  public boolean hasEffects() {
    return hasEffects;
  }

  private boolean findEffects() {
    if (detail instanceof Detail.Name name) {
      return name.hasEffects();
    }
    return operation.hasEffects()
        || detail instanceof Detail.NamedAccess
        || (operation.readsMemory()
            && detail instanceof Detail.Memory memory
            && memory.access().isVolatile());
  }

  /** Whether the value depends on nothing but the operands. */
  public boolean isPure() {
    return !hasEffects() && !operation.readsMemory() && operation != Operation.READ_VARIABLE;
  }

  int effectsThrough() {
    return effectsBefore + (hasEffects() ? 1 : 0);
  }

  /** A constant of any width. */
  public BigInteger number() {
    return ((Detail.Bits) detail).value();
  }

  /** A number, a condition or a type, as an operand of {@link Operation#evaluate}. */
  public BitValue asValue() {
    return is(Operation.CONDCODE)
        ? condition().asValue()
        : new BitValue(type, is(Operation.VALUETYPE) ? BigInteger.ZERO : number());
  }

  public Variable variable() {
    return ((Detail.Place) detail).variable();
  }

  @Override
  public Operation operation() {
    return operation;
  }

  @Override
  public ValueType type() {
    return type;
  }

  // The matchers call these two all the time, and a default method would not be inlined by C1.
  @Override
  public boolean is(Operation candidate) {
    return operation == candidate;
  }

  @Override
  public boolean hasType(ValueType candidate) {
    return type.equals(candidate);
  }

  @Override
  public int operandCount() {
    return operands.length;
  }

  @Override
  public GraphNode operand(int index) {
    return operands[index];
  }

  @Override
  public String name() {
    if (detail instanceof Detail.Offset sum) {
      return sum.symbol();
    }
    if (detail instanceof Detail.Relocated relocated) {
      return relocated.part().symbol().name();
    }
    if (detail instanceof Detail.NamedAccess named) {
      return named.name();
    }
    return detail instanceof Detail.Name name ? name.text() : "";
  }

  @Override
  public long addend() {
    return detail instanceof Detail.Offset sum ? sum.bytes() : 0;
  }

  @Override
  public long value() {
    return number().longValue();
  }

  // The long of the interface cannot tell a wide constant from its low bits.
  @Override
  public boolean isConstant(long value) {
    if (type.isVector()) {
      int unused = Math.max(0, Long.SIZE - type.element().bits());
      return is(Operation.CONSTANT)
          && lanes().stream().allMatch(lane -> lane == value << unused >> unused);
    }
    return Node.super.isConstant(value) && number().bitLength() < Long.SIZE;
  }

  @Override
  public MachineOperand asOperand() {
    if (detail instanceof Detail.Relocated relocated) {
      return relocated.part();
    }
    if (detail instanceof Detail.Assembly assembly) {
      return assembly.text();
    }
    return type.isVector() ? new MachineOperand.VectorImmediate(lanes()) : Node.super.asOperand();
  }

  /** The lanes of a constant vector, whose number has the first in its lowest bits. */
  private List<Long> lanes() {
    int width = type.element().bits();
    int unused = Math.max(0, Long.SIZE - width);
    List<Long> lanes = new ArrayList<>();
    for (int lane = 0; lane < type.lanes(); lane++) {
      long high = number().shiftRight(lane * width).longValue() << unused;
      lanes.add(type.isInteger() ? high >> unused : high >>> unused);
    }
    return lanes;
  }

  @Override
  public Condition condition() {
    return ((Detail.Comparison) detail).condition();
  }

  @Override
  public MemoryAccess access() {
    return detail instanceof Detail.NamedAccess named
        ? named.access()
        : ((Detail.Memory) detail).access();
  }

  @Override
  public boolean allowsContraction() {
    return detail == Detail.Plain.ALLOWS_CONTRACTION
        || detail == Detail.Plain.FLUSHES_AND_ALLOWS_CONTRACTION;
  }

  @Override
  public boolean flushesSubnormals() {
    return detail == Detail.Plain.FLUSHES || detail == Detail.Plain.FLUSHES_AND_ALLOWS_CONTRACTION;
  }

  @Override
  public boolean allowsAnyNaN() {
    return detail == Detail.Plain.ALLOWS_ANY_NAN;
  }

  @Override
  public Synchronization synchronization() {
    if (operation == Operation.ATOMIC_FENCE) {
      return detail instanceof Detail.Fence fence ? fence.synchronization() : Synchronization.FULL;
    }
    return access().synchronization();
  }

  @Override
  public boolean assumesNoNaNs() {
    return detail == Detail.Plain.ASSUMES_NO_NANS;
  }

  @Override
  public boolean hasOneUse() {
    return uses == 1;
  }

  @Override
  public boolean canFoldInto(Node root) {
    GraphNode user = (GraphNode) root;
    return block != null
        && block.equals(user.block)
        && !isLink
        && (isPure() || (!hasEffects() && hasOneUse() && effectsBefore == user.effectsBefore));
  }

  /** The operation and its types. An access counts as regular. */
  public OperationSignature signature() {
    return signature(false);
  }

  /** The same, where {@code isIrregular} says so of an access. */
  public OperationSignature signature(boolean isIrregular) {
    List<ValueType> types = new ArrayList<>(operands.length);
    Condition condition = null;
    for (GraphNode operand : operands) {
      if (operand.is(Operation.CONDCODE)) {
        condition = operand.condition();
      } else {
        types.add(operand.type);
      }
    }
    return new OperationSignature(
        operation,
        operation == Operation.NAMED ? name() : "",
        type,
        Collections.unmodifiableList(types),
        condition,
        detail instanceof Detail.Memory
            ? new OperationSignature.Access(access().type(), access().space(), isIrregular)
            : null);
  }

  @Override
  public String toString() {
    return signature().toString();
  }
}
