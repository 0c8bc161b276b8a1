package dev.jtblgen.codegen.internal.flags;

import dev.jtblgen.codegen.spi.MachineBlock;
import dev.jtblgen.codegen.spi.MachineFunction;
import dev.jtblgen.mc.instruction.InstructionFlag;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.machine.FlagTable.Code;
import dev.jtblgen.mc.machine.FlagTable.Comparison;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Removes a comparison if, on every path, the flags already hold what its reader tests. It runs
 * after register allocation, so it sees every instruction that changes flags.
 */
final class ComparisonSharing {
  /** How many instructions one search looks at, which keeps the pass linear. */
  private static final int REACH = 96;

  private final InstructionEffects effects;
  private final Edges edges;

  /** The comparisons that stay because a reader other than their own now relies on them. */
  private final Set<FlagTest> reliedOn = new HashSet<>();

  ComparisonSharing(InstructionEffects effects, Edges edges) {
    this.effects = effects;
    this.edges = edges;
  }

  void run(MachineFunction function) {
    for (MachineBlock block : function.blocks()) {
      List<MachineInstruction> code = block.instructions();
      for (int at = 0; at + 1 < code.size(); at++) {
        Mark.Compares mark = Mark.on(code.get(at), Mark.Compares.class);
        Mark.Reads reader = Mark.on(code.get(at + 1), Mark.Reads.class);
        if (mark != null
            && reader != null
            && !reliedOn.contains(mark.test())
            && (drop(block, at, mark.test(), false) || drop(block, at, mark.test(), true))) {
          code.remove(at);
        }
      }
    }
  }

  private boolean drop(MachineBlock block, int at, FlagTest test, boolean mayUseTwin) {
    List<MachineInstruction> code = block.instructions();
    MachineInstruction comparison = Mark.removeAll(code.get(at));
    for (Code wanted : codesFor(test, comparison)) {
      Search search = new Search(test, comparison, wanted, mayUseTwin);
      if (!search.succeeds(block, at, search.operands)) {
        continue;
      }
      MachineInstruction reader = test.retested(code.get(at + 1), wanted);
      if (reader != null) {
        code.set(at + 1, reader.plus(new Mark.Reads(test, wanted, comparison)));
        search.commit.forEach(Runnable::run);
        return true;
      }
    }
    return false;
  }

  /** The codes that could answer the question, after one comparison or another. */
  private Set<Code> codesFor(FlagTest test, MachineInstruction comparison) {
    Set<Code> codes = new LinkedHashSet<>(List.of(test.code()));
    for (FlagQuery form : questionsOf(test, comparison)) {
      for (Comparison each : effects.table().comparisons()) {
        Code code = FlagQuery.codeFor(each, form.relation(), form.type());
        if (code != null) {
          codes.add(code);
        }
      }
    }
    return codes;
  }

  static List<FlagQuery> questionsOf(FlagTest test, MachineInstruction comparison) {
    return test.compared()
        .map(it -> FlagState.of(it, comparison).asking(test.relation()).forms())
        .orElse(List.of());
  }

  /** Goes backwards to the instructions that last changed the flags of one code. */
  private final class Search {
    private final FlagTest test;
    private final MachineInstruction comparison;
    private final Code code;
    private final List<MachineOperand> operands;
    private final Map<MachineBlock, List<MachineOperand>> entered = new HashMap<>();
    private final List<Runnable> commit = new ArrayList<>();
    private boolean mayUseTwin;
    private int budget = REACH;

    Search(FlagTest test, MachineInstruction comparison, Code code, boolean mayUseTwin) {
      this.test = test;
      this.comparison = comparison;
      this.code = code;
      this.operands = comparison.operands();
      this.mayUseTwin = mayUseTwin;
    }

    /** {@code held} says where the comparison's operands are before instruction {@code end}. */
    boolean succeeds(MachineBlock block, int end, List<MachineOperand> held) {
      List<MachineInstruction> instructions = block.instructions();
      List<MachineOperand> places = held;
      for (int at = end - 1; at >= 0; at--) {
        MachineInstruction each = instructions.get(at);
        if (--budget < 0) {
          return false;
        }
        if (mayUseTwin && becomesTwin(instructions, at, places)) {
          return true;
        }
        if ((effects.flagsWritten(each) & code.flags()) != 0) {
          Mark.Compares mark = Mark.on(each, Mark.Compares.class);
          if (mark != null) {
            commit.add(() -> reliedOn.add(mark.test()));
          }
          // In a loop, the search may reach the comparison that it is trying to remove.
          return (mark == null || !mark.test().equals(test))
              && (answers(instructions, at, each.opcode(), places)
                  || repeats(instructions, at, places));
        }
        mayUseTwin &= Mark.on(each, Mark.class) == null;
        places = before(each, places);
        if (places.isEmpty()) {
          return false;
        }
      }
      return succeedsAbove(block, places);
    }

