package dev.jtblgen.mc.assembler;

import dev.jtblgen.mc.instruction.FieldCode;
import dev.jtblgen.mc.instruction.ImmediateRange;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.internal.decode.FieldReader;
import dev.jtblgen.mc.internal.decode.FormReader;
import dev.jtblgen.mc.internal.encode.Ranges;
import dev.jtblgen.mc.internal.table.Form;
import dev.jtblgen.mc.internal.table.Style;
import dev.jtblgen.mc.internal.table.Table;
import dev.jtblgen.mc.register.RegisterClass;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Draws operands for the forms of a table. The ends of each range come up often. */
final class RandomOperands {
  private static final int MOST_DRAWS = 4096;

  private final Table table;
  private final Random random;
  private final FieldReader.Shared readers;

  RandomOperands(Table table, long seed) {
    this.table = table;
    this.random = new Random(seed);
    this.readers = new FieldReader.Shared(table.registers);
  }

  /**
   * Operands that the form may well take.
   *
   * @param round 0 gives each number its least value, and 1 its greatest
   */
  List<MachineOperand> of(Form form, int round) {
    MachineInstruction decoded = form.hasBits() ? decoded(form) : null;
    List<MachineOperand> operands = new ArrayList<>();
    for (int index = 0; index < form.operands.size(); index++) {
      int tied = form.operands.get(index).tiedTo().orElse(-1);
      MachineOperand drawn = tied >= 0 ? operands.get(tied) : declared(form, index, round);
      if (drawn == null) {
        drawn = decoded != null ? decoded.operand(index) : new MachineOperand.Immediate(bits(6));
      }
      operands.add(drawn);
    }
    return operands;
  }

  /** For an operand that has hooks or declares no range, only decoding can find valid values. */
  private @Nullable MachineInstruction decoded(Form form) {
    long[] words = form.layout().value.clone();
    form.stored().forEach(place -> place.field().write(bits(place.field().width), words));
    return form.isDecoded ? new FormReader(form, readers).read(words) : null;
  }

  private @Nullable MachineOperand declared(Form form, int index, int round) {
    RegisterClass registerClass = form.classOf(index);
    Style style = form.styleAt(index);
    ImmediateRange range = form.rangeOf(index);
    if (form.constantAt(index) != null) {
      return form.constantAt(index);
    } else if (registerClass != null) {
      return new MachineOperand.PhysicalRegister(
          any(table.registers.describe(registerClass).members()));
    } else if (style != null && !style.spellings.isEmpty()) {
      return new MachineOperand.Immediate(any(List.copyOf(style.spellings.keySet())));
    }
    return range == null ? null : new MachineOperand.Immediate(number(range, round));
  }

  private long number(ImmediateRange range, int round) {
    long step = range.multipleOf();
    long least = Ranges.lowestMultiple(range);
    long most = Ranges.highestMultiple(range);
    long edge =
        round < 2 ? (round == 0 ? least : most) : any(List.of(least, most, 0L, step, -step));
    if ((round < 2 || random.nextInt(4) == 0) && range.contains(edge)) {
      return edge;
    }
    FieldCode code = range.code().orElse(null);
    if (code == null) {
      long span = most - least + 1;
      long any =
          span == 0 ? random.nextLong() : least + Long.remainderUnsigned(random.nextLong(), span);
      return any - Math.floorMod(any, step);
    }
    for (int draw = 0; draw < MOST_DRAWS; draw++) {
      OptionalLong value = code.decode(bits(code.width()));
      if (value.isPresent()) {
        return value.getAsLong();
      }
    }
    return least;
  }

  private long bits(int width) {
    long all = -1L >>> -width;
    long one = 1L << random.nextInt(width);
    return random.nextInt(4) == 0 ? any(List.of(0L, all, one, all ^ one)) : random.nextLong() & all;
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
