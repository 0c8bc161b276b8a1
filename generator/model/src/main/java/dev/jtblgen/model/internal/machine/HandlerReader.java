package dev.jtblgen.model.internal.machine;

import static dev.jtblgen.model.internal.machine.MachineReader.TAG;
import static java.util.Objects.requireNonNull;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.Identifiers;
import dev.jtblgen.model.internal.common.RecordNames;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.instruction.InstructionModel;
import dev.jtblgen.model.internal.instruction.PseudoStep;
import dev.jtblgen.model.internal.pattern.SelectionModel;
import dev.jtblgen.model.internal.register.RegisterModel;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Reads and checks {@code InterruptHandler} records. */
final class HandlerReader {
  private final FrameReader frames;
  private final RecordNames names;
  private final Definition machine;
  private final RegisterModel registers;
  private final RegisterParts parts;
  private final Map<String, RegisterModel.Register> registersByName = new HashMap<>();
  private final Map<String, Instruction> instructions = new HashMap<>();
  private final SelectionModel selection;
  private final List<String> reserved;

  HandlerReader(
      FrameReader frames,
      RecordNames names,
      Definition machine,
      RegisterModel registers,
      InstructionModel all,
      SelectionModel selection,
      List<String> reserved) {
    this.frames = frames;
    this.names = names;
    this.machine = machine;
    this.registers = registers;
    this.parts = new RegisterParts(registers);
    this.selection = selection;
    this.reserved = reserved;
    registers.registers().forEach(each -> registersByName.put(each.name(), each));
    all.instructions().forEach(each -> instructions.put(each.name(), each));
  }

  /** {@code pushed} are the registers that some push takes. */
  FrameModel.Handler read(Definition record, Set<String> pushed) {
    if (record.getString("Attribute").isEmpty()) {
      throw Description.error(
          record,
          "Attribute",
          TAG,
          "a handler needs the name of an attribute, such as \"interrupt\"");
    }
    List<String> kept = names.of(record.getDefs("Kept"));
    Set<String> saved = new TreeSet<>(Identifiers.NATURAL_ORDER);
    saved.addAll(names.of(record.getDefs("Saved")));
    saved.addAll(writtenUnseen());
    saved.removeAll(parts.closure(kept));
    for (String register : saved) {
      if (registers.classes().stream().noneMatch(each -> each.members().contains(register))) {
        throw Description.error(
            record,
            "Kept",
            TAG,
            ("a handler may overwrite %s, and cannot save it. List it in Kept if the hardware or"
                    + " Entry saves it, or put it in a register class that has a push or a copy")
                .formatted(register));
      }
    }
    checkSums(record, saved, pushed);
    return new FrameModel.Handler(
        record.getString("Attribute"),
        record.getStrings("Kinds"),
        record.getStrings("Conventions"),
        instruction(record, "Entry"),
        instruction(record, "Exit"),
        instruction(record, "Return"),
        FrameReader.bytes(record, "PushedBytes"),
        kept,
        List.copyOf(saved),
        record.getString("VectorSection"));
  }

  /**
   * A register with no push is stored only after the stack pointer has moved, so the addition that
   * moves the stack pointer must not overwrite it.
   */
  private void checkSums(Definition record, Set<String> saved, Set<String> pushed) {
    Set<String> adding = new HashSet<>();
    selection.patterns().stream()
        .filter(each -> each.match().rootOperation().equals("ADD"))
        .forEach(each -> adding.addAll(each.result().opcodes()));
    Set<String> written = new TreeSet<>();
    adding.forEach(each -> collectWrites(requireNonNull(instructions.get(each)), written));
    for (String register : written) {
      if (saved.contains(register) && !pushed.contains(register)) {
        throw Description.error(
            record,
            "Kept",
            TAG,
            ("making a handler's frame overwrites %s before it can be stored. Give it a PushAndPop,"
                    + " or save it in Entry and list it in Kept")
                .formatted(register));
      }
    }
  }

  private Optional<String> instruction(Definition record, String field) {
    return record.findDef(field).map(named -> frames.operands(record, field, named, 0).name());
  }

  /** The registers that compiled code may write, although they are never allocated. */
  private Set<String> writtenUnseen() {
    Set<String> selected = new HashSet<>();
    selection.patterns().forEach(each -> selected.addAll(each.result().opcodes()));
    machine.findDef("FarJump").map(names::of).ifPresent(selected::add);
    Set<String> written = new HashSet<>();
    for (Instruction each : instructions.values()) {
      if ((selected.contains(each.name()) || each.flags().contains("IS_MOVE_REG"))
          && !each.flags().contains("IS_RETURN")) {
        collectWrites(each, written);
      }
    }
    Set<String> allocatable = new HashSet<>();
    registers.classes().stream()
        .filter(RegisterModel.RegisterClass::isAllocatable)
        .forEach(each -> allocatable.addAll(parts.closure(each.members())));
    allocatable.removeAll(parts.closure(reserved));
    written.removeAll(allocatable);
    for (String role : List.of("StackPointer", "LinkRegister", "ZeroRegister")) {
      written.removeAll(parts.closure(machine.findDef(role).map(names::of).stream().toList()));
    }
    return written;
  }

  private void collectWrites(Instruction instruction, Set<String> written) {
    instruction.defs().forEach(each -> written.add(holderOf(each)));
    for (PseudoStep step : instruction.steps()) {
      Instruction inner = requireNonNull(instructions.get(step.opcode()));
      for (PseudoStep.Source output : step.sources().subList(0, inner.operands().outputCount())) {
        if (output instanceof PseudoStep.FixedRegister fixed) {
          written.add(fixed.name());
        }
      }
      collectWrites(inner, written);
    }
  }

  /** A flag is saved with its status register. */
  private String holderOf(String register) {
    Definition record = requireNonNull(registersByName.get(register)).record();
    return record.hasField("StatusRegister") ? names.of(record.getDef("StatusRegister")) : register;
  }
}
