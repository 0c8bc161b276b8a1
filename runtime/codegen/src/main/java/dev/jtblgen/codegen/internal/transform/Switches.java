package dev.jtblgen.codegen.internal.transform;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.internal.flow.BranchPrediction;
import dev.jtblgen.codegen.internal.transform.CaseCluster.Range;
import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Predicate;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Lowers each switch to a balanced tree of comparisons. For a register machine the leaves may also
 * be jump tables and tests of bits, and no test is made whose outcome those above it have decided.
 */
final class Switches {
  /** Up to this many clusters are tested one after another. */
  private static final int LINEAR = 3;

  /** What the value is known to lie between, as signed numbers. */
  private record Bounds(BigInteger low, BigInteger high) {}

  private final @Nullable SwitchTarget machine;
  private final DataLayout layout;
  private final IrBuilder builder;
  private final OutgoingEdges edges;
  private final Value value;
  private final Bounds valueBounds;
  private final List<CaseCluster> clusters;
  private final BasicBlock otherwise;

  /** Whether the default is unreachable, so that the value must match a case. */
  private final boolean isExhaustive;

  /** The weight of the default, if there is a profile. */
  private final double defaultWeight;

  private Switches(Instruction instruction, DataLayout layout, @Nullable SwitchTarget machine) {
    this.machine = machine;
    this.layout = layout;
    BasicBlock block = instruction.block();
    BasicBlock stated = (BasicBlock) instruction.operand(1);
    boolean isImpossible = stated.first().is(Opcode.UNREACHABLE);
    this.isExhaustive = isImpossible && machine != null;
    this.otherwise =
        isImpossible && machine == null
            ? (BasicBlock) instruction.operand(instruction.operandCount() - 1)
            : stated;
    double[] weights = machine == null ? new double[0] : BranchPrediction.weightsOf(instruction);
    this.defaultWeight = weights.length == 0 ? 0 : weights[0];
    List<Range> ranges = ranges(instruction, weights);
    Value operand = instruction.operand(0);
    this.builder = new IrBuilder(block);
    builder.setPosition(instruction.position());
    this.edges = new OutgoingEdges(block);

    int bits = ((Type.Int) operand.type()).bits();
    int compared = machine == null ? bits : machine.comparedBits(bits);
    boolean isSigned = !ranges.isEmpty() && ranges.get(0).low().signum() < 0;
    this.value = builder.resize(operand, new Type.Int(compared), isSigned);
    this.valueBounds = boundsOf(operand, compared > bits && !isSigned);
    IrFunction function = block.function();
    this.clusters =
        CaseCluster.of(
            ranges,
            new CaseCluster.Limits(
                machine == null ? 0 : machine.maskBits(),
                machine != null && ranges.size() > LINEAR && machine.allowsTables(function),
                function.isOptimizedForSize()));
  }

  /** Returns whether there was a switch. An impossible default may be left unreachable. */
  static boolean lower(IrFunction function, DataLayout layout, @Nullable SwitchTarget machine) {
    boolean changed = false;
    for (BasicBlock block : function.blocks()) {
      if (block.terminator().is(Opcode.SWITCH)) {
        Switches pass = new Switches(block.terminator(), layout, machine);
        pass.search(pass.clusters, pass.valueBounds, pass.defaultWeight);
        changed = true;
      }
    }
    return changed;
  }

  private List<Range> ranges(Instruction instruction, double[] weights) {
    Map<BigInteger, Range> cases = new TreeMap<>();
    for (int i = 2; i < instruction.operandCount(); i += 2) {
      if (instruction.operand(i + 1) instanceof BasicBlock target && target != otherwise) {
        BigInteger number = ((Constant.Int) instruction.operand(i)).signed();
        cases.put(
            number, new Range(number, number, target, defaultWeight == 0 ? 1 : weights[i / 2]));
      }
    }
    List<Range> ranges = new ArrayList<>();
    for (Range each : cases.values()) {
      Range last = ranges.isEmpty() ? null : ranges.get(ranges.size() - 1);
      if (last != null
          && last.target() == each.target()
          && (isExhaustive || last.high().add(ONE).equals(each.low()))) {
        double weight = defaultWeight == 0 ? 1 : last.weight() + each.weight();
        ranges.set(ranges.size() - 1, new Range(last.low(), each.high(), each.target(), weight));
      } else {
        ranges.add(each);
      }
    }
    return ranges;
  }

