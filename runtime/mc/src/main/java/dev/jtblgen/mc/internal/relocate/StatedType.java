package dev.jtblgen.mc.internal.relocate;

import dev.jtblgen.mc.instruction.ImmediateRange;
import dev.jtblgen.mc.instruction.Step;
import dev.jtblgen.mc.internal.encode.Part;
import dev.jtblgen.mc.internal.relocate.RelocationType.Origin;
import dev.jtblgen.mc.internal.relocate.RelocationType.Write;
import dev.jtblgen.mc.internal.table.Form;
import dev.jtblgen.mc.internal.table.Table;
import dev.jtblgen.mc.internal.table.TypeDraft;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A relocation type to which the description gives a number.
 *
 * @param forms the instruction of each write; empty for data
 */
record StatedType(TypeDraft draft, RelocationType type, List<Form> forms) {
  static StatedType of(TypeDraft draft, Table table, ByteOrder order) {
    List<Part> parts = draft.parts.stream().<Part>map(Part.Named::new).toList();
    Collector found = new Collector(table, new ArrayList<>(), new ArrayList<>());
    if (draft.opcode != null) {
      Form form = table.formOf(draft.opcode);
      found.add(form, form.indexOf(draft.operand), parts, 0);
    } else if (draft.action != TypeDraft.Action.IGNORE && draft.action != TypeDraft.Action.ALIGN) {
      Field field =
          draft.bits == TypeDraft.LEB128 ? new Leb128Field() : BitField.ofData(draft.bits, order);
      found.writes.add(new Write(0, parts, field));
    }
    List<Write> writes = List.copyOf(found.writes);
    Origin origin = writes.isEmpty() ? null : origin(draft, writes.get(0), table.elf.hasAddends);
    return new StatedType(
        draft,
        new RelocationType(
            draft.name,
            draft.action,
            draft.base,
            origin,
            writes,
            draft.isChecked,
            draft.wholeBits == 0 ? null : ImmediateRange.of(0, -1L >>> -draft.wholeBits, 1),
            false),
        List.copyOf(found.forms));
  }

  private static @Nullable Origin origin(TypeDraft draft, Write first, boolean hasAddends) {
    if (first.isLabel()) {
      // A REL ABI counts from the instruction's start, and puts the operand's origin in the addend.
      ImmediateRange range = ((BitField) first.field()).range();
      return new Origin(
          first.offset() + (hasAddends ? range.origin() : 0), range.originAlignment());
    }
    boolean hasRelativePart =
        !first.parts().isEmpty()
            && first.parts().get(0) instanceof Part.Named it
            && it.relocation().isRelative();
    return draft.isRelative || hasRelativePart ? Origin.PLACE : null;
  }

  /** Follows an operand through the steps of pseudo-instructions to the fields that hold it. */
  private record Collector(Table table, List<Write> writes, List<Form> forms) {
    void add(Form form, int operand, List<Part> parts, int offset) {
      for (Form.Stored stored : form.steps.isEmpty() ? form.stored() : List.<Form.Stored>of()) {
        if (stored.index() == operand) {
          writes.add(new Write(offset, parts, BitField.ofOperand(form, stored)));
          forms.add(form);
        }
      }
      int at = offset;
      for (Step step : form.steps) {
        Form next = table.formOf(step.opcode());
        for (int index = 0; index < step.sources().size(); index++) {
          List<Part> all = partsOf(step.sources().get(index), operand, parts);
          if (all != null) {
            add(next, index, all, at);
          }
        }
        at += next.descriptor.size();
      }
    }

    /** The parts that a step takes of the operand, or null if it is given something else. */
    private static @Nullable List<Part> partsOf(
        Step.Source source, int operand, List<Part> before) {

      if (source instanceof Step.Applied part) {
        return then(partsOf(part.whole(), operand, before), new Part.Named(part.relocation()));
      }
      if (source instanceof Step.Sum sum) {
        Part plus = new Part.Arithmetic("+", sum.addend(), false);
        return then(partsOf(sum.whole(), operand, before), plus);
      }
      return source instanceof Step.Copied copied && copied.index() == operand ? before : null;
    }

    private static @Nullable List<Part> then(@Nullable List<Part> parts, Part last) {
      return parts == null ? null : Stream.concat(parts.stream(), Stream.of(last)).toList();
    }
  }
}
