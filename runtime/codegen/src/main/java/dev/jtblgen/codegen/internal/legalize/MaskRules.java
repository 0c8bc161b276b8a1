package dev.jtblgen.codegen.internal.legalize;

import static dev.jtblgen.codegen.internal.graph.KnownBits.mask;
import static dev.jtblgen.codegen.internal.legalize.Drafts.amountOf;
import static dev.jtblgen.codegen.internal.legalize.Drafts.constantOf;
import static dev.jtblgen.codegen.internal.legalize.Drafts.hasConstant;
import static dev.jtblgen.mc.select.Operation.AND;
import static dev.jtblgen.mc.select.Operation.LOAD;
import static dev.jtblgen.mc.select.Operation.OR;
import static dev.jtblgen.mc.select.Operation.SHL;
import static dev.jtblgen.mc.select.Operation.SIGN_EXTEND_INREG;
import static dev.jtblgen.mc.select.Operation.SRA;
import static dev.jtblgen.mc.select.Operation.SRL;
import static dev.jtblgen.mc.select.Operation.SUB;
import static dev.jtblgen.mc.select.Operation.XOR;

import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.graph.KnownBits;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.Operation;
import org.jspecify.annotations.Nullable;

/**
 * Shortens masks, shifts by constants and extensions within a register. Each rule takes a node of a
 * legal, tracked type, and gives null if it finds nothing better.
 */
final class MaskRules {
  private static final int DEEPEST_DEMAND = 6;

  private final Legalizer graph;
  private final Drafts drafts;

  MaskRules(Legalizer graph, Drafts drafts) {
    this.graph = graph;
    this.drafts = drafts;
  }

  /**
   * Simplifies by demanded bits: an earlier node that agrees with {@code value} in those bits, or
   * the value itself.
   */
  static GraphNode demand(GraphNode value, long demanded) {
    GraphNode node = value;
    for (int depth = 0; depth < DEEPEST_DEMAND; depth++) {
      GraphNode source = passedThrough(node, demanded & mask(value.type().bits()));
      if (source == null) {
        break;
      }
      node = source;
    }
    return node;
  }

  private static @Nullable GraphNode passedThrough(GraphNode node, long demanded) {
    if (hasConstant(node, AND)) {
      long cleared = ~constantOf(node) & node.operand(0).known().possible();
      return (demanded & cleared) == 0 ? node.operand(0) : null;
    }
    if (node.is(OR) || node.is(XOR)) {
      for (int side = 0; side < 2; side++) {
        if ((demanded & node.operand(side).known().possible()) == 0) {
          return node.operand(1 - side);
        }
      }
    }
    // A load is left alone, since a second use would keep it from becoming a sign-extending load.
    if (node.is(SIGN_EXTEND_INREG) && !node.operand(0).is(LOAD)) {
      return (demanded & ~mask(node.operand(1).type().bits())) == 0 ? node.operand(0) : null;
    }
    int back = Math.max(amountOf(node, SRA), amountOf(node, SRL));
    return back > 0
            && amountOf(node.operand(0), SHL) == back
            && (demanded & ~mask(node.type().bits() - back)) == 0
        ? node.operand(0).operand(0)
        : null;
  }

  @Nullable GraphNode and(GraphNode node) {
    GraphNode value = node.operand(0);
    int width = node.type().bits();
    long kept = constantOf(node);
    long possible = value.known().possible();
    if ((possible & ~kept) == 0) {
      return value;
    }
    GraphNode source = demand(value, kept);
    if (!source.equals(value)) {
      return graph.apply(AND, source, node.operand(1));
    }
    int right = Math.max(amountOf(value, SRL), amountOf(value, SRA));
    if (right > 0 && (kept & ~mask(width - right)) == 0 && !value.isShared()) {
      GraphNode unshifted = demand(value.operand(0), kept << right);
      if (!unshifted.equals(value.operand(0))) {
        return graph.apply(AND, graph.apply(value.operation(), unshifted, right), node.operand(1));
      }
    }
    int cost = drafts.cost(node);
    int signed = amountOf(value, SRA);
    if (signed > 0 && kept == mask(width - signed)) {
      return drafts.build(drafts.of(SRL, value.operand(0), signed));
    }
    if (cost == 1 || cost >= Costs.UNCOVERED) {
      return null;
    }
    // The mask may say anything of the bits that are zero already.
    for (long other : new long[] {kept & possible, kept | ~possible}) {
      GraphNode draft = drafts.of(AND, value, other);
      if (drafts.cost(draft) == 1) {
        return drafts.build(draft);
      }
    }
    return byShifts(value, kept & possible, cost);
  }

  /**
   * Whether a test of a range, such as {@code (c - '0' & 255) < 10}, can do without its mask. It
   * can if every negative difference is above the bound with the mask, as it is without.
   */
  boolean isNeedlessInRange(GraphNode masked, GraphNode bound) {
    if (!hasConstant(masked, AND) || !hasConstant(masked.operand(0), Operation.ADD)) {
      return false;
    }
    int bits = Long.bitCount(constantOf(masked));
    long offset = masked.operand(0).operand(1).value();
    KnownBits known = masked.operand(0).operand(0).known();
    boolean isSigned = known.unsignedBits() > bits;
    return bits > 0
        && bits < Math.min(Integer.SIZE, masked.type().bits() - 1)
        && constantOf(masked) == mask(bits)
        && (!isSigned || known.signedBits() <= bits)
        && offset < 0
        && bound.value() >= 0
        && bound.value() < (1L << (isSigned ? bits - 1 : bits)) + offset;
  }

