package dev.jtblgen.codegen.internal.legalize;

import static dev.jtblgen.codegen.internal.graph.KnownBits.mask;
import static dev.jtblgen.codegen.internal.legalize.Drafts.constantOf;
import static dev.jtblgen.codegen.internal.legalize.Drafts.hasConstant;
import static dev.jtblgen.mc.select.Operation.ADD;
import static dev.jtblgen.mc.select.Operation.AND;
import static dev.jtblgen.mc.select.Operation.CONSTANT;
import static dev.jtblgen.mc.select.Operation.OR;
import static dev.jtblgen.mc.select.Operation.ROTL;
import static dev.jtblgen.mc.select.Operation.SHL;
import static dev.jtblgen.mc.select.Operation.SRA;
import static dev.jtblgen.mc.select.Operation.SRL;
import static dev.jtblgen.mc.select.Operation.SUB;
import static dev.jtblgen.mc.select.Operation.TRUNCATE;
import static dev.jtblgen.mc.select.Operation.XOR;

import dev.jtblgen.codegen.internal.graph.BitAnalysis;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.graph.KnownBits;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.Operation;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes an integer node cheaper before it is legalized, from the known bits of its operands and the
 * costs of the patterns. Most of what it removes is made by legalization, so the IR never showed
 * it.
 */
final class Combiner {
  /** The operations whose result may be known in full though their operands are not. */
  private static final Set<Operation> DECIDABLE =
      EnumSet.of(
          AND,
          OR,
          SHL,
          SRA,
          SRL,
          TRUNCATE,
          Operation.MUL,
          Operation.MULHU,
          Operation.EXTRACT_ELEMENT,
          Operation.SIGN_EXTEND_INREG);

  /** A rule may build a node to which another applies. This keeps long chains linear in time. */
  private static final int DEEPEST = 8;

  private final Legalizer graph;
  private final Legality legality;
  private final LegalTypes types;
  private final Drafts drafts;
  private final MaskRules masks;
  private final Rotations rotations;
  private final FarOffsets offsets;
  private int depth;

  Combiner(Legalizer graph, Legality legality, Costs costs) {
    this.graph = graph;
    this.legality = legality;
    this.types = legality.types();
    this.drafts = new Drafts(graph, costs);
    this.masks = new MaskRules(graph, drafts);
    this.rotations = new Rotations(graph, legality, drafts);
    this.offsets = new FarOffsets(graph, drafts);
  }

  /** Something cheaper than a node that the {@link Folder} has left, or null. */
  @Nullable GraphNode combine(GraphNode node) {
    if (depth == DEEPEST) {
      return null;
    }
    depth++;
    try {
      return byType(node);
    } finally {
      depth--;
    }
  }

  private @Nullable GraphNode byType(GraphNode node) {
    if (node.operandCount() == 0 || !KnownBits.tracks(node.operand(0).type())) {
      return null;
    }
    if (!types.isLegal(node.operand(0).type())) {
      return inOtherType(node);
    }
    if (node.is(Operation.STORE)) {
      return store(node);
    }
    if (node.is(Operation.LOAD)) {
      return offsets.split(node);
    }
    if (node.is(Operation.SETCC)) {
      return node.hasType(ValueType.I1) ? comparison(node) : null;
    }
    if (!KnownBits.tracks(node.type()) || !types.isLegal(node.type())) {
      return null;
    }
    if (DECIDABLE.contains(node.operation())) {
      KnownBits known = BitAnalysis.of(node);
      if (known.isConstant()) {
        return graph.constant(node.type(), known.ones());
      }
    }
    return inRegister(node);
  }

  private @Nullable GraphNode inRegister(GraphNode node) {
    GraphNode first = node.operand(0);
    return switch (node.operation()) {
      case AND -> hasConstant(node, AND) ? masks.and(node) : ofEqualOperands(node);
      case OR -> first.is(AND) && node.operand(1).is(AND) ? merge(node) : ofEqualOperands(node);
      case XOR -> ofEqualOperands(node);
      case ADD, SUB -> sum(node);
      case SHL, SRA, SRL -> {
        int amount = Drafts.amountOf(node, node.operation());
        yield amount > 0 ? masks.shift(node, amount) : null;
      }
      case SIGN_EXTEND_INREG -> masks.signExtension(node);
      case MUL -> node.operand(1).is(CONSTANT) ? product(node) : null;
      case ROTL, ROTR -> rotations.inRegister(node);
      case SDIV, SREM -> division(node);
      case CTTZ -> trailingZeros(first);
      case SIGN_EXTEND, ZERO_EXTEND -> {
        if (!first.is(TRUNCATE) || !first.operand(0).hasType(node.type())) {
          yield null;
        }
        KnownBits known = first.operand(0).known();
        int needed = node.is(Operation.SIGN_EXTEND) ? known.signedBits() : known.unsignedBits();
        yield needed <= first.type().bits() ? first.operand(0) : null;
      }
      case TRUNCATE ->
          (first.is(Operation.ZERO_EXTEND)
                      || first.is(Operation.SIGN_EXTEND)
                      || first.is(Operation.ANY_EXTEND))
                  && first.operand(0).hasType(node.type())
              ? first.operand(0)
              : null;
      default -> null;
    };
  }

