package dev.jtblgen.codegen.internal.described;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.internal.layout.Jumps;
import dev.jtblgen.codegen.spi.MachineBlock;
import dev.jtblgen.codegen.spi.MachineFunction;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.mc.instruction.ImmediateRange;
import dev.jtblgen.mc.instruction.InstructionDescriptor;
import dev.jtblgen.mc.instruction.InstructionFlag;
import dev.jtblgen.mc.instruction.InstructionInfo;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.OperandDescriptor;
import dev.jtblgen.mc.instruction.OperandType;
import dev.jtblgen.mc.machine.MachineDescription;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Lays a function out as it is printed, and mends the branches that do not reach. A conditional one
 * becomes its opposite around a jump, or else goes to a jump nearby; a jump becomes the far jump.
 */
final class BranchRelaxation {
  private final MachineFunction function;
  private final InstructionInfo instructions;
  private final MachineDescription machine;
  private final Snippets snippets;
  private final Jumps jumps;

  /** The branches that already go to a jump beside them. */
  private final Set<String> detours = new HashSet<>();

  BranchRelaxation(
      MachineFunction function, MachineDescription machine, Snippets snippets, Jumps jumps) {
    this.jumps = jumps;
    this.function = function;
    this.instructions = snippets.instructions();
    this.machine = machine;
    this.snippets = snippets;
  }

  /** The finished lines, which have no gaps. */
  List<Line> run() {
    List<Line> lines = new ArrayList<>(List.of(new Line.Gap(false)));
    for (MachineBlock block : function.blocks()) {
      if (!block.label().isEmpty()) {
        lines.add(new Line.Label(block.label()));
      }
      for (MachineInstruction each : block.instructions()) {
        lines.addAll(linesOf(List.of(each)));
        lines.add(new Line.Gap(!jumps.isJump(each)));
      }
    }
    if (lines.size() > 1 && lines.get(lines.size() - 1) instanceof Line.Gap) {
      lines.remove(lines.size() - 1);
    }
    lines.add(new Line.Gap(false));
    while (true) {
      List<Line> placed = withPools(lines);
      List<Line> longer = mend(lines, placed);
      if (longer.equals(lines)) {
        return placed.stream().filter(it -> !(it instanceof Line.Gap)).toList();
      }
      lines = longer;
    }
  }

  private List<Line> withPools(List<Line> lines) {
    for (Line line : lines) {
      if (line instanceof Line.Code code && LiteralPools.namesLiteral(code.instructions().get(0))) {
        IrFunction source = function.source();
        return new LiteralPools(
                source,
                instructions,
                lines,
                machine.labelPrefix() + source.name() + "_pool",
                Math.max(machine.functionAlignment(), source.alignment()),
                label -> linesOf(snippets.jump(label).orElseThrow(this::tooFar)))
            .place();
      }
    }
    return lines;
  }

  /** The assembler has no pool for the steps of an instruction. */
  private boolean hasLiteralInSteps(MachineInstruction instruction) {
    return instructions.steps(instruction).orElse(List.of()).stream()
        .anyMatch(it -> LiteralPools.namesLiteral(it) || hasLiteralInSteps(it));
  }

  private List<Line> linesOf(List<MachineInstruction> code) {
    List<Line> lines = new ArrayList<>();
    for (MachineInstruction each : code) {
      InstructionDescriptor descriptor = instructions.describe(each.opcode());
      if (descriptor.isReplacedBeforePrinting() || hasLiteralInSteps(each)) {
        lines.addAll(linesOf(instructions.steps(each).orElseThrow()));
        if (descriptor.has(InstructionFlag.HAS_DELAY_SLOT) && !endsInDelaySlot(each)) {
          lines.add(filled((Line.Code) lines.remove(lines.size() - 1)));
        }
      } else {
        Line.Code line = new Line.Code(List.of(each), descriptor.size());
        lines.add(hasDelaySlot(each) ? filled(line) : line);
      }
    }
    return lines;
  }

  /** An instruction of steps may say so itself, or leave that to its last step. */
  private boolean hasDelaySlot(MachineInstruction instruction) {
    return instructions.describe(instruction.opcode()).has(InstructionFlag.HAS_DELAY_SLOT)
        || endsInDelaySlot(instruction);
  }

  private boolean endsInDelaySlot(MachineInstruction instruction) {
    List<MachineInstruction> steps = instructions.steps(instruction).orElse(List.of());
    return !steps.isEmpty() && hasDelaySlot(steps.get(steps.size() - 1));
  }

