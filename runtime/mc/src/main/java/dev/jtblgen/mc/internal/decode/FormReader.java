package dev.jtblgen.mc.internal.decode;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.internal.table.BitLayout;
import dev.jtblgen.mc.internal.table.Form;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the operands of one instruction from its bits. */
public final class FormReader {
  /**
   * The readers of the fields, and the operands that have one possible value. Made on first use.
   */
  @SuppressWarnings("ArrayRecordComponent") // It is private, and never compared.
  private record Plan(
      Form.Stored[] places, FieldReader[] readers, @Nullable MachineOperand[] only) {}

  public final Form form;
  public final BitLayout layout;
  private final FieldReader.Shared shared;

  // Immutable, so threads that race do no more than repeat the work.
  private @Nullable Plan plan;

  public FormReader(Form form, FieldReader.Shared shared) {
    this.form = form;
    this.layout = form.layout();
    this.shared = shared;
  }

  /** The instruction, or null if an operand is not valid. The fixed bits must agree. */
  public @Nullable MachineInstruction read(long[] words) {
    Opcode opcode = form.descriptor.opcode();
    if (form.decoding != null) {
      return form.decoding.decode(opcode, layout.toNumber(words)).orElse(null);
    }
    Plan known = plan;
    if (known == null) {
      known = makePlan();
      plan = known;
    }
    @Nullable MachineOperand[] operands = known.only().clone();
    for (int index = 0; index < known.places().length; index++) {
      Form.Stored place = known.places()[index];
      long bits = place.field().read(words);
      if (!place.field().isConsistent(bits, words)
          || !known.readers()[index].read(bits | place.preset(), operands, place.index())) {
        return null;
      }
    }
    for (Form.Slot slot : form.unstored()) {
      List<MachineOperand> parts = requireNonNull(slot.style()).impliedParts(form);
      for (int part = 0; part < parts.size(); part++) {
        operands[slot.index() + part] = parts.get(part);
      }
    }
    MachineOperand[] all = new MachineOperand[operands.length];
    for (int index = 0; index < operands.length; index++) {
      int partner = form.partnerOf(index);
      MachineOperand own = operands[index];
      MachineOperand tied = partner < 0 ? null : operands[partner];
      if (own != null && tied != null && !own.equals(tied)) {
        return null;
      }
      all[index] = requireNonNull(own != null ? own : tied);
    }
    return MachineInstruction.of(opcode, all);
  }

  /** Whether llvm-tblgen would put both instructions in one decoder table. */
  public boolean sharesTableWith(FormReader other) {
    return layout.size == other.layout.size && form.namespace.equals(other.form.namespace);
  }

  private Plan makePlan() {
    Form.Stored[] places = form.stored().toArray(new Form.Stored[0]);
    FieldReader[] readers = new FieldReader[places.length];
    for (int index = 0; index < places.length; index++) {
      readers[index] = shared.readerOf(form, places[index]);
    }
    @Nullable MachineOperand[] only = new MachineOperand[form.operands.size()];
    for (int index = 0; index < only.length; index++) {
      only[index] = form.onlyValue(index, shared.registers);
    }
    return new Plan(places, readers, only);
  }
}
