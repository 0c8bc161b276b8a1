package dev.jtblgen.mc.assembler;

import dev.jtblgen.mc.instruction.ImmediateRange;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterClass;
import dev.jtblgen.mc.register.RegisterInfo;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the operands of one instruction from its bits. */
final class FormReader {
  /** Stores the operands that a field stands for, or returns false if it is not valid. */
  private interface FieldReader {
    boolean read(long bits, @Nullable MachineOperand[] operands);
  }

  private record Plan(
      List<FieldReader> fields, List<Integer> partners, List<Optional<MachineOperand>> implied) {}

  final Form form;
  final BitLayout layout;
  private final RegisterInfo registers;
  private final Map<List<Object>, @Nullable MachineOperand[]> byEncoding;

  // Immutable, so threads that race do no more than repeat the work.
  private @Nullable Plan plan;

  /** All readers of a target share {@code byEncoding}, which must be thread-safe. */
  FormReader(
      Form form, RegisterInfo registers, Map<List<Object>, @Nullable MachineOperand[]> byEncoding) {
    this.form = form;
    this.layout = form.layout();
    this.registers = registers;
    this.byEncoding = byEncoding;
  }

  /** The instruction, or null if an operand is not valid. The fixed bits must agree. */
  @Nullable MachineInstruction read(long[] words) {
    Opcode opcode = form.descriptor.opcode();
    if (form.decoding != null) {
      return form.decoding
          .decode(layout.toNumber(words))
          .map(operands -> new MachineInstruction(opcode, operands))
          .orElse(null);
    }
    Plan known = plan;
    if (known == null) {
      known = makePlan();
      plan = known;
    }
    @Nullable MachineOperand[] operands = new MachineOperand[form.operands.size()];
    for (int index = 0; index < layout.fields.size(); index++) {
      BitLayout.Field field = layout.fields.get(index);
      long bits = field.read(words);
      if (!field.isConsistent(bits, words) || !known.fields().get(index).read(bits, operands)) {
        return null;
      }
    }
    List<MachineOperand> all = new ArrayList<>(operands.length);
    for (int index = 0; index < operands.length; index++) {
      int partner = known.partners().get(index);
      MachineOperand own = operands[index];
      MachineOperand tied = partner < 0 ? null : operands[partner];
      if (own != null && tied != null && !own.equals(tied)) {
        return null;
      }
      all.add(own != null ? own : tied != null ? tied : known.implied().get(index).orElseThrow());
    }
    return new MachineInstruction(opcode, all);
  }

  private Plan makePlan() {
    List<Integer> indices = IntStream.range(0, form.operands.size()).boxed().toList();
    return new Plan(
        layout.fields.stream().map(this::readerOf).toList(),
        indices.stream().map(form::partnerOf).toList(),
        indices.stream().map(it -> Optional.ofNullable(form.onlyRegister(it, registers))).toList());
  }

  private FieldReader readerOf(BitLayout.Field field) {
    int index = form.indexOf(field.name);
    OperandStyle style = form.styleOf(field.name);
    if (style != null && style.decoding != null) {
      return hooked(style.decoding, style.parts, index);
    }
    RegisterClass registerClass = form.classOf(index);
    if (registerClass != null) {
      @Nullable MachineOperand[] members =
          byEncoding.computeIfAbsent(
              List.of(registerClass, field.stored), key -> members(registerClass, field.stored));
      return (bits, operands) -> {
        operands[index] = bits >= 0 && bits < members.length ? members[(int) bits] : null;
        return operands[index] != null;
      };
    }
    ImmediateRange range = form.rangeOf(index);
    LongPredicate isValid =
        style != null && !style.spellings.isEmpty()
            ? style.spellings::containsKey
            : range != null ? range::contains : value -> value >= 0 || field.width == Long.SIZE;
    int unused = Long.SIZE - field.width;
    return (bits, operands) -> {
      long signed = bits << unused >> unused;
      long value = isValid.test(signed) ? signed : bits;
      operands[index] = new MachineOperand.Immediate(value);
      return isValid.test(value);
    };
  }

  private FieldReader hooked(OperandStyle.Decoding hook, int count, int first) {
    return (bits, operands) -> {
      List<MachineOperand> parts = hook.decode(bits).orElse(null);
      if (parts != null && parts.size() != count) {
        throw new IllegalStateException(
            "a DecoderMethod of " + form.name() + " gave " + parts + " for " + count + " operands");
      }
      for (int part = 0; parts != null && part < count; part++) {
        operands[first + part] = parts.get(part);
      }
      return parts != null;
    };
  }

  private @Nullable MachineOperand[] members(RegisterClass registerClass, long stored) {
    @Nullable MachineOperand[] members = new MachineOperand[0];
    for (Register member : registers.describe(registerClass).members()) {
      int bits = (int) (registers.describe(member).encoding() & stored);
      members = bits < members.length ? members : Arrays.copyOf(members, 2 * bits + 1);
      if (members[bits] == null) {
        members[bits] = new MachineOperand.PhysicalRegister(member);
      }
    }
    return members;
  }
}
