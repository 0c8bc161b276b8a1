package dev.jtblgen.codegen.internal.transform;

import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Use;
import dev.jtblgen.ir.Value;
import dev.jtblgen.ir.analysis.ControlFlow;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Set;

/** Applies {@link ConstantFolding} and {@link Identities} until neither finds anything. */
final class Simplifier {
  private final Deque<Instruction> work = new ArrayDeque<>();
  private final Set<Instruction> queued = Collections.newSetFromMap(new IdentityHashMap<>());

  private Simplifier() {}

  static void run(IrFunction function, DataLayout layout) {
    Simplifier pass = new Simplifier();
    for (BasicBlock block : ControlFlow.of(function).reversePostOrder()) {
      for (Instruction instruction : block.instructions()) {
        pass.enqueue(instruction);
      }
    }
    while (!pass.work.isEmpty()) {
      Instruction instruction = pass.work.pop();
      pass.queued.remove(instruction);
      if (instruction.hasUses()) {
        pass.visit(instruction, layout);
      }
    }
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
      boolean fresh = current.previous() != before;
      for (Use use : current.uses()) {
        enqueue(use.user());
      }
      current.replaceWith(simpler);
      current = fresh ? (Instruction) simpler : null;
    }
  }

  private void enqueue(Instruction instruction) {
    if (instruction.type() != Type.VOID && queued.add(instruction)) {
      work.add(instruction);
    }
  }
}
