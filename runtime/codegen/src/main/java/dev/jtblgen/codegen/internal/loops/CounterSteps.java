package dev.jtblgen.codegen.internal.loops;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Use;
import dev.jtblgen.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Lets an induction variable be incremented in its own register, which requires the old value to be
 * dead after the increment. So the increment comes late, accesses add their offsets to the old
 * value, and code after the loop uses whichever value the register has at that exit.
 */
final class CounterSteps {
  private final Inductions inductions;
  private final Loop loop;
  private final Costs costs;

  /** The blocks that only an edge from the loop leads to. */
  private final List<BasicBlock> exits = new ArrayList<>();

  /** More would take too long to search. */
  private static final int MOST_EXITS = 16;

  private CounterSteps(Inductions inductions, Costs costs) {
    this.inductions = inductions;
    this.loop = inductions.loop();
    this.costs = costs;
    for (BasicBlock block : loop.ownBlocks()) {
      for (BasicBlock target : block.successors()) {
        if (!loop.contains(target) && target.hasOnePredecessor() && exits.size() < MOST_EXITS) {
          exits.add(target);
        }
      }
    }
  }

  static void place(Inductions inductions, Costs costs) {
    Map<Inductions.Counter, List<Instruction>> members = new LinkedHashMap<>();
    inductions
        .values()
        .forEach(
            (value, sum) -> {
              Inductions.Counter counter = inductions.counterOf(sum);
              if (counter != null && counter.step().isConstant()) {
                members.computeIfAbsent(counter, key -> new ArrayList<>()).add(value);
              }
            });
    members.forEach(new CounterSteps(inductions, costs)::place);
  }

  private void place(Inductions.Counter counter, List<Instruction> members) {
    Instruction phi = counter.phi();
    Instruction next = inductions.nextOf(counter);
    Map<List<Object>, Value> afterLoop = new HashMap<>();
    for (Instruction member : members) {
      long offset = requireNonNull(inductions.values().get(member)).constant();
      for (Use use : member.uses()) {
        if (!loop.contains(placeOf(use))) {
          BasicBlock exit =
              exits.stream()
                  .filter(it -> loop.dominates(it, placeOf(use)))
                  .findFirst()
                  .orElse(null);
          if (exit != null) {
            use.set(
                afterLoop.computeIfAbsent(
                    List.of(exit, offset), key -> valueAt(exit, counter, offset)));
          }
        } else if (member.equals(next)
            && inductions.isAddress(use)
            && !costs.hasIncrements()
            && costs.foldsOffset(use.user(), offset)) {
          use.set(plus(IrBuilder.before(use.user()), counter, phi, offset));
        }
      }
    }
    Set<Instruction> users = new HashSet<>();
    for (Use use : next.uses()) {
      if (!placeOf(use).equals(inductions.latch())) {
        return;
      }
      users.add(use.user());
    }
    Instruction first = inductions.latch().firstNonPhi();
    while (!users.contains(first) && first.next() != null) {
      first = requireNonNull(first.next());
    }
    next.moveBefore(first);
  }

  /** Where a use needs its value. */
  private static BasicBlock placeOf(Use use) {
    Instruction user = use.user();
    return user.is(Opcode.PHI) ? user.incomingBlock(use.index() / 2) : user.block();
  }

  private Value valueAt(BasicBlock exit, Inductions.Counter counter, long offset) {
    BasicBlock from = exit.predecessors().get(0);
    Instruction next = inductions.nextOf(counter);
    boolean hasStepped =
        from.equals(inductions.latch())
            || (loop.dominates(next.block(), from) && isUsedEarly(next));
    if (!hasStepped) {
      return plus(IrBuilder.before(exit.firstNonPhi()), counter, counter.phi(), offset);
    }
    // The step may overflow where the value that was asked for does not.
    next.setFlags(Set.of());
    // The value passes through a phi, or selection would fold the increment into the offset and use
    // the old value.
    Instruction stepped = IrBuilder.before(exit.first()).phi(next.type());
    stepped.addIncoming(next, from);
    return plus(
        IrBuilder.before(exit.firstNonPhi()), counter, stepped, offset - counter.step().constant());
  }

  private boolean isUsedEarly(Instruction next) {
    return inductions.realUses(next).stream()
        .anyMatch(
            use ->
                !inductions.isAddress(use)
                    && loop.contains(use.user().block())
                    && !placeOf(use).equals(inductions.latch()));
  }

  private static Value plus(
      IrBuilder builder, Inductions.Counter counter, Value value, long offset) {
    return Sum.add(builder, value, Constant.Int.of(counter.step().type(), offset));
  }
}
