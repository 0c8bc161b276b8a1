package dev.jtblgen.codegen.internal.legalize;

import static dev.jtblgen.mc.select.Operation.VALUETYPE;
import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.internal.graph.BitAnalysis;
import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.graph.GraphBlock;
import dev.jtblgen.codegen.internal.graph.GraphBuilder;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.graph.KnownBits;
import dev.jtblgen.codegen.spi.Refusal;
import dev.jtblgen.codegen.spi.RefusalException;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.Position;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.machine.TargetProperty;
import dev.jtblgen.mc.select.Operation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A builder that appends only legal nodes, which are those that a pattern covers. Any other node is
 * rebuilt, through this same builder, by the first rule that yields only legal nodes. The nodes of
 * a failed rule are removed.
 */
public final class Legalizer extends GraphBuilder {
  private final Legality legality;
  private final LegalTypes types;
  private final Folder folder = new Folder(this);

  private final RuleSearch search;
  private final @Nullable Combiner combiner;

  /**
   * The pure values of the current block, for CSE. {@code history} has their order, for undoing.
   */
  private Map<Key, GraphNode> known = new HashMap<>();

  private final List<Key> history = new ArrayList<>();
  private final Branches branches;
  private final Rewrite comparisonByBranch;

  /** The types whose comparison is being rewritten. */
  private final Set<ValueType> beingCompared = new HashSet<>();

  private final ValueMaterializer materializer;
  private final Halves halves;

  private boolean prefersSize;
  private GraphBlock block;
  private Position position = Position.NONE;

  public Legalizer(Legality legality, GraphBlock first) {
    this.legality = legality;
    this.types = legality.types();

    this.branches = new Branches(this, legality);
    this.comparisonByBranch = branches::compare;
    this.materializer = new ValueMaterializer(this, legality);
    this.halves = new Halves(this, legality);
    this.search = new RuleSearch(this, legality, branches, materializer);
    this.block = first;
    this.combiner =
        legality
            .instructions()
            .map(it -> new Combiner(this, legality, new Costs(legality.selector(), it)))
            .orElse(null);
  }

  /** Asks for the shorter code, where that is slower. */
  public void preferSize() {
    prefersSize = true;
  }

  boolean prefersSize() {
    return prefersSize;
  }

  /** Allows calls of the target's library. */
  public void callLibraryThrough(Library.Caller calls) {
    search.callLibraryThrough(calls);
  }

  /** Allows values to pass through memory: {@code slots} gives an aligned address for each size. */
  public void passThroughMemoryAt(IntFunction<GraphNode> slots) {
    materializer.useSlots(slots);
  }

  /**
   * Lets a float constant that would pass through memory be loaded from what {@code addresses}
   * gives for its bits.
   */
  public void loadConstantsFrom(UnaryOperator<GraphNode> addresses) {
    materializer.useConstants(addresses);
  }

  /** The library routines that the nodes built so far may call. */
  public Set<String> routines() {
    return search.routines();
  }

  /** What makes branches, if no register holds a truth value. */
  public Optional<Branches> branches() {
    return types.isLegal(ValueType.I1) ? Optional.empty() : Optional.of(branches);
  }

  /** The legal types that hold a scalar, the lowest bits first. */
  public List<ValueType> wordsOf(ValueType scalar) {
    if (types.isLegal(scalar)) {
      return List.of(scalar);
    }
    int bits = types.promoted(ValueType.integer(scalar.bits())).bits();
    int half = Integer.highestOneBit(widestInteger());
    int word = bits <= widestInteger() ? bits : types.promoted(ValueType.integer(half)).bits();
    return Collections.nCopies((scalar.bits() + word - 1) / word, ValueType.integer(word));
  }

  @Override
  public boolean isBigEndian() {
    return legality.isBigEndian();
  }

  /** What the subtarget can do. */
  public Legality legality() {
    return legality;
  }

  public GraphBlock block() {
    return block;
  }

  /** The width of the widest integer that a register holds. */
  public int widestInteger() {
    return types.widestInteger();
  }

