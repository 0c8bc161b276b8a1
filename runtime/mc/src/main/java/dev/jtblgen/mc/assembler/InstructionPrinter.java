package dev.jtblgen.mc.assembler;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.mc.asm.AsmStream;
import dev.jtblgen.mc.asm.AsmWriter;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.instruction.OperandType;
import dev.jtblgen.mc.internal.table.Form;
import dev.jtblgen.mc.internal.table.StepMatcher;
import dev.jtblgen.mc.internal.table.Style;
import dev.jtblgen.mc.internal.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Prints an instruction by the best alias that fits it, or else as it is. A compressed instruction
 * is printed as the one that it stands for. Thread-safe.
 */
public final class InstructionPrinter {
  private final Table table;
  private final AsmWriter writer;
  private final StepMatcher matcher;
  private final Map<Opcode, List<Form>> aliases = new HashMap<>();

  /** Uses the aliases that the subtarget of {@code assembly} has. */
  public InstructionPrinter(AssemblyTable assembly) {
    this.table = assembly.table;
    this.writer = assembly.writer;
    this.matcher = new StepMatcher(table.registers);
    for (Form form : table.printedAliases) {
      List<Form> candidates =
          aliases.computeIfAbsent(form.descriptor.opcode(), key -> new ArrayList<>());
      int place = candidates.size();
      while (place > 0 && isBetter(form, candidates.get(place - 1))) {
        place--;
      }
      candidates.add(place, form);
    }
  }

  private boolean isBetter(Form later, Form earlier) {
    return later.priority != earlier.priority
        ? later.priority > earlier.priority
        : !table.breaksTiesAsTblgen && later.operands.size() < earlier.operands.size();
  }

  /**
   * The text, with no indent and no final line break.
   *
   * @throws dev.jtblgen.mc.MissingHookException if it needs a hook that is not implemented
   */
  public String print(MachineInstruction instruction) {
    MachineInstruction whole = table.compressor.uncompress(instruction);
    MachineInstruction shown = whole == null ? instruction : whole;
    AsmStream out = new AsmStream(table.registers, true);
    List<Form> candidates = aliases.get(shown.opcode());
    for (int index = 0; candidates != null && index < candidates.size(); index++) {
      Form alias = candidates.get(index);
      int[] places = matcher.match(alias, alias.steps.get(0), shown, true);
      if (places != null) {
        print(alias, places, shown, out);
        return out.toString();
      }
    }
    writer.print(shown, out);
    return out.toString();
  }

  void print(Form alias, int[] places, MachineInstruction instruction, AsmStream out) {
    for (Form.Piece piece : alias.pieces()) {
      if (piece instanceof Form.Text text) {
        out.text(text.text());
      } else if (piece instanceof Form.Slot slot) {
        int place = places[slot.index()];
        Style style = slot.style();
        OperandType type = alias.operands.get(slot.index()).type();
        if (style != null && style.printing != null) {
          style.printing.print(instruction, place, slot.modifier(), out);
        } else if (style != null && !style.spellings.isEmpty()) {
          out.text(requireNonNull(style.spellings.get(instruction.immediate(place))));
        } else if (!writer.printSpecial(type, instruction.operand(place), out)
            && !writer.printOtherName(instruction, place, out)) {
          table.hooks.printOperand(instruction, place, slot.modifier(), out);
        }
      }
    }
  }
}