  /** For a type that is promoted or split, where the usual expansion would be long. */
  private @Nullable GraphNode inOtherType(GraphNode node) {
    int width = node.type().bits();
    return switch (node.operation()) {
      case FSHL, FSHR, ROTL, ROTR -> rotations.inOtherType(node);
      case BSWAP -> {
        ValueType wide = types.promoted(node.type());
        yield width == Short.SIZE && !legality.coversUnary(Operation.BSWAP, wide)
            ? graph.apply(ROTL, node.operand(0), Byte.SIZE)
            : null;
      }
      case BITREVERSE -> {
        ValueType wide = types.promoted(node.type());
        // The whole register would take more steps, and longer masks.
        yield (width == Byte.SIZE || width == Short.SIZE)
                && types.isPromoted(node.type())
                && !legality.coversUnary(Operation.BITREVERSE, wide)
            ? new BitRules(graph).expand(node)
            : null;
      }
      case SELECT -> node.hasType(ValueType.I1) ? logic(node) : null;
      case SDIV, SREM -> types.isPromoted(node.type()) ? null : division(node);
      default -> null;
    };
  }

  /** Expands {@code cttz} with {@code ctlz}, on a machine that has no other bit count. */
  private @Nullable GraphNode trailingZeros(GraphNode value) {
    ValueType type = value.type();
    if (legality.coversUnary(Operation.CTTZ, type)
        || legality.coversUnary(Operation.CTPOP, type)
        || !legality.coversUnary(Operation.CTLZ, type)) {
      return null;
    }
    GraphNode below = graph.apply(AND, graph.apply(XOR, value, -1), graph.apply(ADD, value, -1));
    return graph.apply(SUB, graph.constant(type, type.bits()), graph.apply(Operation.CTLZ, below));
  }

  private @Nullable GraphNode ofEqualOperands(GraphNode node) {
    if (!node.operand(0).equals(node.operand(1))) {
      return null;
    }
    return node.is(AND) || node.is(OR) ? node.operand(0) : graph.constant(node.type(), 0);
  }

  /** {@code m & x | ~m & y} is {@code (x ^ y) & m ^ y}, which needs no complement. */
  private @Nullable GraphNode merge(GraphNode node) {
    for (int choice = 0; choice < 8; choice++) {
      GraphNode plain = node.operand(choice & 1);
      GraphNode inverted = node.operand(1 - (choice & 1));
      GraphNode selector = plain.operand(choice >> 1 & 1);
      GraphNode complement = inverted.operand(choice >> 2);
      if (hasConstant(complement, XOR)
          && constantOf(complement) == mask(node.type().bits())
          && complement.operand(0).equals(selector)
          && !(plain.isShared() || inverted.isShared() || complement.isShared())
          && drafts.cost(inverted, complement) > 1) {
        GraphNode x = plain.operand(1 - (choice >> 1 & 1));
        GraphNode y = inverted.operand(1 - (choice >> 2));
        return graph.apply(XOR, graph.apply(AND, graph.apply(XOR, x, y), selector), y);
      }
    }
    return ofEqualOperands(node);
  }

  /** A select of truth values, one of which is constant. */
  private @Nullable GraphNode logic(GraphNode select) {
    GraphNode test = select.operand(0);
    GraphNode ifTrue = select.operand(1);
    GraphNode ifFalse = select.operand(2);
    if (ifFalse.is(CONSTANT)) {
      return ifFalse.isConstant(0)
          ? graph.apply(AND, test, ifTrue)
          : graph.apply(OR, graph.not(test), ifTrue);
    }
    if (ifTrue.is(CONSTANT)) {
      return ifTrue.isConstant(0)
          ? graph.apply(AND, graph.not(test), ifFalse)
          : graph.apply(OR, test, ifFalse);
    }
    return null;
  }

  /** Folds a negated operand, and turns a difference that cannot borrow into an exclusive or. */
  private @Nullable GraphNode sum(GraphNode node) {
    GraphNode left = node.operand(0);
    GraphNode right = node.operand(1);
    if (right.is(SUB) && right.operand(0).isConstant(0) && !left.isLeaf()) {
      return drafts.build(drafts.of(node.is(ADD) ? SUB : ADD, left, right.operand(1)));
    }
    if (node.is(SUB) && left.is(CONSTANT) && (right.known().possible() & ~left.value()) == 0) {
      GraphNode flipped = drafts.of(XOR, right, left);
      return drafts.cost(flipped) < drafts.cost(node) ? drafts.build(flipped) : null;
    }
    return node.is(SUB) ? ofEqualOperands(node) : null;
  }

  private @Nullable GraphNode store(GraphNode node) {
    GraphNode value = node.operand(0);
    int bits = node.access().type().bits();
    GraphNode source =
        bits < value.type().bits() && bits % Byte.SIZE == 0
            ? MaskRules.demand(value, mask(bits))
            : value;
    return source.equals(value)
        ? offsets.split(node)
        : graph.node(Operation.STORE, node.type(), node.detail(), source, node.operand(1));
  }