  /** Appends later nodes to {@code next}. */
  public void moveTo(GraphBlock next) {
    block = next;
    if (!history.isEmpty()) {
      known = new HashMap<>();
      history.clear();
    }
  }

  /** Sets the place in the IR that new nodes, and refusals, belong to. */
  public void setPosition(Position source) {
    position = source;
  }

  /** What the user should know of the nodes built so far. */
  public List<String> warnings() {
    return search.warnings();
  }

  /** An error at the current place. */
  public IrException refuse(String reason) {
    return new IrException(position, reason);
  }

  /** The same for something that the subtarget lacks. */
  RefusalException refuse(Refusal refusal) {
    return new RefusalException(position, refusal, refusal.describe(legality.name()));
  }

  @Override
  public GraphNode build(GraphNode draft) {
    GraphNode folded = folder.fold(draft);
    if (folded == null && combiner != null) {
      folded = combiner.combine(draft);
    }
    if (folded != null) {
      return folded;
    }
    if (isSymbolPlusConstant(draft) && legality.has(TargetProperty.ASSEMBLER_ADDS_OFFSETS)) {
      return offset(draft.operand(0), draft.operand(1).value());
    }
    GraphNode written = halves.writeApart(draft);
    if (written != null) {
      return written;
    }
    return draft.isPure() ? share(draft) : legalize(draft);
  }

  @Override
  public GraphNode half(GraphNode value, int index) {
    return types.isPair(value.type()) && !value.isNumber()
        ? halves.half(value, index)
        : super.half(value, index);
  }

  /** The integer that has these halves, which is a pair or too wide for a register. */
  public GraphNode join(GraphNode low, GraphNode high) {
    return halves.join(low, high);
  }

  /** The node for a pure draft, which is not folded. */
  GraphNode share(GraphNode draft) {
    Key key = new Key(draft);
    GraphNode result = known.get(key);
    if (result == null) {
      result = legalize(draft);
      known.put(key, result);
      history.add(key);
    }
    return result;
  }

  /** A larger offset could leave the range of the assembler's relocations. */
  private static boolean isSymbolPlusConstant(GraphNode draft) {
    return draft.is(Operation.ADD)
        && draft.operand(0).is(Operation.GLOBAL_ADDRESS)
        && !(draft.operand(0).detail() instanceof Detail.Relocated)
        && draft.operand(1).is(Operation.CONSTANT)
        && draft.operand(1).number().bitLength() < Math.min(Short.SIZE, draft.type().bits() - 2);
  }

  /** Says that a node would stand at the end of the block, which lets patterns fold it. */
  GraphNode place(GraphNode draft) {
    draft.placeAtEndOf(block, position);
    return draft;
  }

  /** The value itself; or, for a constant that has no pattern, a node that computes it. */
  GraphNode inRegister(GraphNode value) {
    return materializer.computed(value);
  }

  /**
   * Extends the sign of the load that was built last, which must get no other use. Null unless a
   * pattern does both.
   */
  public @Nullable GraphNode extendSignOf(GraphNode load) {
    if (!load.is(Operation.LOAD) || !load.access().type().isInteger()) {
      return null;
    }
    GraphNode draft =
        place(
            new GraphNode(
                Operation.SIGN_EXTEND_INREG,
                load.type(),
                Detail.NONE,
                load,
                valueType(load.access().type())));
    return load.withOneUse(() -> isLegal(draft)) ? append(draft) : null;
  }

  /** Whether a node could be appended as it is. */
  public boolean isLegal(GraphNode draft) {
    return illegalTypes(draft).isEmpty() && isCovered(draft);
  }

  /** Appends a node that {@link #isLegal}, without folding or sharing it. */
  public GraphNode append(GraphNode draft) {
    draft.placeAtEndOf(block, position);
    block.nodes().add(draft);
    if (combiner != null && KnownBits.tracks(draft.type())) {
      draft.setKnown(BitAnalysis.of(draft));
    }
    return draft;
  }

  /** The types that hold {@code count} lanes, in order: legal vectors as far as possible. */
  public List<ValueType> registersFor(ValueType element, int count) {
    List<ValueType> registers = new ArrayList<>();
    int left = count;
    while (left > 0) {
      int lanes = types.mostLanes(element, left);
      registers.add(element.times(lanes));
      left -= lanes;
    }
    return registers;
  }