    private boolean succeedsAbove(MachineBlock block, List<MachineOperand> places) {
      mayUseTwin = false;
      List<MachineOperand> earlier = entered.putIfAbsent(block, places);
      if (earlier != null) {
        return earlier.equals(places);
      }
      return --budget >= 0
          && !edges.isEntry(block)
          && edges.predecessors(block).stream()
              .allMatch(
                  from ->
                      (edges.flagsLost(from, block) & code.flags()) == 0
                          && succeeds(from, from.instructions().size(), places));
    }

    /** Where the same values are before an instruction; empty if it makes one of them. */
    private List<MachineOperand> before(MachineInstruction each, List<MachineOperand> places) {
      List<MachineOperand> earlier = new ArrayList<>(places);
      for (int at = 0; at < places.size(); at++) {
        if (effects.isCopy(each) && each.operand(0).equals(places.get(at))) {
          earlier.set(at, each.operand(1));
        } else if (effects.overwrites(each, places.get(at))) {
          return List.of();
        }
      }
      return earlier;
    }

    private boolean becomesTwin(List<MachineInstruction> all, int at, List<MachineOperand> places) {
      MachineInstruction plain = all.get(at);
      Opcode twin = effects.table().twin(plain.opcode()).orElse(null);
      // The flag-setting variant must not clobber other flags, which may be live past both
      // instructions.
      long harmless = effects.flagsWritten(plain) | effects.flagsWritten(comparison);
      if (twin == null
          || Mark.on(plain, Mark.class) != null
          || (effects.flagsWritten(twin) & ~harmless) != 0
          || !answers(all, at, twin, places)) {
        return false;
      }
      commit.add(
          () ->
              all.set(
                  at,
                  new MachineInstruction(
                      twin, plain.operands(), plain.memory(), plain.position().orElse(null))));
      return true;
    }

    private boolean answers(
        List<MachineInstruction> all, int at, Opcode opcode, List<MachineOperand> places) {
      for (FlagState.After left : FlagState.after(all.get(at), opcode, effects)) {
        for (FlagQuery form : questionsOf(test, comparison.withOperands(places))) {
          if (left.state().answersBy(code, form)
              && isSame(all, at, form.left(), left.state().left(), left.leftIsOutput())
              && isSame(all, at, form.right(), left.state().right(), left.rightIsOutput())) {
            return true;
          }
        }
      }
      return false;
    }

    /** A comparison that folds a shift or a mask can still be the same instruction again. */
    private boolean repeats(List<MachineInstruction> all, int at, List<MachineOperand> places) {
      MachineInstruction earlier = all.get(at);
      boolean isSame =
          test.compared().isEmpty()
              && code.equals(test.code())
              && earlier.opcode().equals(comparison.opcode())
              && !effects.has(earlier, InstructionFlag.MAY_LOAD)
              && earlier.memory().isEmpty()
              && !test.foldsLoad()
              && effects.describe(earlier).implicitUses().isEmpty();
      for (int index = 0; isSame && index < places.size(); index++) {
        isSame = isSame(all, at, places.get(index), earlier.operand(index), false);
      }
      return isSame;
    }

    /** Whether {@code place}, after an instruction, holds the value of one of its operands. */
    private boolean isSame(
        List<MachineInstruction> all,
        int at,
        MachineOperand place,
        MachineOperand operand,
        boolean isOutput) {
      if (isOutput) {
        return place.equals(operand);
      }
      return !effects.overwrites(all.get(at), place)
          && (place.equals(operand) || origin(all, at, place).equals(origin(all, at, operand)));
    }

    /** The register that a value was copied from, and the instruction that put it there. */
    private List<Object> origin(List<MachineInstruction> all, int end, MachineOperand place) {
      MachineOperand holder = place;
      for (int at = end - 1; at >= Math.max(0, end - REACH); at--) {
        MachineInstruction each = all.get(at);
        if (effects.isCopy(each) && each.operand(0).equals(holder)) {
          holder = each.operand(1);
        } else if (effects.overwrites(each, holder)) {
          return List.of(holder, at);
        }
      }
      return List.of(holder);
    }
  }
}