  /** A factor next to a power of two takes a shift and a sum, if that is no longer. */
  private @Nullable GraphNode product(GraphNode node) {
    GraphNode value = node.operand(0);
    long factor = constantOf(node);
    long all = mask(node.type().bits());
    int cost = drafts.cost(node);
    if (cost >= Costs.UNCOVERED) {
      return null;
    }
    if (factor == all) {
      return drafts.build(drafts.of(SUB, graph.constant(node.type(), 0), value));
    }
    boolean isSum = Long.bitCount(factor - 1) == 1;
    long power = isSum ? factor - 1 : factor + 1;
    if (Long.bitCount(power) != 1) {
      return null;
    }
    GraphNode shifted = drafts.of(SHL, value, Long.numberOfTrailingZeros(power));
    Operation join = isSum ? ADD : SUB;
    if (drafts.cost(drafts.of(join, shifted, value), shifted) > cost) {
      return null;
    }
    GraphNode built = drafts.build(shifted);
    return built == null ? null : drafts.build(drafts.of(join, built, value));
  }

  /** A signed division by a power of two needs no product, so it is short at any width. */
  private @Nullable GraphNode division(GraphNode node) {
    GraphNode value = node.operand(0);
    int width = node.type().bits();
    long divisor = node.operand(1).is(CONSTANT) ? node.operand(1).value() : 0;
    if (divisor < 2
        || Long.bitCount(divisor) != 1
        || (graph.prefersSize() && drafts.cost(node) < Costs.UNCOVERED)) {
      return null;
    }
    int power = Long.numberOfTrailingZeros(divisor);
    GraphNode sign = graph.apply(SRA, value, width - 1);
    boolean shiftsFreely = types.isLegal(node.type()) && legality.coversBinary(SRL, node.type());
    GraphNode bias =
        shiftsFreely ? graph.apply(SRL, sign, width - power) : graph.apply(AND, sign, divisor - 1);
    GraphNode rounded = graph.apply(ADD, value, bias);
    return node.is(Operation.SDIV)
        ? graph.apply(SRA, rounded, power)
        : graph.apply(SUB, value, graph.apply(AND, rounded, -divisor));
  }

  private @Nullable GraphNode comparison(GraphNode node) {
    GraphNode left = node.operand(0);
    GraphNode right = node.operand(1);
    Condition condition = node.operand(2).condition();
    if (left.equals(right)) {
      return truth(condition.holdsFor(0));
    }
    KnownBits first = left.known();
    KnownBits second = right.known();
    if (!condition.isSigned() || (first.isNonNegative() && second.isNonNegative())) {
      // The possible results of the comparison lie between those for the operands' bounds.
      int least = Long.compareUnsigned(first.ones(), second.possible());
      int most = Long.compareUnsigned(first.possible(), second.ones());
      boolean holds = condition.holdsFor(least);
      if (holds == condition.holdsFor(most)
          && (least >= 0 || most <= 0 || holds == condition.holdsFor(0))) {
        return truth(holds);
      }
    }
    if (!condition.isSigned() && right.is(CONSTANT) && masks.isNeedlessInRange(left, right)) {
      return graph.compare(condition, left.operand(0), right);
    }
    boolean isEqual = condition == Condition.SETEQ;
    if (!right.isConstant(0) || (!isEqual && condition != Condition.SETNE)) {
      return null;
    }
    if (first.unsignedBits() == 1
        && !types.isLegal(ValueType.I1)
        && left.hasType(types.promoted(ValueType.I1))) {
      return node.heldIn(graph.apply(XOR, left, isEqual ? 1 : 0), true);
    }
    return hasConstant(left, AND) && !left.isShared() ? testOfBits(left, condition) : null;
  }

  /** Tests masked bits by shifting the others out, if the mask would need a register. */
  private @Nullable GraphNode testOfBits(GraphNode masked, Condition condition) {
    int cost = drafts.savingOf(masked);
    if (cost < 2 || cost >= Costs.UNCOVERED || !legality.flags().isEmpty()) {
      return null;
    }
    int width = masked.type().bits();
    long bits = constantOf(masked);
    int low = Long.numberOfTrailingZeros(bits);
    int high = Long.SIZE - Long.numberOfLeadingZeros(bits);
    boolean isOne = high == low + 1;
    if (bits != (mask(high) & ~mask(low)) || !(isOne || low == 0 || high == width)) {
      return null;
    }
    GraphNode value = masked.operand(0);
    GraphNode moved =
        isOne || low == 0
            ? drafts.twoSteps(value, SHL, width - high, SHL, 0, cost)
            : drafts.twoSteps(value, SRL, low, SRL, 0, cost);
    Condition ofSign = condition == Condition.SETEQ ? Condition.SETGE : Condition.SETLT;
    return moved == null ? null : graph.compare(isOne ? ofSign : condition, moved, 0);
  }

  private GraphNode truth(boolean holds) {
    return graph.constant(ValueType.I1, holds ? 1 : 0);
  }
}
