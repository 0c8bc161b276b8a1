package dev.jtblgen.codegen.internal.transform;

import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Use;
import dev.jtblgen.ir.Value;
import dev.jtblgen.ir.analysis.ControlFlow;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/** Applies {@link ConstantFolding} and {@link Identities} until neither finds anything. */
final class Simplifier {
  private final Deque<Instruction> work = new ArrayDeque<>();

  /** By number. It grows, since rules make instructions. */
  private boolean[] isQueued = {};

  private boolean changed;

  private Simplifier() {}

  /** Returns whether anything changed. */
  static boolean run(ControlFlow flow, DataLayout layout) {
    Simplifier pass = new Simplifier();
    for (BasicBlock block : flow.reversePostOrder()) {
      for (Instruction each = block.first(); each != null; each = each.next()) {
        pass.enqueue(each);
      }
    }
    while (!pass.work.isEmpty()) {
      Instruction instruction = pass.work.pop();
      pass.isQueued[instruction.number()] = false;
      if (instruction.hasUses()) {
        pass.visit(instruction, layout);
      }
    }
    return pass.changed;
  }

  private void visit(Instruction instruction, DataLayout layout) {
    // Following each replacement at once keeps a long chain to one sweep.
    for (Instruction current = instruction; current != null; ) {
      Instruction before = current.previous();
      Value simpler = ConstantFolding.fold(current, layout);
      simpler = simpler != null ? simpler : new Identities(current, layout).simplify();
      if (simpler == null) {
        return;
      }
      changed = true;
      boolean fresh = current.previous() != before;
      for (Use use : current.uses()) {
        enqueue(use.user());
      }
      current.replaceWith(simpler);
      current = fresh ? (Instruction) simpler : null;
    }
  }

  private void enqueue(Instruction instruction) {
    if (instruction.type() == Type.VOID || !instruction.isAttached()) {
      return;
    }
    int number = instruction.number();
    if (number >= isQueued.length) {
      isQueued = Arrays.copyOf(isQueued, 2 * number + 1);
    }
    if (!isQueued[number]) {
      isQueued[number] = true;
      work.add(instruction);
    }
  }
}
