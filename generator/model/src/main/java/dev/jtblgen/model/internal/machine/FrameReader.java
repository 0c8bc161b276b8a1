package dev.jtblgen.model.internal.machine;

import static dev.jtblgen.model.internal.machine.MachineReader.TAG;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.RecordNames;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.instruction.InstructionModel;
import dev.jtblgen.model.internal.instruction.Operand;
import dev.jtblgen.model.internal.pattern.SelectionModel;
import dev.jtblgen.model.internal.register.RegisterModel;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/** Reads and checks the {@code FrameLayout} record. */
final class FrameReader {
  private static final long MOST_BYTES = 1 << 16;

  private final Description description;
  private final RecordNames names;
  private final Definition machine;
  private final RegisterModel registers;
  private final InstructionModel instructions;
  private final String pointerType;

  /** The registers that the pushes read so far take. */
  private final Set<String> pushable = new HashSet<>();

  FrameReader(
      Description description,
      Definition machine,
      RegisterModel registers,
      InstructionModel instructions,
      String pointerType) {
    this.description = description;
    this.names = description.names();
    this.machine = machine;
    this.registers = registers;
    this.instructions = instructions;
    this.pointerType = pointerType;
  }

  FrameModel read(SelectionModel selection, List<String> reserved) {

    Optional<Definition> layout = description.onlyLibraryRecord("FrameLayout", "LinkSaveOffset");
    HandlerReader handlers =
        new HandlerReader(this, names, machine, registers, instructions, selection, reserved);
    return new FrameModel(
        layout.map(this::layout),
        description.readEach(
            description.libraryRecords("InterruptHandler", "VectorSection"),
            each -> handlers.read(each, pushable)));
  }

  private FrameModel.Layout layout(Definition record) {
    boolean hasLink = machine.findDef("LinkRegister").isPresent();
    boolean hasBackChain = record.getBit("HasBackChain");
    require(
        record,
        "FrameRecordOffset",
        record.findDef("FramePointer").isPresent(),
        "frame records need a register that points at them: add 'let FramePointer = ...;'");
    require(
        record,
        "FrameRecordOffset",
        !hasBackChain && record.findInt("LinkSaveOffset").isEmpty(),
        "frames are chained either by records or by a back chain; remove one of the two");
    require(
        record,
        "ReturnAddressBytes",
        !hasLink,
        "a call of this Machine pushes nothing, since it has a LinkRegister");
    require(
        record,
        "LinkSaveOffset",
        hasLink,
        "there is nothing to save here: the Machine has no LinkRegister");
    if (!hasBackChain && !record.getDefs("PushFrame").isEmpty()) {
      throw Description.error(
          record, "PushFrame", TAG, "these store a back chain: add 'let HasBackChain = true;'");
    }
    checkLinkageArea(record);
    record.getDefs("PushFrame").forEach(each -> operands(record, "PushFrame", each, 1));
    return new FrameModel.Layout(
        record.getDefs("Pushes").stream().map(this::push).toList(),
        record.findDef("FramePointer").map(names::of).map(it -> checkedFramePointer(record, it)),
        bytes(record, "FrameRecordOffset"),
        bytes(record, "StackBias").orElse(0),
        bytes(record, "ReturnAddressBytes"),
        hasBackChain,
        names.of(record.getDefs("PushFrame")),
        bytes(record, "LinkSaveOffset"));
  }

  /** Without room of their own, the back chain and the link register would overwrite arguments. */
  private void checkLinkageArea(Definition record) {
    OptionalLong link = bytes(record, "LinkSaveOffset");
    if (link.isEmpty() && !record.getBit("HasBackChain")) {
      return;
    }
    long needed = link.orElse(0) + Integer.parseInt(pointerType.substring(1)) / Byte.SIZE;
    List<Definition> conventions = description.libraryRecords("Convention", "LinkageArea");
    if (conventions.stream().anyMatch(each -> each.findInt("LinkageArea").orElse(needed) < needed)
        || conventions.stream()
            .filter(each -> each.getStrings("Names").contains("ccc"))
            .noneMatch(each -> each.findInt("LinkageArea").isPresent())) {
      throw Description.error(
          record,
          link.isPresent() ? "LinkSaveOffset" : "HasBackChain",
          TAG,
          ("every call must leave room for this: include \"jtblgen/Conventions.td\", and add"
                  + " 'def : Convention<[\"ccc\"]> { let LinkageArea = %s; }'")
              .formatted(needed));
    }
  }