  /** The node for a draft that is neither folded nor shared. */
  GraphNode legalize(GraphNode draft) {
    GraphNode chained =
        isWideComparison(draft) ? new CarryChains(this, legality).compare(draft, branches) : null;
    if (chained != null) {
      return chained;
    }
    if (!isComparisonInRegisters(draft)) {
      return search.rewrite(draft, null);
    }
    ValueType wide = branches.widerTypeToCompare(draft.operand(0).type());
    if (wide != null) {
      return requireNonNull(new IntegerPromoter(this, legality).widen(draft, wide));
    }
    if (types.isPair(draft.operand(0).type()) && !branches.isComparable(draft.operand(0).type())) {
      return requireNonNull(new IntegerSplitter(this, legality).split(draft));
    }
    int start = block.nodes().size();
    boolean isOutermost = beingCompared.add(draft.operand(0).type());
    try {
      // If only branches compare, a comparison that an expansion makes may branch too, such as an
      // unsigned one that replaces a signed one.
      boolean mayBranch =
          isOutermost
              || (draft.operand(0).type().isInteger() && !branches.hasValueOfComparison(draft));
      GraphNode result = mayBranch ? compare(draft) : search.rewrite(draft, null);
      if (result.isZeroExtended()
          && block.nodes().subList(start, block.nodes().size()).contains(result.parts().get(0))) {
        branches.noteOrigin(result.parts().get(0), draft);
      }
      return result;
    } finally {
      if (isOutermost) {
        beingCompared.remove(draft.operand(0).type());
      }
    }
  }

  /** Whether this compares integers that no single instruction does, on a machine with flags. */
  private boolean isWideComparison(GraphNode draft) {
    if (!draft.is(Operation.SETCC) || !draft.hasType(ValueType.I1) || types.isLegal(ValueType.I1)) {
      return false;
    }
    ValueType type = draft.operand(0).type();
    return types.isPair(type) ? !branches.isComparable(type) : !types.isLegal(type);
  }

  /** Whether this compares values of a legal type, on a machine where {@code i1} is not legal. */
  private boolean isComparisonInRegisters(GraphNode draft) {
    return draft.is(Operation.SETCC)
        && draft.hasType(ValueType.I1)
        && !types.isLegal(ValueType.I1)
        && types.isLegal(draft.operand(0).type());
  }

  /**
   * Legalizes a comparison. A branch is the last resort, unless no pattern gives the value of any
   * comparison.
   */
  private GraphNode compare(GraphNode draft) {
    GraphNode value;
    if (draft.operand(0).type().isFloat()
        && legality.has(TargetProperty.COMBINES_FLOAT_COMPARISONS)) {
      value = branches.compareFloats(draft);
    } else {
      value = branches.hasValueOfComparison(draft) ? null : branches.compare(draft);
    }
    return value != null ? value : search.rewrite(draft, comparisonByBranch);
  }

  boolean isCovered(GraphNode draft) {
    return draft.isCopy()
        || (!SpaceAccesses.isOne(draft) && legality.selector().select(draft) != null);
  }

  List<ValueType> illegalTypes(GraphNode draft) {
    List<ValueType> illegal = types.isLegal(draft.type()) ? List.of() : List.of(draft.type());
    for (int at = 0; at < draft.operandCount(); at++) {
      GraphNode operand = draft.operand(at);
      if (!operand.is(VALUETYPE) && !types.isLegal(operand.type())) {
        illegal = new ArrayList<>(illegal);
        illegal.add(operand.type());
      }
    }
    return illegal;
  }

  /** How many values of the block can be shared so far. */
  int sharedCount() {
    return history.size();
  }

  /** Removes the nodes and the shared values that were added since there were these many. */
  void undo(int nodeCount, int sharedCount) {
    while (block.nodes().size() > nodeCount) {
      block.nodes().remove(block.nodes().size() - 1);
    }
    while (history.size() > sharedCount) {
      known.remove(history.remove(history.size() - 1));
    }
  }
}
