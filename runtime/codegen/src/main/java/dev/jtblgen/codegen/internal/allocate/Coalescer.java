package dev.jtblgen.codegen.internal.allocate;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.internal.machine.MachineFunction;
import dev.jtblgen.codegen.internal.machine.RegisterClasses;
import dev.jtblgen.mc.instruction.InstructionInfo;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand.VirtualRegister;
import java.util.HashMap;
import java.util.Map;

/** Gives the two sides of a copy one virtual register, if they are never live together. */
public final class Coalescer {
  private final Map<VirtualRegister, Interval> intervals;
  private final Map<VirtualRegister, VirtualRegister> mergedInto = new HashMap<>();

  private Coalescer(Map<VirtualRegister, Interval> intervals) {
    this.intervals = intervals;
  }

  public static void run(
      MachineFunction function, InstructionInfo instructions, RegisterClasses classes) {
    Coalescer coalescer = new Coalescer(Liveness.of(function, instructions));
    for (MachineInstruction instruction : function.instructions()) {
      // A narrower class would bind the whole of the value; the allocator takes those as hints.
      if (classes.isMove(instruction)
          && instruction.operand(0) instanceof VirtualRegister to
          && instruction.operand(1) instanceof VirtualRegister from
          && to.registerClass().equals(from.registerClass())) {
        coalescer.merge(coalescer.survivor(to), coalescer.survivor(from));
      }
    }
    function.replaceRegisters(coalescer::survivor);
    classes.removeIdleMoves(function);
  }

  private void merge(VirtualRegister first, VirtualRegister second) {
    Interval kept = requireNonNull(intervals.get(first));
    Interval added = requireNonNull(intervals.get(second));
    if (kept.rangeCount() < added.rangeCount()) {
      merge(second, first);
    } else if (!kept.overlaps(added)) {
      kept.addAll(added);
      mergedInto.put(second, first);
    }
  }

  private VirtualRegister survivor(VirtualRegister register) {
    VirtualRegister last = register;
    for (VirtualRegister next = register; next != null; next = mergedInto.get(next)) {
      last = next;
    }
    // Point the whole chain at its end, or a long run of copies would take quadratic time.
    VirtualRegister step = register;
    while (!step.equals(last)) {
      step = requireNonNull(mergedInto.put(step, last));
    }
    return last;
  }
}
