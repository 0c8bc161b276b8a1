package dev.jtblgen.mc.assembler;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.mc.asm.AsmStream;
import dev.jtblgen.mc.instruction.ImmediateRange;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.instruction.Step;
import dev.jtblgen.mc.register.RegisterClass;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Prints an instruction by the best alias that fits it, or else as it is. Thread-safe. */
public final class InstructionPrinter {
  private final AssemblyTable table;
  private final Map<Opcode, List<Form>> aliases = new HashMap<>();

  /** Uses the aliases that the subtarget of {@code table} has. */
  public InstructionPrinter(AssemblyTable table) {
    this.table = table;
    table.forms.stream()
        .filter(form -> form.isAlias && form.priority > 0 && form.missing.isEmpty())
        .sorted(
            Comparator.<Form>comparingInt(form -> -form.priority)
                .thenComparingInt(form -> form.operands.size()))
        .forEach(
            form ->
                aliases
                    .computeIfAbsent(form.descriptor.opcode(), key -> new ArrayList<>())
                    .add(form));
  }

  /** The text, with no indent and no final line break. */
  public String print(MachineInstruction instruction) {
    for (Form alias : aliases.getOrDefault(instruction.opcode(), List.of())) {
      int[] places = match(alias, instruction);
      if (places != null) {
        return print(alias, places, instruction);
      }
    }
    return table.writer.print(instruction);
  }

  /** Where in the instruction each operand of the alias is, or null if the alias does not fit. */
  private int @Nullable [] match(Form alias, MachineInstruction instruction) {
    int[] places = new int[alias.operands.size()];
    Arrays.fill(places, -1);
    List<Step.Source> sources = alias.steps.get(0).sources();
    for (int place = 0; place < sources.size(); place++) {
      MachineOperand operand = instruction.operand(place);
      if (sources.get(place) instanceof Step.Copied copied) {
        int own = copied.index();
        places[own] = places[own] < 0 ? place : places[own];
        if (!operand.equals(instruction.operand(places[own])) || !takes(alias, own, operand)) {
          return null;
        }
      } else if (!(sources.get(place) instanceof Step.Fixed fixed
          && fixed.operand().equals(operand))) {
        return null;
      }
    }
    return places;
  }

  private boolean takes(Form alias, int index, MachineOperand operand) {
    if (operand instanceof MachineOperand.PhysicalRegister physical) {
      RegisterClass registerClass = alias.classOf(index);
      return registerClass != null && table.registers.contains(registerClass, physical.register());
    }
    ImmediateRange range = alias.rangeOf(index);
    if (range == null || !(operand instanceof MachineOperand.Immediate number)) {
      return true;
    }
    return range.contains(number.value());
  }

  private String print(Form alias, int[] places, MachineInstruction instruction) {
    AsmStream out = new AsmStream(table.registers);
    for (Form.Piece piece : alias.pieces()) {
      if (piece instanceof Form.Text text) {
        out.text(text.text());
      } else if (piece instanceof Form.Slot slot) {
        int place = places[slot.index()];
        OperandStyle style = slot.style();
        if (style != null && style.printing != null) {
          style.printing.print(instruction, place, slot.modifier(), out);
        } else if (style != null && !style.spellings.isEmpty()) {
          out.text(requireNonNull(style.spellings.get(instruction.immediate(place))));
        } else {
          out.operand(instruction.operand(place));
        }
      }
    }
    return out.toString();
  }
}