  /** Cuts out a run of bits with two shifts, where the mask would need a register. */
  private @Nullable GraphNode byShifts(GraphNode value, long kept, int cost) {
    int width = value.type().bits();
    int low = Long.numberOfTrailingZeros(kept);
    int high = Long.SIZE - Long.numberOfLeadingZeros(kept);
    if (kept != (mask(high) & ~mask(low))) {
      return null;
    }
    int right = Math.max(amountOf(value, SRL), amountOf(value, SRA));
    int left = amountOf(value, SHL);
    int both = right > 0 || left > 0 ? cost + drafts.savingOf(value) : cost;
    if (right > 0 && low == 0 && right + high <= width) {
      return drafts.twoSteps(value.operand(0), SHL, width - high - right, SRL, width - high, both);
    }
    if (right > 0 && value.is(SRL) && right + high == width) {
      return drafts.twoSteps(value.operand(0), SRL, right + low, SHL, low, both);
    }
    if (left > 0 && low == left) {
      return drafts.twoSteps(value.operand(0), SHL, width - high + left, SRL, width - high, both);
    }
    // A loop materializes the mask only once, so two shifts are smaller but not faster.
    return low == 0 && graph.prefersSize()
        ? drafts.twoSteps(value, SHL, width - high, SRL, width - high, cost)
        : null;
  }

  @Nullable GraphNode shift(GraphNode node, int amount) {
    Operation shift = node.operation();
    GraphNode value = node.operand(0);
    int width = node.type().bits();
    if (shift == SRA && value.known().signBits() == width) {
      return value;
    }
    GraphNode source = demand(value, shift == SHL ? mask(width - amount) : ~mask(amount));
    if (!source.equals(value)) {
      return graph.apply(shift, source, node.operand(1));
    }
    int earlier = amountOf(value, shift);
    if (earlier > 0) {
      int limit = drafts.cost(node) + drafts.savingOf(value) + 1;
      // A longer logical shift is known to give zero.
      int sum = Math.min(width - 1, earlier + amount);
      return drafts.twoSteps(value.operand(0), shift, sum, shift, 0, limit);
    }
    if (shift != SHL && amountOf(value, SHL) == amount) {
      return extension(shift, value.operand(0), width - amount);
    }
    if (shift == SRL && amount == width - 1 && value.is(SRA)) {
      return amountOf(value, SRA) < 0
          ? null
          : drafts.build(drafts.of(SRL, value.operand(0), amount));
    }
    if (shift == SRA || !hasConstant(value, AND) || value.isShared()) {
      return null;
    }
    GraphNode scaled = shift == SHL ? ofField(node, value, amount) : null;
    return scaled != null ? scaled : ofMasked(node, value, amount);
  }

  /** A field that is scaled, as an index is, needs only one shift. */
  private @Nullable GraphNode ofField(GraphNode node, GraphNode field, int amount) {
    GraphNode shifted = field.operand(0);
    int right = Math.max(amountOf(shifted, SRL), amountOf(shifted, SRA));
    if (right <= 0 || shifted.isShared()) {
      return null;
    }
    int limit = drafts.cost(node, field, shifted);
    long kept = (constantOf(field) << amount) & mask(node.type().bits());
    Operation shift = right >= amount ? shifted.operation() : SHL;
    return limit >= Costs.UNCOVERED
        ? null
        : drafts.twoSteps(shifted.operand(0), shift, Math.abs(right - amount), AND, kept, limit);
  }

  /** Two shifts that extend the lowest {@code bits} of a value. */
  private @Nullable GraphNode extension(Operation back, GraphNode value, int bits) {
    if ((back == SRA ? value.known().signedBits() : value.known().unsignedBits()) <= bits) {
      return value;
    }
    return back == SRA && (bits == Byte.SIZE || bits == Short.SIZE || bits == Integer.SIZE)
        ? drafts.build(
            drafts.of(SIGN_EXTEND_INREG, value, graph.valueType(ValueType.integer(bits))))
        : null;
  }

  private @Nullable GraphNode ofMasked(GraphNode node, GraphNode masked, int amount) {
    int saved = drafts.savingOf(masked);
    if (saved < 2 || saved >= Costs.UNCOVERED) {
      return null;
    }
    int limit = saved + drafts.cost(node);
    GraphNode value = masked.operand(0);
    long kept = constantOf(masked);
    int bits = Long.bitCount(kept);
    int spare = node.type().bits() - bits;
    if (kept == mask(bits) && (node.is(SRL) ? amount < bits : amount <= spare)) {
      return drafts.twoSteps(
          value, SHL, spare, SRL, node.is(SRL) ? spare + amount : spare - amount, limit);
    }
    return node.is(SRL) ? drafts.twoSteps(value, SRL, amount, AND, kept >>> amount, limit) : null;
  }

  @Nullable GraphNode signExtension(GraphNode node) {
    GraphNode value = node.operand(0);
    int width = node.type().bits();
    int bits = node.operand(1).type().bits();
    if (value.known().signedBits() <= bits) {
      return value;
    }
    if (bits == 1 && value.known().unsignedBits() == 1) {
      return drafts.build(drafts.of(SUB, graph.constant(node.type(), 0), value));
    }
    GraphNode source = demand(value, mask(bits));
    if (!source.equals(value)) {
      return graph.apply(SIGN_EXTEND_INREG, source, node.operand(1));
    }
    int right = Math.max(amountOf(value, SRL), amountOf(value, SRA));
    if (right <= 0 || right + bits > width) {
      return null;
    }
    int cost = Math.min(2, drafts.cost(node)) + drafts.savingOf(value);
    return drafts.twoSteps(value.operand(0), SHL, width - bits - right, SRA, width - bits, cost);
  }
}
