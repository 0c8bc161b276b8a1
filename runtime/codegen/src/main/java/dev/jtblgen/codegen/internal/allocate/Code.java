package dev.jtblgen.codegen.internal.allocate;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.internal.graph.Implicit;
import dev.jtblgen.codegen.internal.machine.MachineBlock;
import dev.jtblgen.codegen.internal.machine.MachineFunction;
import dev.jtblgen.codegen.internal.machine.RegisterClasses;
import dev.jtblgen.codegen.internal.machine.RegisterFile;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.mc.instruction.InstructionInfo;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.MachineOperand.VirtualRegister;
import dev.jtblgen.mc.register.Register;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/** A function as the allocator sees it: numbered steps, and the live range of each register. */
final class Code {
  final MachineFunction function;
  final RegisterFile file;
  final List<Block> blocks = new ArrayList<>();

  /** In order of first mention. */
  final Map<VirtualRegister, LiveRange> ranges = new LinkedHashMap<>();

  /** The cells of real registers that the code names and that a value might want. */
  final Map<Integer, Lane> cells = new TreeMap<>();

  final List<Lane> lanes = new ArrayList<>();

  private final Predicate<VirtualRegister> isFollowed;

  /** The intervals stay empty until {@link Liveness} fills them. */
  Code(MachineFunction function, InstructionInfo instructions, RegisterClasses classes) {
    this(function, instructions, classes, register -> true);
  }

  /** A view in which the steps mention only some of the virtual registers. */
  Code(
      MachineFunction function,
      InstructionInfo instructions,
      RegisterClasses classes,
      Predicate<VirtualRegister> isFollowed) {
    this.isFollowed = isFollowed;
    this.function = function;
    this.file = classes.file();
    Map<MachineBlock, Block> bySource = new HashMap<>();
    int slot = 0;
    for (MachineBlock source : function.blocks()) {
      Block block = new Block(source, blocks.size(), slot);
      blocks.add(block);
      bySource.put(source, block);
      for (MachineInstruction each : source.instructions()) {
        Step step =
            new Step(each, instructions.describe(each.opcode()), block, classes.isMove(each));
        block.steps.add(step);
        addOperands(step);
      }
      slot = block.end;
    }
    for (Block block : blocks) {
      for (MachineBlock source : block.source.successors()) {
        Block next = requireNonNull(bySource.get(source));
        block.successors.add(next);
        next.predecessors.add(block);
      }
    }
    Loop.findAll(blocks);
  }

  private void addOperands(Step step) {
    List<MachineOperand> operands = step.instruction.operands();
    for (int index = 0; index < operands.size(); index++) {
      boolean isOutput = index < step.descriptor.outputCount();
      List<Lane> accessed = isOutput ? step.writes : step.reads;
      int before = accessed.size();
      MachineOperand operand = operands.get(index);
      if (operand instanceof VirtualRegister whole) {
        addMention(step, index, whole, accessed);
      } else if (operand instanceof MachineOperand.Part part) {
        addMention(step, index, part.whole(), accessed);
      } else if (operand instanceof MachineOperand.PhysicalRegister physical) {
        addCells(List.of(physical.register()), accessed);
      } else if (operand instanceof Implicit.Reads reads) {
        addCells(reads.registers(), step.reads);
      } else if (operand instanceof Implicit.Clobbers clobbers) {
        addCells(clobbers.registers(), step.writes);
      }
      if (isOutput && step.descriptor.operands().get(index).isEarlyClobber()) {
        if (step.isTied(index)) {
          step.holdsInputs = true;
        } else {
          step.earlyWrites.set(before, accessed.size());
        }
      }
    }
    if (step.updatesInputs) {
      step.writes.addAll(step.reads);
    }
    addCells(step.descriptor.implicitUses(), step.reads);
    addCells(step.descriptor.implicitDefs(), step.writes);
  }

  private void addMention(Step step, int index, VirtualRegister register, List<Lane> accessed) {
    if (!isFollowed.test(register)) {
      return;
    }
    LiveRange range = ranges.computeIfAbsent(register, this::newRange);
    MachineOperand operand = step.instruction.operand(index);
    RegisterFile.Span span = file.spanOf(operand);
    if (operand instanceof MachineOperand.Part) {
      range.allowed = (BitSet) range.allowed.clone();
      range.allowed.and(span.holders());
    }
    Mention mention = new Mention(step, index, span, range);
    step.mentions.add(mention);
    range.mentions.add(mention);
    for (int lane = 0; lane < span.count(); lane++) {
      accessed.add(range.lanes.get(span.first() + lane));
    }
  }

  private LiveRange newRange(VirtualRegister register) {
    RegisterFile.Span whole = file.spanOf(register);
    LiveRange range = new LiveRange(register, whole.holders());
    while (range.lanes.size() < whole.count()) {
      range.lanes.add(newLane());
    }
    return range;
  }

  private void addCells(Collection<Register> registers, List<Lane> accessed) {
    for (Register register : registers) {
      for (int cell : file.cells(register)) {
        if (file.isAllocatable(cell)) {
          accessed.add(cells.computeIfAbsent(cell, key -> newLane()));
        }
      }
    }
  }

  private Lane newLane() {
    Lane lane = new Lane(lanes.size());
    lanes.add(lane);
    return lane;
  }

  /** The copies between virtual registers, those that run most often first. */
  List<Step> copies() {
    List<Step> copies = new ArrayList<>();
    for (Block block : blocks) {
      for (Step step : block.steps) {
        if (step.isCopy()) {
          copies.add(step);
        }
      }
    }
    copies.sort(Comparator.comparingInt(step -> -step.block.loopDepth));
    return copies;
  }

  IrException refuse(String reason) {
    return new IrException(
        function.source().position(), "'" + function.source().name() + "' " + reason);
  }
}
