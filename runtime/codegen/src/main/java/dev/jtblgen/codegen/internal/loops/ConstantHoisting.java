package dev.jtblgen.codegen.internal.loops;

import dev.jtblgen.codegen.internal.machine.RegisterClasses;
import dev.jtblgen.codegen.spi.Implicit;
import dev.jtblgen.codegen.spi.MachineFunction;
import dev.jtblgen.mc.instruction.InstructionDescriptor;
import dev.jtblgen.mc.instruction.InstructionFlag;
import dev.jtblgen.mc.instruction.InstructionInfo;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.MachineOperand.VirtualRegister;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Materializes a constant, or a part of an address, once for several uses, and hoists it out of
 * loops. This runs after selection, which decides what needs a register at all. If registers then
 * run short, the allocator rematerializes the constant at its uses.
 */
final class ConstantHoisting {
  /**
   * The cost of keeping a value across a call, in a register that the function must save and
   * restore.
   */
  private static final double SAVING = 2;

  private static final int DEEPEST = 12;

  /** An instruction that makes a constant, at an index of a block. */
  private record Materialization(
      MachineInstruction instruction, int block, int index, double gain) {
    VirtualRegister register() {
      return (VirtualRegister) instruction.operand(0);
    }
  }

  private final MachineFunction function;
  private final InstructionInfo instructions;
  private final MachineFlow flow;
  private final NaturalLoops nest;
  private final Map<VirtualRegister, VirtualRegister> replaced = new HashMap<>();

  /** The numbers of the registers whose materializations are removed. Each has no other writer. */
  private final BitSet removed = new BitSet();

  private final Map<Integer, List<MachineInstruction>> hoisted = new HashMap<>();

  private ConstantHoisting(MachineFunction function, InstructionInfo instructions) {
    this.function = function;
    this.instructions = instructions;
    this.flow = new MachineFlow(function, instructions);
    this.nest = flow.nest();
  }

  static void run(MachineFunction function, InstructionInfo instructions, RegisterClasses classes) {
    ConstantHoisting pass = new ConstantHoisting(function, instructions);
    for (List<Materialization> alike : pass.find(classes)) {
      List<Materialization> left = new ArrayList<>();
      pass.hoist(alike, NaturalLoops.NONE, 0, left);
      pass.reuse(left);
    }
    pass.rewrite();
  }

  private Collection<List<Materialization>> find(RegisterClasses classes) {
    // Each holds the numbers of virtual registers.
    BitSet written = new BitSet();
    BitSet changing = new BitSet();
    BitSet operands = new BitSet();
    List<MachineInstruction> copies = new ArrayList<>();
    for (MachineInstruction each : function.instructions()) {
      int outputs = instructions.describe(each.opcode()).outputCount();
      boolean isCopy = classes.isMove(each);
      boolean updates = updatesInputs(each);
      for (int at = 0; at < each.operands().size(); at++) {
        MachineOperand operand = each.operand(at);
        if (!(wholeOf(operand) instanceof VirtualRegister whole)) {
          continue;
        }
        int number = whole.number();
        if (updates
            || (at < outputs && written.get(number))
            || operand instanceof MachineOperand.Part) {
          changing.set(number);
        } else if (at >= outputs && !isCopy) {
          operands.set(number);
        }
        if (at < outputs) {
          written.set(number);
        }
      }
      if (isCopy) {
        copies.add(each);
      }
    }
    Set<MachineOperand> otherSources = new HashSet<>();
    for (MachineInstruction each : copies) {
      // A base reaches its accesses through a copy.
      MachineOperand to = each.operand(0);
      if (isIn(to, operands) ? !isIn(to, changing) : otherSources.contains(to)) {
        if (each.operand(1) instanceof VirtualRegister source) {
          operands.set(source.number());
        } else {
          otherSources.add(each.operand(1));
        }
      }
    }
    Map<MachineInstruction, List<Materialization>> alike = new LinkedHashMap<>();
    for (int block : nest.dominators().preorder()) {
      List<MachineInstruction> code = flow.block(block).instructions();
      for (int index = 0; index < code.size(); index++) {
        MachineInstruction each = code.get(index);
        if (makesConstant(each) && !isIn(each.operand(0), changing)) {
          // A copy is left where a constant was made for a particular register.
          int gain = lengthOf(each) - (isIn(each.operand(0), operands) ? 0 : 1);
          if (gain > 0) {
            Materialization materialization =
                new Materialization(each, block, index, gain * flow.frequency(block));
            alike
                .computeIfAbsent(
                    each.withOperand(
                        0, new VirtualRegister(materialization.register().registerClass(), 0)),
                    unused -> new ArrayList<>())
                .add(materialization);
          }
        }
      }
    }
    return alike.values();
  }

  private static boolean isIn(MachineOperand operand, BitSet numbers) {
    return operand instanceof VirtualRegister register && numbers.get(register.number());
  }

  static boolean updatesInputs(MachineInstruction instruction) {
    for (MachineOperand operand : instruction.operands()) {
      if (operand instanceof Implicit.UpdatesInputs) {
        return true;
      }
    }
    return false;
  }