  private static void require(Definition record, String field, boolean holds, String message) {
    if (record.findInt(field).isPresent() && !holds) {
      throw Description.error(record, field, TAG, message);
    }
  }

  static OptionalLong bytes(Definition record, String field) {
    OptionalLong bytes = record.findInt(field);
    if (bytes.orElse(0) < 0 || bytes.orElse(0) > MOST_BYTES) {
      throw Description.error(
          record, field, TAG, bytes.getAsLong() + " is no number of bytes from 0 to " + MOST_BYTES);
    }
    return bytes;
  }

  private String checkedFramePointer(Definition record, String register) {
    for (String role : List.of("StackPointer", "LinkRegister", "ZeroRegister")) {
      if (machine.findDef(role).map(names::of).filter(register::equals).isPresent()) {
        throw Description.error(record, "FramePointer", TAG, register + " is already the " + role);
      }
    }
    if (registers.classes().stream()
        .noneMatch(it -> it.members().contains(register) && it.types().contains(pointerType))) {
      throw Description.error(
          record,
          "FramePointer",
          TAG,
          "the frame pointer must be in a register class that holds " + pointerType);
    }
    return register;
  }

  private FrameModel.PushAndPop push(Definition record) {
    List<String> pushed = membersOf(record, "Push", false);
    pushable.addAll(pushed);
    List<String> popped = membersOf(record, "Pop", true);
    Optional<String> link = machine.findDef("LinkRegister").map(names::of);
    if (Collections.disjoint(pushed, popped) && link.filter(pushed::contains).isEmpty()) {
      throw Description.error(record, "Pop", TAG, "this restores no register that the push saves");
    }
    Optional<String> counter = record.findDef("ProgramCounter").map(names::of);
    if (counter.isPresent() && link.filter(pushed::contains).isEmpty()) {
      throw Description.error(
          record,
          "ProgramCounter",
          TAG,
          "a pop can return only if its push takes the Machine's LinkRegister");
    }
    if (counter.isPresent() && !membersOf(record, "PopAndReturn", true).contains(counter.get())) {
      throw Description.error(
          record,
          "ProgramCounter",
          TAG,
          "add %s to the class of the operand of '%s'"
              .formatted(counter.get(), record.getDef("PopAndReturn").name()));
    }
    return new FrameModel.PushAndPop(
        names.of(record.getDef("Push")),
        names.of(record.getDef("Pop")),
        counter,
        names.of(record.getDef("PopAndReturn")));
  }

  /** The registers that the one operand of a push or a pop may name. */
  private List<String> membersOf(Definition record, String field, boolean isWritten) {
    Instruction instruction = operands(record, field, record.getDef(field), 1);
    Operand operand = instruction.operands().flat().get(0);
    String registerClass;
    if (operand.kind() instanceof Operand.Kind.InClass in
        && instruction.operands().outputCount() == (isWritten ? 1 : 0)) {
      registerClass = in.registerClass();
    } else if (operand.type().isSubclassOf(isWritten ? "WrittenRegisters" : "ReadRegisters")) {
      registerClass = names.of(operand.type().getDef("Registers"));
    } else {
      throw Description.error(
          record,
          field,
          TAG,
          "the operand of '%s' must be %s"
              .formatted(
                  instruction.name(),
                  isWritten
                      ? "a register in 'outs', or a WrittenRegisters"
                      : "a register in 'ins', or a ReadRegisters"));
    }
    return registers.classes().stream()
        .filter(each -> each.name().equals(registerClass))
        .flatMap(each -> each.members().stream())
        .toList();
  }

  /** The instruction that a field names, which must have so many operands. */
  Instruction operands(Definition record, String field, Definition named, int count) {
    Instruction instruction =
        instructions.instructions().stream()
            .filter(each -> each.record().equals(named))
            .findFirst()
            .orElseThrow(
                () ->
                    Description.error(
                        record, field, TAG, "'" + named.name() + "' is not a sound instruction"));
    if (instruction.operands().flat().size() != count) {
      throw Description.error(
          record,
          field,
          TAG,
          "'%s' must have %s; add an instruction whose Steps give it the others"
              .formatted(instruction.name(), count == 0 ? "no operands" : "one operand"));
    }
    if (instruction.steps().isEmpty() && instruction.assembly().isEmpty()) {
      throw Description.error(
          record, field, TAG, "'" + instruction.name() + "' needs an AsmString or Steps");
    }
    return instruction;
  }
}
