package dev.jtblgen.verify.internal.machine;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.mc.behaviour.Cell;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.machine.FlagModel;
import dev.jtblgen.model.internal.machine.MachineModel;
import dev.jtblgen.model.internal.register.RegisterModel;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What the compiler keeps in which registers, and so which an instruction must leave alone. */
public final class RegisterRoles {
  /** How an instruction is used. */
  public enum Use {
    PLAIN,
    CALL,
    TAIL_CALL,
    RETURN
  }

  /** A class with fewer members is taken to hold special registers, in which no values are kept. */
  private static final int LEAST_GENERAL_CLASS = 3;

  private final Target target;
  private final Set<String> reserved = new HashSet<>();
  private final Set<Cell> general = new HashSet<>();
  private final Set<Cell> acrossCalls = new HashSet<>();
  private final Set<Cell> frame = new HashSet<>();
  private final Set<Cell> zero = new HashSet<>();

  public RegisterRoles(Target target) {
    this.target = target;
    if (target.processor().isPresent()) {
      assign(target.machine().orElseThrow(), target.processor().get());
    }
  }

  private void assign(MachineModel machine, Processor processor) {
    List<String> ofFrame = new ArrayList<>(List.of(machine.stack().pointer()));
    machine.calls().linkRegister().ifPresent(ofFrame::add);
    frame.addAll(processor.cellsOf(ofFrame));
    zero.addAll(processor.cellsOf(machine.zeroRegister().stream().toList()));
    List<String> kept = new ArrayList<>(machine.reserved());
    kept.addAll(ofFrame);
    machine.zeroRegister().ifPresent(kept::add);
    RegisterModel registers = target.model().registers().orElseThrow();
    for (RegisterModel.RegisterClass each : registers.classes()) {
      for (String member : each.members()) {
        if (kept.stream().anyMatch(it -> processor.overlap(it, member))) {
          reserved.add(member);
        } else if (each.isAllocatable() && each.members().size() >= LEAST_GENERAL_CLASS) {
          general.addAll(processor.cellsOf(List.of(member)));
        }
      }
    }
    acrossCalls.addAll(processor.cellsOf(machine.calls().calleeSaved()));
    for (Definition action : target.records().derivedFrom("CCAction")) {
      if (action.hasField("RegList")) {
        acrossCalls.addAll(
            processor.cellsOf(action.getDefs("RegList").stream().map(target::nameOf).toList()));
      }
    }
  }

  /** Whether the allocator never hands out this register. */
  boolean isReserved(String register) {
    return reserved.contains(register);
  }

  /** The cells that must be as they were after an instruction that writes {@code outputs}. */
  Set<Cell> preservedBy(
      Instruction instruction, List<String> outputs, Use use, Processor processor) {
    Set<Cell> preserved = new HashSet<>(use == Use.PLAIN ? general : acrossCalls);
    if (use == Use.PLAIN || use == Use.TAIL_CALL) {
      preserved.addAll(frame);
    } else {
      preserved.removeAll(frame);
    }
    if (use == Use.PLAIN && target.flags().isPresent()) {
      FlagModel flags = target.flags().get();
      Set<String> kept = new HashSet<>(flags.flags().keySet());
      kept.removeAll(Flags.changedBy(instruction, target));
      preserved.addAll(processor.cellsOf(kept));
    }
    preserved.removeAll(processor.cellsOf(instruction.defs()));
    preserved.addAll(zero);
    preserved.removeAll(processor.cellsOf(outputs));
    return preserved;
  }
}
