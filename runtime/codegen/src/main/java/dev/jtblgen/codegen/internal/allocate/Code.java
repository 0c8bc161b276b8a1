package dev.jtblgen.codegen.internal.allocate;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.internal.flow.BlockFrequencies;
import dev.jtblgen.codegen.internal.machine.RegisterClasses;
import dev.jtblgen.codegen.internal.machine.RegisterFile;
import dev.jtblgen.codegen.spi.Implicit;
import dev.jtblgen.codegen.spi.MachineBlock;
import dev.jtblgen.codegen.spi.MachineFunction;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.mc.instruction.InstructionInfo;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.MachineOperand.VirtualRegister;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterClass;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * A function as the allocator sees it: numbered instructions, called steps here, and the live range
 * of each register.
 */
final class Code {
  final MachineFunction function;
  final RegisterFile file;
  final List<Block> blocks = new ArrayList<>();

  /** In order of first mention. */
  final Map<VirtualRegister, LiveRange> ranges = new LinkedHashMap<>();

  /** The cells of real registers that the code names and that a value might want. */
  final Map<Integer, Lane> cells = new TreeMap<>();

  final List<Lane> lanes = new ArrayList<>();

  private final RegisterClasses classes;
  private final Predicate<VirtualRegister> isFollowed;
  private Comparator<NumberedInstruction> hotterFirst =
      Comparator.comparingInt(step -> -step.block.loopDepth);

  // What the step that is being made has so far.
  private final List<VirtualOperand> mentions = new ArrayList<>();
  private final List<Lane> reads = new ArrayList<>();
  private final List<Lane> writes = new ArrayList<>();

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
    this.classes = classes;
    this.file = classes.file();
    Map<MachineBlock, Block> bySource = new HashMap<>();
    int slot = 0;
    for (MachineBlock source : function.blocks()) {
      Block block = new Block(source, blocks.size(), slot);
      blocks.add(block);
      bySource.put(source, block);
      for (MachineInstruction each : source.instructions()) {
        NumberedInstruction step =
            new NumberedInstruction(
                each, instructions.describe(each.opcode()), block, classes.isMove(each));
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
    blocks.forEach(block -> block.frequency = block.guessFrequency());
  }

  /** Takes the frequencies of the blocks from the chances of the branches. */
  void weighBranches() {
    double[] frequencies = BlockFrequencies.of(function.blocks());
    blocks.forEach(block -> block.frequency = frequencies[block.number]);
    hotterFirst = Comparator.comparingDouble(step -> -step.block.frequency);
  }

  private void addOperands(NumberedInstruction step) {
    List<MachineOperand> operands = step.instruction.operands();
    for (int index = 0; index < operands.size(); index++) {
      boolean isOutput = index < step.descriptor.outputCount();
      List<Lane> accessed = isOutput ? writes : reads;
      int before = accessed.size();
      MachineOperand operand = operands.get(index);
      if (operand instanceof VirtualRegister whole) {
        addMention(step, index, whole, accessed);
      } else if (operand instanceof MachineOperand.Part part) {
        addMention(step, index, part.whole(), accessed);
      } else if (operand instanceof MachineOperand.PhysicalRegister physical) {
        addCells(physical.register(), accessed);
      } else if (operand instanceof Implicit.Reads implicit) {
        addCells(implicit.registers(), reads);
      } else if (operand instanceof Implicit.Clobbers clobbers) {
        addCells(clobbers.registers(), writes);
      }
      if (isOutput && step.descriptor.operands().get(index).isEarlyClobber()) {
        if (step.isTied(index)) {
          step.holdsInputs = true;
        } else {
          step.earlyWrites = step.earlyWrites == null ? new BitSet() : step.earlyWrites;
          step.earlyWrites.set(before, accessed.size());
        }
      }
    }
    if (step.updatesInputs) {
      writes.addAll(reads);
    }
    addCells(step.descriptor.implicitUses(), reads);
    addCells(step.descriptor.implicitDefs(), writes);
    if (!mentions.isEmpty()) {
      step.mentions = List.copyOf(mentions);
      mentions.clear();
    }
    step.reads = take(reads);
    step.writes = take(writes);
  }

  private static Lane[] take(List<Lane> lanes) {
    Lane[] taken = lanes.isEmpty() ? Lane.NONE : lanes.toArray(new Lane[lanes.size()]);
    lanes.clear();
    return taken;
  }

  private void addMention(
      NumberedInstruction step, int index, VirtualRegister register, List<Lane> accessed) {
    if (!isFollowed.test(register)) {
      return;
    }
    LiveRange range = ranges.get(register);
    if (range == null) {
      range = newRange(register);
      ranges.put(register, range);
    }
    MachineOperand operand = step.instruction.operand(index);
    RegisterFile.Span span = file.spanOf(operand);
    if (operand instanceof MachineOperand.Part) {
      range.allowed = (BitSet) range.allowed.clone();
      range.allowed.and(span.holders());
    }
    VirtualOperand mention = new VirtualOperand(step, index, span, range);
    mentions.add(mention);
    range.mentions.add(mention);
    for (int lane = 0; lane < span.count(); lane++) {
      accessed.add(range.lanes[span.first() + lane]);
    }
  }

  private LiveRange newRange(VirtualRegister register) {
    RegisterFile.Span whole = file.spanOf(register);
    Lane[] own = new Lane[whole.count()];
    for (int lane = 0; lane < own.length; lane++) {
      own[lane] = newLane();
    }
    return new LiveRange(register, whole.holders(), own);
  }

  private void addCells(Collection<Register> registers, List<Lane> accessed) {
    if (!registers.isEmpty()) {
      for (Register register : registers) {
        addCells(register, accessed);
      }
    }
  }

  private void addCells(Register register, List<Lane> accessed) {
    for (int cell : file.cells(register)) {
      if (file.isAllocatable(cell)) {
        Lane lane = cells.get(cell);
        if (lane == null) {
          lane = newLane();
          cells.put(cell, lane);
        }
        accessed.add(lane);
      }
    }
  }

  private Lane newLane() {
    Lane lane = new Lane(lanes.size());
    lanes.add(lane);
    return lane;
  }

  /** The copies between virtual registers, those that run most often first. */
  List<NumberedInstruction> copies() {
    List<NumberedInstruction> copies = new ArrayList<>();
    for (Block block : blocks) {
      for (NumberedInstruction step : block.steps) {
        if (step.isCopy()) {
          copies.add(step);
        }
      }
    }
    copies.sort(hotterFirst);
    return copies;
  }

  Block blockAt(int slot) {
    int low = 0;
    int high = blocks.size() - 1;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (blocks.get(middle).end <= slot) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return blocks.get(low);
  }

  /** The instruction that copies a value of a class from one of its registers to another. */
  Optional<MachineInstruction> copy(Register to, Register from, RegisterClass registerClass) {
    MachineOperand any = new VirtualRegister(registerClass, 0);
    return classes
        .move(any, any)
        .map(
            move ->
                MachineInstruction.of(
                    move,
                    new MachineOperand.PhysicalRegister(to),
                    new MachineOperand.PhysicalRegister(from)));
  }

  IrException refuse(String reason) {
    return new IrException(
        function.source().position(), "'" + function.source().name() + "' " + reason);
  }
}