  private static Bounds boundsOf(Value operand, boolean isZeroExtended) {
    int bits = ((Type.Int) operand.type()).bits();
    if (operand instanceof Instruction made) {
      if (made.is(Opcode.ZEXT)) {
        return new Bounds(
            ZERO, ONE.shiftLeft(((Type.Int) made.operand(0).type()).bits()).subtract(ONE));
      }
      if (made.is(Opcode.AND)
          && made.operand(1) instanceof Constant.Int mask
          && mask.signed().signum() >= 0) {
        return new Bounds(ZERO, mask.signed());
      }
    }
    BigInteger least = isZeroExtended ? ZERO : ONE.shiftLeft(bits - 1).negate();
    return new Bounds(least, least.add(ONE.shiftLeft(bits)).subtract(ONE));
  }

  /** {@code others} is the weight of the values that reach this point and have no case. */
  private void search(List<CaseCluster> cases, Bounds known, double others) {
    if (cases.isEmpty()) {
      edges.restore(builder.branch(otherwise));
      return;
    }
    Bounds bounds =
        isExhaustive ? new Bounds(cases.get(0).low(), cases.get(cases.size() - 1).high()) : known;
    if (cases.size() <= LINEAR) {
      testEach(cases, bounds, others);
      return;
    }
    double total = weightOf(cases);
    int middle = 1;
    double lower = cases.get(0).weight();
    // However lopsided a profile is, each side gets a part of the cases, so the tree stays shallow.
    for (int least = cases.size() / 8;
        middle < cases.size() - 1 - least
            && (middle < least || 2 * (lower + cases.get(middle).weight()) <= total);
        middle++) {
      lower += cases.get(middle).weight();
    }
    BigInteger pivot = cases.get(middle).low();
    BasicBlock above = builder.block().addBlockAfter("case.above");
    BasicBlock below = builder.block().addBlockAfter("case.below");
    weigh(
        builder.branch(builder.compare(Predicate.SLT, value, number(pivot)), below, above),
        lower + others / 2,
        total - lower + others / 2);
    builder.moveToEnd(below);
    search(cases.subList(0, middle), new Bounds(bounds.low(), pivot.subtract(ONE)), others / 2);
    builder.moveToEnd(above);
    search(cases.subList(middle, cases.size()), new Bounds(pivot, bounds.high()), others / 2);
  }

  private static double weightOf(List<CaseCluster> cases) {
    return cases.stream().mapToDouble(CaseCluster::weight).sum();
  }

  private void weigh(Instruction branch, double first, double second) {
    if (defaultWeight > 0) {
      BranchPrediction.setWeights(branch, first, second);
    }
  }

  private void testEach(List<CaseCluster> cases, Bounds known, double others) {
    List<CaseCluster> left = new ArrayList<>(cases);
    left.sort(Comparator.comparingDouble(each -> -each.weight()));
    Bounds bounds = known;
    while (!left.isEmpty()) {
      CaseCluster cluster = left.remove(0);
      boolean startsAtBound = machine != null && cluster.low().compareTo(bounds.low()) <= 0;
      boolean endsAtBound = machine != null && cluster.high().compareTo(bounds.high()) >= 0;
      if ((startsAtBound && endsAtBound) || (isExhaustive && left.isEmpty())) {
        enter(cluster, cluster.kind() == CaseCluster.Kind.RANGE ? value : distanceIn(cluster));
        return;
      }
      BasicBlock next = left.isEmpty() ? otherwise : builder.block().addBlockAfter("case.next");
      test(cluster, startsAtBound, endsAtBound, next, weightOf(left) + others);
      builder.moveToEnd(next);
      bounds =
          new Bounds(
              startsAtBound ? bounds.low().max(cluster.high().add(ONE)) : bounds.low(),
              endsAtBound ? bounds.high().min(cluster.low().subtract(ONE)) : bounds.high());
    }
  }

  /** Enters a cluster if the value lies in it. */
  private void test(
      CaseCluster cluster,
      boolean startsAtBound,
      boolean endsAtBound,
      BasicBlock next,
      double rest) {
    boolean isRange = cluster.kind() == CaseCluster.Kind.RANGE;
    Value distance = value;
    Value isInside;
    if (cluster.low().equals(cluster.high())) {
      isInside = builder.compare(Predicate.EQ, value, number(cluster.low()));
    } else if (isRange && startsAtBound) {
      isInside = builder.compare(Predicate.SLE, value, number(cluster.high()));
    } else if (isRange && endsAtBound) {
      isInside = builder.compare(Predicate.SGE, value, number(cluster.low()));
    } else {
      distance = distanceIn(cluster);
      isInside =
          builder.compare(
              Predicate.ULE, distance, number(cluster.high().subtract(originOf(cluster))));
    }
    BasicBlock inside =
        isRange ? cluster.ranges().get(0).target() : builder.block().addBlockAfter("case.among");
    Instruction branch = builder.branch(isInside, inside, next);
    edges.restore(branch);
    weigh(branch, cluster.weight(), rest);
    if (!isRange) {
      builder.moveToEnd(inside);
      enter(cluster, distance);
    }
  }