  private boolean makesConstant(MachineInstruction instruction) {
    InstructionDescriptor descriptor = instructions.describe(instruction.opcode());
    boolean isCheap =
        descriptor.has(InstructionFlag.IS_RE_MATERIALIZABLE)
            || descriptor.has(InstructionFlag.IS_AS_CHEAP_AS_A_MOVE);
    if (!isCheap || !isPure(descriptor) || !(instruction.operand(0) instanceof VirtualRegister)) {
      return false;
    }
    for (int at = 1; at < instruction.operands().size(); at++) {
      MachineOperand each = instruction.operand(at);
      if (!(each instanceof MachineOperand.Immediate
          || each instanceof MachineOperand.FloatImmediate
          || each instanceof MachineOperand.Symbolic)) {
        return false;
      }
    }
    return true;
  }

  /** Whether an instruction does nothing but give one result from its operands. */
  static boolean isPure(InstructionDescriptor descriptor) {
    return descriptor.outputCount() == 1
        && !descriptor.has(InstructionFlag.HAS_SIDE_EFFECTS)
        && !descriptor.has(InstructionFlag.MAY_LOAD)
        && !descriptor.has(InstructionFlag.MAY_STORE)
        && !descriptor.has(InstructionFlag.IS_CALL)
        && !descriptor.has(InstructionFlag.IS_BRANCH)
        && descriptor.implicitUses().isEmpty()
        && descriptor.implicitDefs().isEmpty();
  }

  static MachineOperand wholeOf(MachineOperand operand) {
    return operand instanceof MachineOperand.Part part ? part.whole() : operand;
  }

  private int lengthOf(MachineInstruction instruction) {
    return Math.max(1, instructions.describe(instruction.opcode()).steps().size());
  }

  /** Hoists materializations out of the outermost loops, within {@code outer}, where that pays. */
  private void hoist(
      List<Materialization> materializations, int outer, int depth, List<Materialization> left) {
    if (depth == DEEPEST) {
      left.addAll(materializations);
      return;
    }
    Map<Integer, List<Materialization>> byLoop = new LinkedHashMap<>();
    for (Materialization each : materializations) {
      int loop = nest.headerOf(each.block());
      while (loop != outer && nest.outerHeader(loop) != outer) {
        loop = nest.outerHeader(loop);
      }
      (loop == outer ? left : byLoop.computeIfAbsent(loop, key -> new ArrayList<>())).add(each);
    }
    byLoop.forEach(
        (loop, inside) -> {
          int before = nest.dominators().parent(loop);
          MachineInstruction first = inside.get(0).instruction();
          double cost = lengthOf(first) * flow.frequency(before);
          double saving = flow.hasCall(loop) ? SAVING : 0;
          if (gainOf(inside) <= cost + saving) {
            hoist(inside, loop, depth + 1, left);
            return;
          }
          inside.forEach(each -> replace(each, inside.get(0)));
          left.add(new Materialization(first, before, Integer.MAX_VALUE, cost));
        });
  }

  private static double gainOf(List<Materialization> materializations) {
    return materializations.stream().mapToDouble(Materialization::gain).sum();
  }

  /** Drops the materializations that another dominates. */
  private void reuse(List<Materialization> materializations) {
    materializations.sort(
        Comparator.comparingInt((Materialization each) -> flow.preorderOf(each.block()))
            .thenComparingInt(Materialization::index));
    int end;
    for (int start = 0; start < materializations.size(); start = end) {
      Materialization first = materializations.get(start);
      for (end = start + 1;
          end < materializations.size() && dominates(first, materializations.get(end)); ) {
        end++;
      }
      List<Materialization> tree = materializations.subList(start, end);
      Map<Long, Materialization> byStretch = new LinkedHashMap<>();
      List<Materialization> kept = new ArrayList<>();
      for (Materialization each : tree) {
        Materialization earlier = byStretch.get(flow.stretchAt(each.block(), each.index()));
        if (earlier != null && dominates(earlier, each)) {
          replace(each, earlier);
        } else {
          byStretch.put(flow.stretchAt(each.block(), each.index()), each);
          kept.add(each);
        }
      }
      List<Materialization> acrossCalls = kept.subList(1, kept.size());
      if (gainOf(acrossCalls) > SAVING) {
        acrossCalls.forEach(each -> replace(each, first));
        acrossCalls.clear();
      }
      for (Materialization each : kept) {
        if (each.index() == Integer.MAX_VALUE) {
          hoisted.computeIfAbsent(each.block(), key -> new ArrayList<>()).add(each.instruction());
        }
      }
    }
  }

  private boolean dominates(Materialization above, Materialization below) {
    return nest.dominators().dominates(above.block(), below.block());
  }

  private void replace(Materialization old, Materialization kept) {
    removed.set(old.register().number());
    if (!old.register().equals(kept.register())) {
      replaced.put(old.register(), kept.register());
    }
  }

  private void rewrite() {
    if (removed.isEmpty()) {
      return;
    }
    Predicate<MachineInstruction> isRemoved =
        it -> !it.operands().isEmpty() && isIn(it.operand(0), removed) && makesConstant(it);
    function.blocks().forEach(block -> block.instructions().removeIf(isRemoved));
    hoisted.forEach(flow::append);
    function.replaceRegisters(
        register -> {
          VirtualRegister last = register;
          for (VirtualRegister next = register; next != null; next = replaced.get(last)) {
            last = next;
          }
          return last;
        });
  }
}
