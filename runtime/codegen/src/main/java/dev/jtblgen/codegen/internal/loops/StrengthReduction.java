package dev.jtblgen.codegen.internal.loops;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Flag;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Use;
import dev.jtblgen.ir.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives the values that a loop computes from its induction variables, such as {@code &a[i]},
 * induction variables of their own where that is cheaper. A variable that then serves only the exit
 * test is replaced in that test by another, or counts down to zero.
 */
final class StrengthReduction {
  /** How often a loop with no constant bound is taken to run. */
  private static final double TRIPS = 12;

  private static final int DEEPEST = 6;

  /** Values that differ by constants, and so can share a counter. */
  private record Family(Sum sum, List<Instruction> members, List<Use> uses) {}

  private final Inductions inductions;
  private final Costs costs;
  private final boolean savesSpace;
  private final @Nullable ExitTest exit;
  private final double trips;

  /** The counters that are used as they are, other than by the exit's test. */
  private final Set<Inductions.Counter> needed = new HashSet<>();

  /** The counters at which each iteration accesses an object. */
  private final Set<Inductions.Counter> walkers = new HashSet<>();

  private final Map<Family, Double> savings = new LinkedHashMap<>();

  private StrengthReduction(Inductions inductions, Costs costs) {
    this.inductions = inductions;
    this.costs = costs;
    this.savesSpace = inductions.latch().function().isOptimizedForSize();
    this.exit = ExitTest.of(inductions);
    double expected = exit != null && exit.trips() > 0 ? (double) exit.trips() : TRIPS;
    this.trips = savesSpace ? 1 : expected;
  }

  static void run(Inductions inductions, Costs costs) {
    new StrengthReduction(inductions, costs).run();
  }

  private void run() {
    for (Family family : families()) {
      Inductions.Counter own = inductions.counterOf(family.sum());
      if (own != null) {
        needed.add(own);
        if (walksObject(family)) {
          walkers.add(own);
        }
      } else if (!inductions.countersIn(family.sum()).isEmpty()) {
        savings.put(family, saving(family));
      }
    }
    List<Family> chosen = choose();
    List<Inductions.Counter> kept = new ArrayList<>(inductions.counters());
    savings.keySet().stream()
        .filter(family -> !chosen.contains(family))
        .forEach(family -> needed.addAll(inductions.countersIn(family.sum())));
    kept.retainAll(needed);
    chosen.forEach(family -> kept.add(reduce(family)));
    if (exit != null) {
      replaceTest(exit, kept);
    }
    inductions.eraseUnused();
  }

  private Collection<Family> families() {
    Map<Sum, Family> families = new LinkedHashMap<>();
    inductions
        .values()
        .forEach(
            (value, sum) -> {
              List<Use> uses = inductions.realUses(value);
              uses.removeIf(use -> exit != null && use.user().equals(exit.test()));
              if (!uses.isEmpty()) {
                Family family =
                    families.computeIfAbsent(
                        sum.withoutConstant(),
                        key -> new Family(key, new ArrayList<>(), new ArrayList<>()));
                family.members().add(value);
                family.uses().addAll(uses);
              }
            });
    return families.values();
  }

  /**
   * Chooses the families that gain on their own, and those that together make an old counter
   * unnecessary.
   */
  private List<Family> choose() {
    int most = costs.spareCounters(inductions.loop());
    List<Family> chosen = new ArrayList<>(savings.keySet());
    chosen.removeIf(family -> savingOf(family) <= 0);
    chosen.sort(Comparator.comparingDouble(family -> -savingOf(family)));
    chosen.subList(Math.min(most, chosen.size()), chosen.size()).clear();
    for (Inductions.Counter counter : inductions.counters()) {
      if (needed.contains(counter) || chosen.size() == most) {
        continue;
      }
      List<Family> rest = new ArrayList<>(savings.keySet());
      rest.removeIf(
          family ->
              chosen.contains(family) || !inductions.countersIn(family.sum()).contains(counter));
      if (chosen.size() + rest.size() <= most) {
        double gain = gainWithout(counter, Stream.concat(chosen.stream(), rest.stream()));
        if (gain + rest.stream().mapToDouble(this::savingOf).sum() > 0) {
          chosen.addAll(rest);
        }
      }
    }
    return chosen;
  }

  private double savingOf(Family family) {
    return requireNonNull(savings.get(family));
  }

  private double gainWithout(Inductions.Counter counter, Stream<Family> reduced) {
    if (exit == null || !exit.counter().equals(counter)) {
      return 1;
    }
    boolean hasReplacement =
        reduced.anyMatch(each -> exit.canUse(inductions.stepOf(each.sum()), walksObject(each)))
            || needed.stream().anyMatch(each -> exit.canUse(each.step(), walkers.contains(each)));
    return hasReplacement || costs.setsFlags() ? 1 - 1 / trips : 0;
  }

