package dev.jtblgen.codegen.internal.loops;

import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Use;
import dev.jtblgen.ir.Value;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The values that grow by the same amount in each iteration of a loop with a preheader and one
 * latch. Each is a {@link Sum} of invariants and of the header's phis, which stand first in their
 * terms.
 */
final class Inductions {
  /** A phi of the header that grows by {@code step}. */
  record Counter(Instruction phi, Sum start, Sum step) {}

  private final Loop loop;
  private final Sums sums;
  private final BasicBlock preheader;
  private final BasicBlock latch;
  private final Map<Value, Counter> counters = new LinkedHashMap<>();
  private final Map<Instruction, Sum> values = new LinkedHashMap<>();

  Inductions(Loop loop, BasicBlock preheader, BasicBlock latch, Sums sums) {
    this.loop = loop;
    this.sums = sums;
    this.preheader = preheader;
    this.latch = latch;
    List<Instruction> phis = loop.header().phis();
    read(phis);
    for (Instruction phi : phis) {
      Sum own = values.get(phi);
      Sum next = own != null && isPlainStep(phi) ? sumOf(phi.incomingValueFor(latch)) : null;
      if (own != null && next != null && isStep(next.minus(own))) {
        Sum start = sums.peeled(own.type(), phi.incomingValueFor(preheader));
        counters.put(phi, new Counter(phi, start, next.minus(own)));
      }
    }
    read(counters.values().stream().map(Counter::phi).toList());
  }

  /** Whether a phi's next value is one instruction away, and is still a sum without its flags. */
  private boolean isPlainStep(Instruction phi) {
    return phi.incomingValueFor(latch) instanceof Instruction next
        && !next.is(Opcode.OR)
        && next.operands().stream().allMatch(each -> each.equals(phi) || loop.isInvariant(each));
  }

  private boolean isStep(Sum difference) {
    return !difference.equals(Sum.of(difference.type(), 0))
        && difference.terms().keySet().stream()
            .map(factors -> factors.get(0))
            .allMatch(each -> loop.isInvariant(each) && each.type() instanceof Type.Int);
  }

  private void read(List<Instruction> phis) {
    values.clear();
    for (Instruction phi : phis) {
      Type.Int type = sums.typeOf(phi);
      if (type != null) {
        values.put(phi, Sum.of(type, phi));
      }
    }
    Function<Value, @Nullable Sum> operands = this::sumOf;
    Predicate<Value> isFactor = loop::isInvariant;
    for (BasicBlock block : values.isEmpty() ? List.<BasicBlock>of() : loop.ownBlocks()) {
      for (Instruction each = block.first(); each != null; each = each.next()) {
        Sum sum = sums.of(each, operands, isFactor);
        if (sum != null) {
          values.put(each, sum);
        }
      }
    }
  }

  /** Null if the value neither is invariant nor grows evenly. */
  @Nullable Sum sumOf(Value value) {
    if (!loop.isInvariant(value)) {
      return values.get(value);
    }
    Type.Int type = sums.typeOf(value);
    return type == null ? null : sums.peeled(type, value);
  }

  Loop loop() {
    return loop;
  }

  BasicBlock preheader() {
    return preheader;
  }

  BasicBlock latch() {
    return latch;
  }

  Collection<Counter> counters() {
    return counters.values();
  }

  /** The counter's value in the next iteration. */
  Instruction nextOf(Counter counter) {
    return (Instruction) counter.phi().incomingValueFor(latch);
  }

  /** Each before those that are computed from it. */
  Map<Instruction, Sum> values() {
    return values;
  }

  /** The counters that a sum depends on. */
  List<Counter> countersIn(Sum sum) {
    return sum.terms().keySet().stream()
        .flatMap(factors -> Stream.ofNullable(counters.get(factors.get(0))))
        .distinct()
        .toList();
  }

  /** The counter from which a sum differs only by a constant, if any. */
  @Nullable Counter counterOf(Sum sum) {
    List<Counter> found = countersIn(sum);
    return found.size() == 1 && sum.withoutConstant().equals(Sum.of(sum.type(), found.get(0).phi()))
        ? found.get(0)
        : null;
  }

  /** The value in the first iteration. */
  Sum startOf(Sum sum) {
    return sum.substitute(
        each -> {
          Counter counter = counters.get(each);
          return counter == null ? Sum.of(sum.type(), each) : counter.start();
        });
  }

  Sum stepOf(Sum sum) {
    return sum.withoutConstant()
        .substitute(
            each -> {
              Counter counter = counters.get(each);
              return counter == null ? Sum.of(sum.type(), 0) : counter.step();
            });
  }

  /** The uses of a value, but for those that only compute another or advance a counter. */
  List<Use> realUses(Instruction value) {
    List<Use> uses = value.uses();
    uses.removeIf(use -> values.containsKey(use.user()));
    return uses;
  }

  /** Whether a use is the address of a load or a store in the loop. */
  boolean isAddress(Use use) {
    return Costs.isAddress(use.user(), use.index()) && loop.contains(use.user().block());
  }

  boolean runsInEachIteration(Instruction instruction) {
    return loop.contains(instruction.block()) && loop.dominates(instruction.block(), latch);
  }

  /** Builds what runs once, before the loop. */
  IrBuilder before() {
    return IrBuilder.before(preheader.terminator());
  }

  /** Adds an induction variable. The other methods of this object do not see it. */
  Counter add(Type type, Sum start, Sum step) {
    Instruction phi = IrBuilder.before(loop.header().first()).phi(type);
    phi.addIncoming(start.build(before()), preheader);
    phi.addIncoming(
        Sum.add(IrBuilder.before(latch.terminator()), phi, step.build(before())), latch);
    return new Counter(phi, start, step);
  }

  /**
   * Erases the values that nothing needs, induction variables included. This object is invalid
   * afterwards.
   */
  void eraseUnused() {
    Set<Instruction> needed = new HashSet<>();
    Deque<Instruction> pending = new ArrayDeque<>();
    values.keySet().stream().filter(each -> !realUses(each).isEmpty()).forEach(pending::push);
    while (!pending.isEmpty()) {
      Instruction value = pending.pop();
      if (needed.add(value)) {
        for (Value operand : value.operands()) {
          if (operand instanceof Instruction source && values.containsKey(source)) {
            pending.push(source);
          }
        }
      }
    }
    values.keySet().stream().filter(each -> !needed.contains(each)).forEach(Instruction::erase);
  }
}
