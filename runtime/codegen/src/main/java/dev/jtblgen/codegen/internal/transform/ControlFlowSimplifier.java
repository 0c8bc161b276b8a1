package dev.jtblgen.codegen.internal.transform;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Types;
import dev.jtblgen.ir.Value;
import dev.jtblgen.ir.analysis.ControlFlow;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Folds decided branches, bypasses empty blocks, joins straight lines and turns the smallest ifs
 * into selects. It copies nothing, and no call or access runs under a different condition than
 * before. Empty blocks before a loop's header stay: they keep nested loops apart, and so say where
 * threads meet again.
 */
final class ControlFlowSimplifier {
  /** How many instructions of an arm may run whether they are needed or not. */
  private static final int MAX_SPECULATED = 2;

  private static final int MAX_SELECTS = 4;

  private boolean changed;

  private ControlFlowSimplifier() {}

  /** Returns whether anything changed, which invalidates {@code before}. */
  static boolean run(IrFunction function, ControlFlow before) {
    ControlFlowSimplifier pass = new ControlFlowSimplifier();
    for (BasicBlock block : function.blocks()) {
      pass.foldBranch(block);
    }
    if (pass.changed) {
      UnreachableBlocks.remove(function);
    }
    ControlFlow flow = pass.changed ? ControlFlow.of(function) : before;
    List<BasicBlock> blocks = flow.reversePostOrder();
    Set<BasicBlock> headers = new HashSet<>();
    for (BasicBlock block : blocks) {
      for (BasicBlock successor : block.successors()) {
        if (flow.number(successor) <= flow.number(block)) {
          headers.add(successor);
        }
      }
    }
    // Backwards, so that an edge moves once and inner ifs go before outer ones.
    for (int i = blocks.size() - 1; i >= 0; i--) {
      BasicBlock block = blocks.get(i);
      if (block.isAttached()) {
        pass.convertIf(block);
        if (i > 0 && !headers.contains(block)) {
          pass.bypass(block, headers);
        }
      }
    }
    for (BasicBlock block : blocks) {
      if (block.isAttached()) {
        pass.absorbSuccessors(block);
      }
    }
    return pass.changed;
  }

  private void foldBranch(BasicBlock block) {
    Instruction branch = block.terminator();
    if (branch.operandCount() < 2) {
      return;
    }
    Value target = null;
    Value condition = branch.operand(0);
    if (branch.is(Opcode.BR)) {
      if (condition instanceof Constant.Int || branch.operand(1).equals(branch.operand(2))) {
        target = branch.operand(condition.equals(Constant.TRUE) ? 1 : 2);
      }
    } else if (branch.is(Opcode.SWITCH) && condition instanceof Constant.Int) {
      target = branch.operand(1);
      for (int i = 2; i < branch.operandCount(); i += 2) {
        target = branch.operand(i).equals(condition) ? branch.operand(i + 1) : target;
      }
    }
    if (target instanceof BasicBlock only) {
      OutgoingEdges.keepOnly(block, only);
      changed = true;
    }
  }

  private static @Nullable BasicBlock jumpTarget(BasicBlock block) {
    Instruction branch = block.terminator();
    return branch.is(Opcode.BR) && branch.operand(0) instanceof BasicBlock target ? target : null;
  }

  private void bypass(BasicBlock block, Set<BasicBlock> headers) {
    BasicBlock target = jumpTarget(block);
    if (target != null
        && block.first() == block.terminator()
        && !target.first().is(Opcode.PHI)
        && !headers.contains(target)
        && block.uses().stream().noneMatch(use -> use.user().is(Opcode.INDIRECTBR))) {
      block.replaceAllUsesWith(target);
      block.erase();
      changed = true;
    }
  }

  private void absorbSuccessors(BasicBlock block) {
    for (BasicBlock next = jumpTarget(block);
        next != null && next.hasOnePredecessor();
        next = jumpTarget(block)) {
      block.terminator().erase();
      for (Instruction instruction : next.instructions()) {
        if (instruction.is(Opcode.PHI)) {
          instruction.replaceWith(instruction.incomingValue(0));
        } else {
          block.append(instruction);
        }
      }
      // Only the phis of its successors still name it.
      next.replaceAllUsesWith(block);
      next.erase();
      changed = true;
    }
  }

  private void convertIf(BasicBlock block) {
    Instruction branch = block.terminator();
    if (!branch.is(Opcode.BR) || branch.operandCount() == 1) {
      return;
    }
    BasicBlock ifTrue = (BasicBlock) branch.operand(1);
    BasicBlock ifFalse = (BasicBlock) branch.operand(2);
    BasicBlock join = beyond(ifTrue);
    if (join == ifFalse || beyond(ifFalse) == ifTrue) {
      join = join == ifFalse ? ifFalse : ifTrue;
    } else if (join != beyond(ifFalse)) {
      return;
    }
    List<Instruction> phis = join.phis();
    if (ifTrue == ifFalse || join == block || phis.size() > MAX_SELECTS) {
      return;
    }
    for (Instruction phi : phis) {
      if (Types.isAggregate(phi.type()) || phi.type() instanceof Type.Target) {
        return;
      }
    }
    for (BasicBlock arm : List.of(ifTrue, ifFalse)) {
      while (arm != join && arm.first() != arm.terminator()) {
        arm.first().moveBefore(branch);
      }
    }
    IrBuilder builder = IrBuilder.before(branch);
    List<Value> selected = new ArrayList<>();
    for (Instruction phi : phis) {
      Value whenTrue = phi.incomingValueFor(ifTrue == join ? block : ifTrue);
      Value whenFalse = phi.incomingValueFor(ifFalse == join ? block : ifFalse);
      selected.add(builder.select(branch.operand(0), whenTrue, whenFalse));
    }
    builder.branch(join);
    branch.erase();
    for (BasicBlock arm : List.of(ifTrue, ifFalse)) {
      for (Instruction phi : phis) {
        phi.removeIncoming(phi.incomingIndex(arm == join ? block : arm));
      }
      if (arm != join) {
        arm.erase();
      }
    }
    for (int i = 0; i < phis.size(); i++) {
      phis.get(i).addIncoming(selected.get(i), block);
    }
    changed = true;
  }

  /** The successor of an arm that is cheap and safe to speculate; otherwise the arm itself. */
  private static BasicBlock beyond(BasicBlock arm) {
    BasicBlock target = jumpTarget(arm);
    if (target == null || !arm.hasOnePredecessor()) {
      return arm;
    }
    int count = 0;
    for (Instruction each = arm.first();
        each != arm.terminator();
        each = requireNonNull(each.next())) {
      if (++count > MAX_SPECULATED || !isCheap(each)) {
        return arm;
      }
    }
    return target;
  }

  private static boolean isCheap(Instruction instruction) {
    return switch (instruction.opcode()) {
      case ADD, SUB, AND, OR, XOR, SHL, LSHR, ASHR, TRUNC, ZEXT, SEXT, ICMP, FCMP, FNEG, SELECT ->
          !(instruction.type() instanceof Type.Vector);
      default -> false;
    };
  }
}
