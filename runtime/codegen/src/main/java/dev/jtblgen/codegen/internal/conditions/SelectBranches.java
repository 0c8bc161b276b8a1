package dev.jtblgen.codegen.internal.conditions;

import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Definition;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Parameter;
import dev.jtblgen.ir.Use;
import dev.jtblgen.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Replaces the selects that share a condition with one branch. It skips one arm, with the work that
 * only that arm needs. The values of the other arm are taken before the branch, which costs nothing
 * for those that can stay in their registers.
 */
final class SelectBranches {
  private static final int IF_TRUE = 1;
  private static final int IF_FALSE = 2;

  /** With so many instructions in each arm, a jump over the second arm pays. */
  private static final int WORTH_A_JUMP = 3;

  private final Value condition;

  /** In the order of the block. */
  private final List<Instruction> group = new ArrayList<>();

  private SelectBranches(Instruction last, Predicate<Instruction> needsBranch) {
    condition = last.operand(0);
    group.add(last);
    Set<Instruction> passed = new HashSet<>();
    Instruction each = last.previous();
    for (int seen = 0; seen < Sinking.WINDOW && each != null && !Sinking.isBarrier(each); seen++) {
      if (each.is(Opcode.SELECT)
          && each.operand(0).equals(condition)
          && needsBranch.test(each)
          && each.uses().stream().noneMatch(use -> passed.contains(use.user()))) {
        group.add(0, each);
      } else {
        passed.add(each);
      }
      each = each.previous();
    }
  }

  static void run(List<Instruction> selects, Predicate<Instruction> needsBranch) {
    // From the back, so that splitting a block moves each instruction only once.
    Deque<Instruction> pending = new ArrayDeque<>(selects);
    while (!pending.isEmpty()) {
      Instruction select = pending.removeLast();
      if (select.isAttached() && select.hasUses() && needsBranch.test(select)) {
        new SelectBranches(select, needsBranch).branch();
      }
    }
  }

  private void branch() {
    Instruction last = group.get(group.size() - 1);
    for (Instruction select : group.subList(0, group.size() - 1)) {
      select.moveBefore(last);
    }
    for (Instruction select : group) {
      for (int arm = IF_TRUE; arm <= IF_FALSE; arm++) {
        if (select.operand(arm) instanceof Instruction earlier && group.contains(earlier)) {
          select.setOperand(arm, earlier.operand(arm));
        }
      }
    }
    for (Instruction select : List.copyOf(group)) {
      if (!select.hasUses()) {
        group.remove(select);
        select.erase();
      }
    }
    Instruction first = group.get(0);
    List<Instruction> ofTrue = Sinking.exclusive(first, use -> isArm(use, IF_TRUE));
    List<Instruction> ofFalse = Sinking.exclusive(first, use -> isArm(use, IF_FALSE));
    boolean hasBoth =
        Math.min(ofTrue.size(), ofFalse.size()) >= WORTH_A_JUMP
            && !first.block().function().isOptimizedForSize();
    boolean skipsTrue = gain(IF_TRUE, ofTrue) - gain(IF_FALSE, ofFalse) > 0;

    BasicBlock start = first.block();
    BasicBlock join = start.splitAt(first, "select.end");
    BasicBlock fromFalse = hasBoth || !skipsTrue ? arm(start, join, ofFalse) : start;
    BasicBlock fromTrue = hasBoth || skipsTrue ? arm(start, join, ofTrue) : start;
    IrBuilder builder = new IrBuilder(start);
    builder.setPosition(last.position());
    builder
        .branch(
            condition,
            fromTrue.equals(start) ? join : fromTrue,
            fromFalse.equals(start) ? join : fromFalse)
        .setMetadata("prof", last.metadata().get("prof"));
    for (Instruction select : group) {
      Instruction phi = IrBuilder.before(select).phi(select.type());
      phi.addIncoming(select.operand(IF_TRUE), fromTrue);
      phi.addIncoming(select.operand(IF_FALSE), fromFalse);
      select.replaceWith(phi);
    }
  }

  private boolean isArm(Use use, int arm) {
    return use.index() == arm && group.contains(use.user());
  }

  private BasicBlock arm(BasicBlock start, BasicBlock join, List<Instruction> work) {
    BasicBlock block = start.addBlockAfter("select.arm");
    IrBuilder builder = new IrBuilder(block);
    builder.setPosition(group.get(0).position());
    Sinking.moveBefore(work, builder.branch(join));
    return block;
  }

  /**
   * A score for how much better it is to skip this arm than to compute its values before the
   * branch.
   */
  private int gain(int arm, List<Instruction> work) {
    int gain = 2 * work.size();
    for (Instruction select : group) {
      Value value = select.operand(arm);
      if (isCarried(value, select)) {
        gain -= 4;
      } else if (value instanceof Constant || !endsAt(value, select)) {
        gain += 3;
      }
    }
    return gain;
  }

  /** Whether the select gives the next value of a phi that is one of its arms. */
  private static boolean isCarried(Value value, Instruction select) {
    return value instanceof Instruction phi
        && phi.is(Opcode.PHI)
        && select.useCount() <= Sinking.WINDOW
        && select.uses().stream().anyMatch(use -> use.user().equals(phi));
  }

  /** Whether a value is probably not needed after the select. */
  private boolean endsAt(Value value, Instruction select) {
    boolean isNear =
        value instanceof Instruction source
            ? source.block().equals(select.block())
            : value instanceof Parameter
                && select.block().equals(select.block().function().entry());
    return isNear
        && ((Definition) value).useCount() <= Sinking.WINDOW
        && ((Definition) value)
            .uses().stream().allMatch(use -> group.contains(use.user()) || precedes(use.user()));
  }

  private boolean precedes(Instruction user) {
    Instruction each = group.get(0).previous();
    for (int seen = 0; seen < Sinking.WINDOW && each != null && !each.equals(user); seen++) {
      each = each.previous();
    }
    return user.equals(each) && !user.is(Opcode.PHI);
  }
}
