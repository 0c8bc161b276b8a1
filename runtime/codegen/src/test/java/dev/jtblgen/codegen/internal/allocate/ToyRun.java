package dev.jtblgen.codegen.internal.allocate;

import dev.jtblgen.codegen.internal.allocate.ToyMachine.Index;
import dev.jtblgen.codegen.internal.allocate.ToyMachine.Kind;
import dev.jtblgen.codegen.internal.allocate.ToyMachine.Name;
import dev.jtblgen.codegen.internal.allocate.ToyMachine.Op;
import dev.jtblgen.codegen.spi.MachineBlock;
import dev.jtblgen.codegen.spi.MachineFunction;
import dev.jtblgen.mc.instruction.InstructionDescriptor;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.MachineOperand.PhysicalRegister;
import dev.jtblgen.mc.instruction.MachineOperand.VirtualRegister;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/** Runs a function of the {@link ToyMachine}, before or after allocation, along a seeded path. */
final class ToyRun {
  private static final int MOST_BLOCKS = 40;

  private final Map<Object, Long> storage = new HashMap<>();
  private final List<Long> observed = new ArrayList<>();

  /** All that its instructions read, apart from the moves and the spill code. */
  static List<Long> observe(MachineFunction function, long seed) {
    ToyRun run = new ToyRun();
    Random random = new Random(seed);
    MachineBlock block = function.blocks().get(0);
    for (int count = 0; count < MOST_BLOCKS; count++) {
      block.instructions().forEach(run::execute);
      if (block.successors().isEmpty()) {
        break;
      }
      block = block.successors().get(random.nextInt(block.successors().size()));
    }
    return run.observed;
  }

  private void execute(MachineInstruction instruction) {
    if (!(instruction.opcode() instanceof Op op)) {
      return;
    }
    List<MachineOperand> operands = instruction.operands();
    switch (op) {
      case MOVE, RELOAD -> write(operands.get(0), read(operands.get(1)));
      case STORE -> write(operands.get(1), read(operands.get(0)));
      case CONSTANT -> write(operands.get(0), List.of(instruction.immediate(1)));
      default -> compute(op, operands);
    }
  }

  private void compute(Op op, List<MachineOperand> operands) {
    InstructionDescriptor descriptor = ToyMachine.INSTRUCTIONS.describe(op);
    List<MachineOperand> outputs =
        new ArrayList<>(operands.subList(0, op == Op.ASSEMBLY ? 1 : descriptor.outputCount()));
    List<MachineOperand> inputs =
        new ArrayList<>(operands.subList(descriptor.outputCount(), descriptor.operands().size()));
    descriptor.implicitUses().forEach(each -> inputs.add(new PhysicalRegister(each)));
    descriptor.implicitDefs().forEach(each -> outputs.add(new PhysicalRegister(each)));
    // A sum, so that commuting does not show.
    long sum = op == Op.EARLY_ADD ? read(inputs.remove(0)).hashCode() : 0;
    if (op == Op.EARLY_STEP || op == Op.EARLY_ADD) {
      write(outputs.get(0), Collections.nCopies(4, -1L));
    }
    for (MachineOperand each : inputs) {
      sum += read(each).hashCode();
    }
    observed.add(sum);
    Random results = new Random(31 * sum + observed.size());
    outputs.forEach(each -> write(each, results.longs(4).boxed().toList()));
  }

  private List<Long> read(MachineOperand operand) {
    return cellsOf(operand).stream().map(cell -> storage.getOrDefault(cell, 0L)).toList();
  }

  private void write(MachineOperand operand, List<Long> values) {
    List<Object> cells = cellsOf(operand);
    for (int lane = 0; lane < Math.min(cells.size(), values.size()); lane++) {
      storage.put(cells.get(lane), values.get(lane));
    }
  }

  private static List<Object> cellsOf(MachineOperand operand) {
    if (operand instanceof PhysicalRegister physical) {
      return switch ((Name) physical.register()) {
        case SHADOW -> List.of(Name.F);
        case AB -> List.of(Name.A, Name.B);
        case CD -> List.of(Name.C, Name.D);
        case ABCD -> List.of(Name.A, Name.B, Name.C, Name.D);
        default -> List.of(physical.register());
      };
    }
    if (operand instanceof MachineOperand.Part part) {
      List<Object> all = cellsOf(part.whole());
      return switch ((Index) part.index()) {
        case LOW -> all.subList(0, 1);
        case HIGH -> all.subList(1, 2);
        case FRONT -> all.subList(0, 2);
        case BACK -> all.subList(2, 4);
      };
    }
    int lanes = 4;
    if (operand instanceof VirtualRegister register && register.registerClass() != Kind.QUAD) {
      lanes = register.registerClass() == Kind.PAIR ? 2 : 1;
    }
    return IntStream.range(0, lanes).<Object>mapToObj(lane -> List.of(operand, lane)).toList();
  }
}
