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
import org.jspecify.annotations.Nullable;

/**
 * Lays a function out in its printed order, and relaxes the branches that are out of range. A
 * conditional branch becomes the opposite branch around a jump, or else goes to a jump nearby. A
 * jump becomes the machine's far jump.
 */
final class BranchRelaxation {
  private static final Line REACHED = new Line.Gap(true);
  private static final Line UNREACHED = new Line.Gap(false);

  private final MachineFunction function;
  private final InstructionInfo instructions;
  private final MachineDescription machine;
  private final Snippets snippets;
  private final Jumps jumps;

  /** The labels that relaxation has added. A branch to one of them cannot be relaxed again. */
  private final Set<String> addedLabels = new HashSet<>();

  /** Whether any line so far names an entry of a pool. */
  private boolean hasLiterals;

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
    List<Line> lines = new ArrayList<>(List.of(UNREACHED));
    for (MachineBlock block : function.blocks()) {
      if (!block.label().isEmpty()) {
        lines.add(new Line.Label(block.label()));
      }
      for (MachineInstruction each : block.instructions()) {
        addLines(each, lines);
        lines.add(jumps.isJump(each) ? UNREACHED : REACHED);
      }
    }
    if (lines.size() > 1 && lines.get(lines.size() - 1) instanceof Line.Gap) {
      lines.remove(lines.size() - 1);
    }
    lines.add(UNREACHED);
    while (true) {
      List<Line> placed = hasLiterals ? withPools(lines) : lines;
      List<Line> longer = relax(lines, placed);
      if (longer == null) {
        placed.removeIf(Line.Gap.class::isInstance);
        return placed;
      }
      lines = longer;
    }
  }

  private List<Line> withPools(List<Line> lines) {
    IrFunction source = function.source();
    return new ArrayList<>(
        new LiteralPools(
                source,
                instructions,
                lines,
                machine.labelPrefix() + source.name() + "_pool",
                Math.max(machine.functionAlignment(), source.alignment()),
                label -> linesOf(snippets.jump(label).orElseThrow(this::tooFar)))
            .place());
  }

  /** Steps with a literal are expanded here, since the assembler would make no pool for them. */
  private boolean hasLiteralIn(List<MachineInstruction> steps) {
    for (MachineInstruction step : steps) {
      if (LiteralPools.namesLiteral(step) || hasLiteralIn(stepsOf(step))) {
        return true;
      }
    }
    return false;
  }

  private List<MachineInstruction> stepsOf(MachineInstruction instruction) {
    return instructions.steps(instruction).orElse(List.of());
  }

  private List<Line> linesOf(List<MachineInstruction> code) {
    List<Line> lines = new ArrayList<>();
    code.forEach(each -> addLines(each, lines));
    return lines;
  }

  private void addLines(MachineInstruction instruction, List<Line> lines) {
    InstructionDescriptor descriptor = instructions.describe(instruction.opcode());
    List<MachineInstruction> steps = stepsOf(instruction);
    boolean hasSlot = descriptor.has(InstructionFlag.HAS_DELAY_SLOT);
    if (!steps.isEmpty() && (descriptor.isReplacedBeforePrinting() || hasLiteralIn(steps))) {
      for (MachineInstruction step : steps) {
        addLines(step, lines);
      }
      if (hasSlot && !endsInDelaySlot(steps)) {
        lines.add(filled((Line.Code) lines.remove(lines.size() - 1)));
      }
    } else {
      hasLiterals |= LiteralPools.namesLiteral(instruction);
      Line.Code line = new Line.Code(List.of(instruction), descriptor.size());
      lines.add(hasSlot || endsInDelaySlot(steps) ? filled(line) : line);
    }
  }

  /** A pseudo-instruction may have the delay slot itself, or through its last step. */
  private boolean endsInDelaySlot(List<MachineInstruction> steps) {
    if (steps.isEmpty()) {
      return false;
    }
    MachineInstruction last = steps.get(steps.size() - 1);
    return instructions.describe(last.opcode()).has(InstructionFlag.HAS_DELAY_SLOT)
        || endsInDelaySlot(stepsOf(last));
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

  /**
   * Lengthens branches of {@code lines}, whose sizes are those of {@code placed}. Null if all
   * reach.
   */
  private @Nullable List<Line> relax(List<Line> lines, List<Line> placed) {
    Map<String, Long> addresses = new HashMap<>();
    long address = 0;
    for (Line line : placed) {
      if (line instanceof Line.Label label) {
        addresses.put(label.name(), address);
      }
      address += line.bytes();
    }
    List<Line> relaxed = new ArrayList<>();
    int copied = 0;
    address = 0;
    for (int index = 0; index < lines.size(); index++) {
      Line line = lines.get(index);
      int operand =
          line instanceof Line.Code code
              ? outOfReach(code.instructions().get(0), address, addresses)
              : -1;
      if (operand >= 0) {
        relaxed.addAll(lines.subList(copied, index));
        relaxed.addAll(lengthen((Line.Code) line, operand));
        copied = index + 1;
      }
      address += placed.get(index).bytes();
    }
    if (copied == 0) {
      return null;
    }
    relaxed.addAll(lines.subList(copied, lines.size()));
    return relaxed;
  }

  /** The operand that names a label too far away, or -1. */
  private int outOfReach(MachineInstruction instruction, long address, Map<String, Long> labels) {
    List<OperandDescriptor> declared = instructions.describe(instruction.opcode()).operands();
    for (int index = 0; index < instruction.operands().size(); index++) {
      if (instruction.operand(index) instanceof MachineOperand.Symbol symbol
          && index < declared.size()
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
    if (addedLabels.contains(target) || isOfFarJump(code, target)) {
      throw tooFar();
    }
    String near = target + "_far" + addedLabels.size();
    addedLabels.add(near);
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