  /** The value that has the first entry or bit. Counting from 0 saves a subtraction. */
  private BigInteger originOf(CaseCluster cluster) {
    BigInteger low = cluster.low();
    boolean isNearZero =
        switch (cluster.kind()) {
          case RANGE -> false;
          case TABLE -> low.equals(ONE);
          case BITS ->
              cluster.high().compareTo(BigInteger.valueOf(requireNonNull(machine).maskBits())) < 0;
        };
    // The range may start at 0 only if the added values belong to no other cluster.
    return isNearZero && low.signum() > 0 && low.equals(clusters.get(0).low()) ? ZERO : low;
  }

  private Value distanceIn(CaseCluster cluster) {
    return builder.binary(Opcode.SUB, value, number(originOf(cluster)));
  }

  /** Ends the block, for a value that lies {@code distance} above the origin of its cluster. */
  private void enter(CaseCluster cluster, Value distance) {
    switch (cluster.kind()) {
      case RANGE -> edges.restore(builder.branch(cluster.ranges().get(0).target()));
      case BITS -> testBits(cluster, distance);
      case TABLE -> jumpThroughTable(cluster, distance);
    }
  }

  /** The target for each value from the origin of a cluster to its end. */
  private List<BasicBlock> targetsIn(CaseCluster cluster) {
    List<BasicBlock> targets = new ArrayList<>();
    BigInteger origin = originOf(cluster);
    for (Range each : cluster.ranges()) {
      int first = each.low().subtract(origin).intValueExact();
      while (targets.size() <= each.high().subtract(origin).intValueExact()) {
        targets.add(targets.size() >= first || isExhaustive ? each.target() : otherwise);
      }
    }
    return targets;
  }

  private void testBits(CaseCluster cluster, Value distance) {
    Type.Int word = new Type.Int(requireNonNull(machine).maskBits());
    List<BasicBlock> targets = targetsIn(cluster);
    Map<BasicBlock, BigInteger> masks = new LinkedHashMap<>();
    for (int bit = 0; bit < targets.size(); bit++) {
      masks.merge(targets.get(bit), ONE.shiftLeft(bit), BigInteger::or);
    }
    List<BasicBlock> order = new ArrayList<>(masks.keySet());
    order.sort(
        Comparator.comparingInt(
            it -> it == otherwise ? 0 : -requireNonNull(masks.get(it)).bitCount()));
    Value amount = builder.resize(distance, word, false);
    for (BasicBlock target : order.subList(0, order.size() - 1)) {
      Constant mask = new Constant.Int(word, requireNonNull(masks.get(target)));
      Value bit =
          builder.binary(
              Opcode.AND, builder.binary(Opcode.LSHR, mask, amount), Constant.Int.of(word, 1));
      BasicBlock next = builder.block().addBlockAfter("case.next");
      edges.restore(
          builder.branch(
              builder.compare(Predicate.NE, bit, Constant.Int.of(word, 0)), target, next));
      builder.moveToEnd(next);
    }
    edges.restore(builder.branch(order.get(order.size() - 1)));
  }

  /** Each target gets a block of its own, so that only its own phis are set on the way there. */
  private void jumpThroughTable(CaseCluster cluster, Value distance) {
    BasicBlock from = builder.block();
    Map<BasicBlock, BasicBlock> landings = new LinkedHashMap<>();
    List<Constant> entries = new ArrayList<>();
    for (BasicBlock target : targetsIn(cluster)) {
      if (!landings.containsKey(target)) {
        builder.moveToEnd(builder.block().addBlockAfter("case"));
        landings.put(target, builder.block());
        edges.restore(builder.branch(target));
      }
      entries.add(requireNonNull(machine).addressOf(requireNonNull(landings.get(target))));
    }
    Type address = entries.get(0).type();
    Constant labels = new Constant.Aggregate(new Type.Array(entries.size(), address), entries);
    // The first label belongs only to this table, so it gives the table a unique name.
    String name = ((Global) entries.get(0)).name() + "_table";
    GlobalVariable table =
        GlobalVariables.addTable(from.function().module(), name, labels, layout.alignment(address));
    table.setPosition(from.function().position());

    builder.moveToEnd(from);
    Value index = builder.resize(distance, layout.pointerInteger(0), false);
    List<Value> operands = new ArrayList<>(landings.values());
    operands.add(
        0,
        builder.load(address, builder.getElementPointer(address, table, index), table.alignment()));
    builder.insert(new Instruction(Opcode.INDIRECTBR, Type.VOID, operands));
  }

  private Constant number(BigInteger number) {
    return new Constant.Int((Type.Int) value.type(), number);
  }
}
