package dev.jtblgen.codegen.internal.flags;

import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.ir.Position;
import dev.jtblgen.mc.instruction.InstructionDescriptor;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.machine.FlagTable;
import dev.jtblgen.mc.machine.FlagTable.Code;
import dev.jtblgen.mc.machine.FlagTable.Comparison;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A comparison, and the condition code that one instruction tests after it. In a selection it is
 * the opcode of that reader's last input, and its own inputs are the instructions that compare: one
 * for each word.
 */
public final class FlagTest implements Opcode {
  private final InstructionEffects effects;
  private final GraphNode setcc;
  private final Comparison comparison;
  private final Code code;
  private final Selection.Instruction reader;
  private final Function<Code, Selection.@Nullable Instruction> readers;
  private final Optional<FlagTable.Setting> compared;
  private final boolean foldsLoad;

  /**
   * Takes what selection found.
   *
   * @param readers gives the instruction that would do the reader's work on another code
   * @param compared what the comparison compares, if those values are among its operands
   */
  FlagTest(
      InstructionEffects effects,
      GraphNode setcc,
      Comparison comparison,
      Code code,
      Selection.Instruction reader,
      Function<Code, Selection.@Nullable Instruction> readers,
      Optional<FlagTable.Setting> compared,
      boolean foldsLoad) {
    this.effects = effects;
    this.setcc = setcc;
    this.comparison = comparison;
    this.code = code;
    this.reader = reader;
    this.readers = readers;
    this.compared = compared;
    this.foldsLoad = foldsLoad;
  }

  @Override
  public String name() {
    return comparison.name();
  }

  Condition relation() {
    return setcc.operand(2).condition();
  }

  Code code() {
    return code;
  }

  Optional<FlagTable.Setting> compared() {
    return compared;
  }

  /** Whether the comparison reads memory, so that its operands do not decide its outcome. */
  boolean foldsLoad() {
    return foldsLoad;
  }

  /** Whether the root of a tree reads flags. */
  public static boolean isIn(Selection.Instruction tree) {
    List<Selection> inputs = tree.inputs();
    return !inputs.isEmpty()
        && inputs.get(inputs.size() - 1) instanceof Selection.Instruction last
        && last.opcode() instanceof FlagTest;
  }

  /** The reader of a tree that {@link #isIn} holds of, without its comparison. */
  public static Selection.Instruction readerOf(Selection.Instruction tree) {
    return new Selection.Instruction(
        tree.opcode(), tree.inputs().subList(0, tree.inputs().size() - 1));
  }

  /**
   * Puts the comparison of a tree before its reader, which has just been written.
   *
   * @param writer appends the instructions of a tree to {@code output}
   */
  public static void addComparison(
      Selection.Instruction tree,
      List<MachineInstruction> output,
      Consumer<Selection.Instruction> writer) {
    Selection.Instruction last =
        (Selection.Instruction) tree.inputs().get(tree.inputs().size() - 1);
    int at = output.size() - 1;
    while (!output.get(at).opcode().equals(tree.opcode())) {
      at--;
    }
    List<MachineInstruction> tail = output.subList(at, output.size());
    List<MachineInstruction> rest = new ArrayList<>(tail);
    tail.clear();
    rest.set(0, ((FlagTest) last.opcode()).write(last.inputs(), rest.get(0), output, writer));
    output.addAll(rest);
  }

  private MachineInstruction write(
      List<Selection> words,
      MachineInstruction reading,
      List<MachineInstruction> output,
      Consumer<Selection.Instruction> writer) {
    Selection.Instruction lowest = (Selection.Instruction) words.get(0);
    if (words.size() == 1 && effects.onlyCompares(lowest.opcode())) {
      writer.accept(lowest);
      MachineInstruction comparing = output.remove(output.size() - 1);
      List<MachineOperand> operands = new ArrayList<>(reading.operands());
      operands.add(new Mark.Fused(this, comparing.opcode()));
      operands.addAll(comparing.operands());
      return reading.withOperands(operands);
    }
    Mark.Link shared = chainThatStillHolds(output);
    Object chain = shared == null ? new Object() : shared.chain();
    Position source = words.size() == 1 ? Position.NONE : WideOperands.sourceOf(setcc);
    for (int word = 0; shared == null && word < words.size(); word++) {
      writer.accept((Selection.Instruction) words.get(word));
      MachineInstruction link = output.remove(output.size() - 1);
      long takes = word == 0 ? 0 : effects.flagsRead(link.opcode());
      output.add(link.plus(new Mark.Link(chain, source, takes, true)));
    }
    return reading
        .plus(new Mark.Reads(this, code, null))
        .plus(new Mark.Link(chain, source, code.flags(), false));
  }

  /** Each word of a wide select tests the same wide comparison, which then runs once. */
  private Mark.@Nullable Link chainThatStillHolds(List<MachineInstruction> output) {
    for (int at = output.size() - 1; at >= 0 && comparison.first().isPresent(); at--) {
      MachineInstruction each = output.get(at);
      if ((effects.flagsWritten(each) & code.flags()) != 0
          || Mark.on(each, Mark.Fused.class) != null) {
        return null;
      }
      Mark.Reads earlier = Mark.on(each, Mark.Reads.class);
      if (earlier != null) {
        boolean isSame =
            earlier.code().equals(code)
                && earlier.test().comparison.equals(comparison)
                && earlier.test().setcc.operands().equals(setcc.operands());
        return isSame ? Mark.on(each, Mark.Link.class) : null;
      }
    }
    return null;
  }

  /**
   * The reader, without its marks, as it tests another code. Null unless that changes nothing but
   * its opcode and its numbers.
   */
  @Nullable MachineInstruction retested(MachineInstruction instruction, Code other) {
    MachineInstruction plain = Mark.removeAll(instruction);
    if (other.equals(code)) {
      return plain;
    }
    Selection.Instruction wanted = readers.apply(other);
    if (wanted == null || !hasSameOperands(wanted.opcode())) {
      return null;
    }
    List<MachineOperand> operands = new ArrayList<>(plain.operands());
    int outputs = effects.describe(plain).outputCount();
    for (int at = 0; at < reader.inputs().size(); at++) {
      Selection input = wanted.inputs().get(at);
      if (input.equals(reader.inputs().get(at))) {
        continue;
      }
      if (!(input instanceof Selection.Fixed fixed
          && fixed.operand() instanceof MachineOperand.Immediate)) {
        return null;
      }
      operands.set(outputs + at, fixed.operand());
    }
    return new MachineInstruction(
        wanted.opcode(), operands, plain.memory(), plain.position().orElse(null));
  }

  private boolean hasSameOperands(Opcode other) {
    InstructionDescriptor ours = effects.instructions().describe(reader.opcode());
    InstructionDescriptor theirs = effects.instructions().describe(other);
    return ours.implicitDefs().equals(theirs.implicitDefs())
        && effects.flagsWritten(reader.opcode()) == effects.flagsWritten(other)
        && rulesOf(ours).equals(rulesOf(theirs));
  }

  private static List<?> rulesOf(InstructionDescriptor descriptor) {
    return descriptor.operands().stream()
        .map(each -> List.of(each.type(), each.tiedTo(), each.isEarlyClobber()))
        .toList();
  }
}