  private Line.Code filled(Line.Code line) {
    MachineInstruction filler = MachineInstruction.of(machine.delaySlotFiller().orElseThrow());
    InstructionDescriptor descriptor = instructions.describe(filler.opcode());
    List<MachineInstruction> both = new ArrayList<>(line.instructions());
    both.addAll(
        descriptor.isReplacedBeforePrinting()
            ? instructions.steps(filler).orElseThrow()
            : List.of(filler));
    return new Line.Code(both, line.bytes() + descriptor.size());
  }

  /** Lengthens branches of {@code lines}, whose sizes are those of {@code placed}. */
  private List<Line> mend(List<Line> lines, List<Line> placed) {
    Map<String, Long> addresses = new HashMap<>();
    long address = 0;
    for (Line line : placed) {
      if (line instanceof Line.Label label) {
        addresses.put(label.name(), address);
      }
      address += line.bytes();
    }
    List<Line> mended = new ArrayList<>();
    address = 0;
    for (int index = 0; index < lines.size(); index++) {
      Line line = lines.get(index);
      int operand =
          line instanceof Line.Code code
              ? outOfReach(code.instructions().get(0), address, addresses)
              : -1;
      mended.addAll(operand < 0 ? List.of(line) : lengthen((Line.Code) line, operand));
      address += placed.get(index).bytes();
    }
    return mended;
  }

  /** The operand that names a label too far away, or -1. */
  private int outOfReach(MachineInstruction instruction, long address, Map<String, Long> labels) {
    List<OperandDescriptor> declared = instructions.describe(instruction.opcode()).operands();
    for (int index = 0; index < declared.size(); index++) {
      if (instruction.operand(index) instanceof MachineOperand.Symbol symbol
          && symbol.addend() == 0
          && labels.containsKey(symbol.name())
          && declared.get(index).type() instanceof OperandType.Immediate type
          && type.range().filter(ImmediateRange::isRelative).isPresent()) {
        ImmediateRange range = type.range().get();
        long distance = requireNonNull(labels.get(symbol.name())) - address - range.origin();
        // Only a linker knows whether a label is in the same region of memory.
        boolean isInRegion = range.least() == 0 && range.originAlignment() > range.most();
        if (!isInRegion
            && (distance < range.least()
                || distance + range.originAlignment() - 1 > range.most())) {
          return index;
        }
      }
    }
    return -1;
  }

  private List<Line> lengthen(Line.Code code, int operand) {
    MachineInstruction branch = code.instructions().get(0);
    String target = ((MachineOperand.Symbol) branch.operand(operand)).name();
    if (jump(target, branch).contains(code)) {
      MachineOperand label = new MachineOperand.Symbol(target);
      List<Line> far =
          linesOf(
              List.of(
                  MachineInstruction.of(machine.farJump().orElseThrow(this::tooFar), label)
                      .locatedAt(branch)));
      if (jump(target, branch).size() > 1 || far.contains(code)) {
        throw tooFar();
      }
      return far;
    }
    if (detours.contains(target) || isOfFarJump(code, target)) {
      throw tooFar();
    }
    String near = target + "_far" + detours.size();
    detours.add(near);
    Optional<MachineInstruction> opposite = jumps.opposite(branch);
    if (opposite.isPresent()) {
      List<Line> around = new ArrayList<>(linesOf(List.of(Jumps.retargeted(opposite.get(), near))));
      around.addAll(jump(target, branch));
      around.add(new Line.Label(near));
      return around;
    }
    MachineInstruction shortened = branch.withOperand(operand, new MachineOperand.Symbol(near));
    List<Line> lines = new ArrayList<>(linesOf(List.of(shortened)));
    lines.addAll(jump(near + "_not", branch));
    lines.add(new Line.Label(near));
    lines.addAll(jump(target, branch));
    lines.add(new Line.Label(near + "_not"));
    return lines;
  }

  private boolean isOfFarJump(Line.Code code, String target) {
    return machine
        .farJump()
        .map(far -> linesOf(List.of(MachineInstruction.of(far, new MachineOperand.Symbol(target)))))
        .filter(lines -> lines.contains(code))
        .isPresent();
  }

  private List<Line> jump(String label, MachineInstruction branch) {
    return linesOf(
        snippets.jump(label).orElseThrow(this::tooFar).stream()
            .map(each -> each.locatedAt(branch))
            .toList());
  }

  private IrException tooFar() {
    return new IrException(
        function.source().position(),
        "'"
            + function.source().name()
            + "' is too long for the reach of the target's jumps; see FarJump");
  }
}
