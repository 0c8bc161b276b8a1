package dev.jtblgen.codegen.internal.graph;

import dev.jtblgen.codegen.spi.Implicit;
import dev.jtblgen.ir.Position;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.select.Node;
import dev.jtblgen.mc.select.Operation;
import dev.jtblgen.mc.select.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A node of the graph. One whose type no register holds is in no block: it only names the {@link
 * #parts} that stand for it.
 */
public final class GraphNode extends Computation {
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
  private @Nullable Register destination;
  private @Nullable Selection selection;
  private MachineOperand.@Nullable VirtualRegister register;

  public GraphNode(Operation operation, ValueType type, Detail detail, List<GraphNode> operands) {
    this(operation, type, detail, operands.toArray(new GraphNode[operands.size()]));
  }

  /** The node keeps the array. */
  public GraphNode(Operation operation, ValueType type, Detail detail, GraphNode... operands) {
    super(operation, type, detail, operands);
  }

  /**
   * A value about which nothing is known, for asking what the patterns cover. It is in no block.
   */
  public static GraphNode opaque(ValueType type) {
    return new GraphNode(Operation.READ_VARIABLE, type, Detail.NONE);
  }

  /** A {@code build_vector} that is in no block yet. */
  public static GraphNode vectorOf(List<GraphNode> lanes) {
    ValueType type = lanes.get(0).type().times(lanes.size());
    return new GraphNode(Operation.BUILD_VECTOR, type, Detail.NONE, lanes);
  }

  /** Counts one more use, and returns whether it is the first. */
  boolean addUse() {
    return uses++ == 0;
  }

  /** Runs a query of the patterns, before uses are counted, as if this node had one use. */
  public boolean withOneUse(BooleanSupplier question) {
    uses++;
    boolean answer = question.getAsBoolean();
    uses--;
    return answer;
  }

  /** Gives the node the position at the end of {@code owner}, but does not append it. */
  public void placeAtEndOf(GraphBlock owner, Position source) {
    block = owner;
    position = source;
    effectsBefore = owner.effectCount();
  }

  /** Gives this node the position of {@code user}, so that the same operands fold into it. */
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
        ? KnownBits.constant(type().bits(), value())
        : KnownBits.unknown(type().bits());
  }

  public void setKnown(KnownBits facts) {
    known = facts;
  }

  /**
   * Whether the IR uses the value more than once, so that bypassing the node does not remove it.
   */
  public boolean isShared() {
    return isShared;
  }

  public void markShared() {
    isShared = true;
    for (int at = 0; at < parts.size(); at++) {
      parts.get(at).markShared();
    }
  }

  /** What the node is to become, once selection has found that it is needed. */
  public @Nullable Selection selection() {
    return selection;
  }

  public void select(@Nullable Selection chosen) {
    selection = chosen;
  }

  /** The virtual register for the value, once a selected instruction has used it. */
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

  public Position position() {
    return position;
  }

  int effectsThrough() {
    return effectsBefore + (hasEffects() ? 1 : 0);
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
}
