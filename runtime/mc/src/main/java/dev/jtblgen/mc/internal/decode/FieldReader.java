package dev.jtblgen.mc.internal.decode;

import dev.jtblgen.mc.hooks.Numbers;
import dev.jtblgen.mc.instruction.FieldCode;
import dev.jtblgen.mc.instruction.ImmediateRange;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.internal.table.Form;
import dev.jtblgen.mc.internal.table.Style;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterClass;
import dev.jtblgen.mc.register.RegisterInfo;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Turns the bits of one field into operands. */
public abstract sealed class FieldReader {
  /** Stores the operands from {@code first} on, or returns false if the bits are not valid. */
  abstract boolean read(long bits, @Nullable MachineOperand[] operands, int first);

  /** The readers that the instructions of a target have in common. Thread-safe. */
  public static final class Shared {
    final RegisterInfo registers;
    private final Map<List<Object>, FieldReader> readers = new HashMap<>();

    public Shared(RegisterInfo registers) {
      this.registers = registers;
    }

    synchronized FieldReader readerOf(Form form, Form.Stored place) {
      Style style = place.style();
      if (style != null && style.decoding != null) {
        return new Hooked(style);
      }
      RegisterClass kind = form.classOf(place.index());
      if (kind == null) {
        ImmediateRange range = form.rangeOf(place.index());
        return range != null && range.code().isPresent()
            ? new OfFormula(range.code().get())
            : new OfNumber(place.field().width, style, range);
      }
      long stored = place.bits();
      Map<Register, Long> fields = style == null ? Map.of() : style.registerFields;
      List<Object> key = List.of(kind, stored, fields);
      FieldReader reader = readers.get(key);
      if (reader == null) {
        reader = new OfRegister(registers, kind, stored, fields);
        readers.put(key, reader);
      }
      return reader;
    }
  }

  private static final class OfNumber extends FieldReader {
    private final int width;
    private final @Nullable Style style;
    private final @Nullable ImmediateRange range;

    OfNumber(int width, @Nullable Style style, @Nullable ImmediateRange range) {
      this.width = width;
      this.style = style;
      this.range = range;
    }

    @Override
    boolean read(long bits, @Nullable MachineOperand[] operands, int first) {
      long signed = bits >>> 1 >>> (width - 1) == 0 ? Numbers.signExtend(bits, width) : bits;
      long value = isValid(signed) ? signed : bits;
      operands[first] = new MachineOperand.Immediate(value);
      return isValid(value);
    }

    private boolean isValid(long value) {
      if (style != null && !style.spellings.isEmpty()) {
        return style.spellings.containsKey(value);
      }
      return range != null ? range.contains(value) : value >= 0 || width == Long.SIZE;
    }
  }

  private static final class OfFormula extends FieldReader {
    private final FieldCode code;

    OfFormula(FieldCode code) {
      this.code = code;
    }

    @Override
    boolean read(long bits, @Nullable MachineOperand[] operands, int first) {
      OptionalLong value = code.decode(bits);
      operands[first] = new MachineOperand.Immediate(value.orElse(0));
      return value.isPresent();
    }
  }

  private static final class OfRegister extends FieldReader {
    private final @Nullable MachineOperand[] members;

    OfRegister(
        RegisterInfo registers,
        RegisterClass registerClass,
        long stored,
        Map<Register, Long> fields) {
      @Nullable MachineOperand[] found = new MachineOperand[0];
      for (Register member : registers.describe(registerClass).members()) {
        int bits =
            (int) (fields.getOrDefault(member, registers.describe(member).encoding()) & stored);
        found = bits < found.length ? found : Arrays.copyOf(found, 2 * bits + 1);
        if (found[bits] == null) {
          found[bits] = new MachineOperand.PhysicalRegister(member);
        }
      }
      members = found;
    }

    @Override
    boolean read(long bits, @Nullable MachineOperand[] operands, int first) {
      operands[first] = bits >= 0 && bits < members.length ? members[(int) bits] : null;
      return operands[first] != null;
    }
  }

  private static final class Hooked extends FieldReader {
    private final Style style;

    Hooked(Style style) {
      this.style = style;
    }

    @Override
    boolean read(long bits, @Nullable MachineOperand[] operands, int first) {
      List<MachineOperand> parts = style.decode(bits);
      if (parts == null) {
        return false;
      }
      for (int part = 0; part < parts.size(); part++) {
        operands[first + part] = parts.get(part);
      }

      return true;
    }
  }
}
