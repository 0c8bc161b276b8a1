package dev.jtblgen.codegen.internal.allocate;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.internal.machine.MachineBlock;
import dev.jtblgen.codegen.internal.machine.MachineFunction;
import dev.jtblgen.mc.instruction.InstructionDescriptor;
import dev.jtblgen.mc.instruction.InstructionInfo;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand.VirtualRegister;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds where each virtual register is live. Instruction k reads at slot 2k and writes at 2k + 1,
 * so an output may share a register with an input that dies there.
 */
final class Liveness {
  private final InstructionInfo instructions;
  private final Map<VirtualRegister, Interval> intervals = new LinkedHashMap<>();
  private final Map<VirtualRegister, List<Summary>> readFromOutside = new HashMap<>();

  /** What is known of one block. */
  private static final class Summary {
    final int start;
    final int end;
    final List<Summary> predecessors = new ArrayList<>();
    final Map<VirtualRegister, Integer> lastWrite = new HashMap<>();
    @Nullable VirtualRegister lastLiveOut;

    Summary(int start, int end) {
      this.start = start;
      this.end = end;
    }
  }

  private Liveness(InstructionInfo instructions) {
    this.instructions = instructions;
  }

  /** The interval of each register, in order of first mention. */
  static Map<VirtualRegister, Interval> of(MachineFunction function, InstructionInfo instructions) {
    Liveness liveness = new Liveness(instructions);
    Map<MachineBlock, Summary> summaries = new HashMap<>();
    int slot = 0;
    for (MachineBlock block : function.blocks()) {
      Summary summary = new Summary(slot, slot + 2 * block.instructions().size());
      summaries.put(block, summary);
      liveness.scan(block, summary);
      slot = summary.end;
    }
    summaries.forEach(
        (block, summary) ->
            block
                .successors()
                .forEach(next -> requireNonNull(summaries.get(next)).predecessors.add(summary)));
    liveness.readFromOutside.forEach(liveness::extendUpwards);
    return liveness.intervals;
  }

  private void scan(MachineBlock block, Summary summary) {
    int slot = summary.start;
    for (MachineInstruction instruction : block.instructions()) {
      InstructionDescriptor descriptor = instructions.describe(instruction.opcode());
      // Backwards, so that the inputs come before the outputs.
      for (int index = instruction.operands().size() - 1; index >= 0; index--) {
        if (!(instruction.operand(index) instanceof VirtualRegister register)) {
          continue;
        }
        Interval interval = intervals.computeIfAbsent(register, key -> new Interval());
        if (index < descriptor.outputCount()) {
          int start = descriptor.operands().get(index).isEarlyClobber() ? slot : slot + 1;
          interval.add(start, slot + 2);
          summary.lastWrite.put(register, start);
        } else {
          interval.add(summary.lastWrite.getOrDefault(register, summary.start), slot + 1);
          if (!summary.lastWrite.containsKey(register)) {
            readFromOutside.computeIfAbsent(register, key -> new ArrayList<>()).add(summary);
          }
        }
      }
      slot += 2;
    }
  }

  /** Walks back from the blocks that need a register on entry, as far as its writes. */
  private void extendUpwards(VirtualRegister register, List<Summary> readers) {
    Interval interval = requireNonNull(intervals.get(register));
    Deque<Summary> liveIn = new ArrayDeque<>(readers);
    while (!liveIn.isEmpty()) {
      for (Summary block : liveIn.pop().predecessors) {
        if (!register.equals(block.lastLiveOut)) {
          block.lastLiveOut = register;
          Integer write = block.lastWrite.get(register);
          if (block.end > block.start) {
            interval.add(write == null ? block.start : write, block.end);
          }
          if (write == null) {
            liveIn.push(block);
          }
        }
      }
    }
  }
}