  /** The instructions that a counter of its own would save a family in each iteration. */
  private double saving(Family family) {
    double before = 0;
    boolean isCarried = false;
    Sum step = inductions.stepOf(family.sum());
    for (Instruction member : family.members()) {
      before +=
          costOf(member, 0) * (savesSpace || inductions.runsInEachIteration(member) ? 1 : 0.4);
    }
    for (Use use : family.uses()) {
      isCarried |=
          step.isConstant()
              && inductions.isAddress(use)
              && inductions.runsInEachIteration(use.user())
              && costs.advances(use.user(), step.constant());
    }
    int setUp =
        Math.max(1, inductions.startOf(family.sum()).withoutConstant().cost())
            + (step.isConstant() ? 0 : step.cost());
    return before - (isCarried ? 0 : 1) - setUp / trips;
  }

  /** What a value takes to compute from the counters, with its share of what others also need. */
  private double costOf(Instruction value, int depth) {
    Sum sum = inductions.values().get(value);
    if (sum == null || depth > DEEPEST || value.is(Opcode.PHI)) {
      return 0;
    }
    double cost = 0;
    boolean isOffset = false;
    for (Value operand : value.operands()) {
      if (operand instanceof Instruction source && inductions.values().containsKey(source)) {
        cost += costOf(source, depth + 1) / source.useCount();
        isOffset |= sum.minus(requireNonNull(inductions.values().get(source))).isConstant();
      }
    }
    if (isOffset) {
      // A new counter leaves such a sum to be done, unless the sum is on the way to another.
      return cost
          + (depth > 0 && value.is(Opcode.ADD) && inductions.counterOf(sum) == null ? 1 : 0);
    }
    return cost
        + switch (value.opcode()) {
          case MUL -> costs.ofProduct(sum.type());
          case GETELEMENTPTR -> costs.ofAddress(value);
          default -> 1;
        };
  }

  /**
   * Whether each iteration accesses one object at the family's address. That address then cannot
   * wrap around without undefined behaviour.
   */
  private boolean walksObject(Family family) {
    for (Use use : family.uses()) {
      if (inductions.isAddress(use) && inductions.runsInEachIteration(use.user())) {
        Instruction address = (Instruction) use.value();
        Value computed =
            address.is(Opcode.PHI) ? address.incomingValueFor(inductions.latch()) : address;
        if (computed instanceof Instruction step
            && step.has(Flag.INBOUNDS)
            && use.user().isSimple()) {
          return true;
        }
      }
    }
    return false;
  }

  private Inductions.Counter reduce(Family family) {
    boolean walks = walksObject(family);
    Sum start = inductions.startOf(family.sum());
    long anchor = anchorOf(family, -start.constant());
    Inductions.Counter counter =
        inductions.add(
            family.members().get(0).type(), start.plus(anchor), inductions.stepOf(family.sum()));
    for (Instruction member : family.members()) {
      Value offset = Constant.Int.of(start.type(), offsetOf(member) - anchor);
      member.replaceAllUsesWith(Sum.add(IrBuilder.before(member), counter.phi(), offset));
    }
    if (walks) {
      walkers.add(counter);
    }
    return counter;
  }

  /** The constant that the counter includes. With {@code plain}, its start takes no addition. */
  private long anchorOf(Family family, long plain) {
    boolean isFree =
        !costs.hasIncrements()
            && family.uses().stream()
                .allMatch(
                    use ->
                        inductions.isAddress(use)
                            && costs.foldsOffset(use.user(), offsetOf(use.value()) - plain));
    // If a value is needed in a register anyway, the new counter should be that value.
    return isFree
        ? plain
        : family.uses().stream()
            .min(
                Comparator.comparing(inductions::isAddress)
                    .thenComparingLong(use -> offsetOf(use.value())))
            .map(use -> offsetOf(use.value()))
            .orElseThrow();
  }

  private long offsetOf(Value member) {
    return requireNonNull(inductions.values().get(member)).constant();
  }

  private void replaceTest(ExitTest test, List<Inductions.Counter> kept) {
    Inductions.Counter own = test.counter();
    if (kept.contains(own) || !(own.phi().type() instanceof Type.Int)) {
      test.use(own);
      return;
    }
    Optional<Inductions.Counter> replacement =
        kept.stream()
            .filter(each -> test.canUse(each.step(), walkers.contains(each)))
            .min(Comparator.comparingLong(each -> Math.abs(each.step().constant())));
    if (replacement.isPresent() && !(costs.setsFlags() && savesSpace)) {
      test.use(replacement.get());
    } else {
      test.countToZero();
    }
  }
}
