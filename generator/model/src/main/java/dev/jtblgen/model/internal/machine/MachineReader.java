package dev.jtblgen.model.internal.machine;

import static java.util.stream.Collectors.joining;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Field;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.model.internal.call.CallModel;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.Identifiers;
import dev.jtblgen.model.internal.common.RecordNames;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.instruction.InstructionModel;
import dev.jtblgen.model.internal.pattern.SelectionModel;
import dev.jtblgen.model.internal.register.RegisterModel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Reads the {@code Machine} record. */
public final class MachineReader {
  static final String TAG = "machine";

  private final Description description;
  private final RecordNames names;
  private final Definition record;
  private final RegisterModel registers;
  private final InstructionModel instructions;

  private MachineReader(
      Description description,
      Definition record,
      RegisterModel registers,
      InstructionModel instructions) {
    this.description = description;
    this.names = description.names();
    this.record = record;
    this.registers = registers;
    this.instructions = instructions;
  }

  /** Empty if the description has no such record. */
  public static Optional<MachineModel> read(
      Description description,
      RegisterModel registers,
      InstructionModel instructions,
      CallModel calls,
      SelectionModel selection) {
    Optional<Definition> found = description.onlyLibraryRecord("Machine", "StackPointer");
    if (found.isEmpty()) {
      return Optional.empty();
    }
    MachineReader reader = new MachineReader(description, found.get(), registers, instructions);
    if (!description.hasErrors()) {
      new MachineChecks(description, found.get(), registers, instructions).check(selection, calls);
    }
    MachineModel machine =
        reader.machine(
            FlagReader.read(description, registers, instructions, selection), calls, selection);
    if (!description.hasErrors()) {
      new UndeclaredRegisterCheck(registers, instructions, machine.reserved()).check(selection);
    }
    return Optional.of(machine);
  }

  private MachineModel machine(
      Optional<FlagModel> flags, CallModel calls, SelectionModel selection) {
    String stackPointer = names.of(required(record, "StackPointer"));
    RegisterModel.RegisterClass pointers = classOfPointers(stackPointer);
    String pointerType =
        pointers.types().stream().filter(MachineReader::isInteger).findFirst().orElseThrow();
    int pointerBytes = Integer.parseInt(pointerType.substring(1)) / Byte.SIZE;
    int stackAlignment = alignment("StackAlignment", pointerBytes);
    Set<String> reserved = new TreeSet<>(Identifiers.NATURAL_ORDER);
    reserved.add(stackPointer);
    optional("LinkRegister").ifPresent(reserved::add);
    optional("ZeroRegister").ifPresent(reserved::add);
    reserved.addAll(names.of(record.getDefs("Reserved")));

    Memories memories = Memories.read(description, record, registers, pointerType);
    return new MachineModel(
        architecture(),
        pointerType,
        dataLayout(pointerBytes, stackAlignment)
            + (record.getString("DataLayout").isEmpty()
                ? memories.layout(pointerType, stackAlignment)
                : ""),
        irNames(),
        new MachineModel.Stack(
            stackPointer,
            stackAlignment,
            new FrameReader(description, record, registers, instructions, pointerType)
                .read(selection, List.copyOf(reserved))),
        calls(calls, selection),
        optional("ZeroRegister"),
        List.copyOf(reserved),
        alignment("FunctionAlignment", pointerBytes),
        flags,
        instruction("FarJump", 1),
        delaySlotFiller(),
        memories,
        directives(),
        FirmwareReader.read(description, registers),
        DebugReader.read(description, directives()),
        routines(pointerBytes),
        !record.getDefs("LibraryCalls").isEmpty());
  }

  private String architecture() {
    String name = record.getString("Architecture");
    if (!name.matches("[\\w.]*")) {
      throw Description.error(
          record, "Architecture", TAG, "this may have only letters, digits, _ and .");
    }
    return name.isEmpty() ? description.targetName().toLowerCase(Locale.ROOT) : name;
  }

  static Definition required(Definition record, String field) {
    return record
        .findDef(field)
        .orElseThrow(
            () ->
                new DiagnosticException(
                    record.error(
                        TAG, "a Machine needs its " + field + ": add 'let " + field + " = ...;'")));
  }

  private Optional<String> optional(String field) {
    return record.findDef(field).map(names::of);
  }

  private static boolean isInteger(String type) {
    return type.matches("i(8|16|32|64)");
  }

  private RegisterModel.RegisterClass classOfPointers(String stackPointer) {
    return registers.classes().stream()
        .filter(each -> each.members().contains(stackPointer))
        .filter(each -> each.types().stream().anyMatch(MachineReader::isInteger))
        .max(Comparator.comparingInt(each -> each.members().size()))
        .orElseThrow(
            () ->
                Description.error(
                    record,
                    "StackPointer",
                    TAG,
                    "the stack pointer must be in a register class of integers; it is never allocated"));
  }

  private int alignment(String field, int otherwise) {
    long bytes = record.getInt(field);
    if (bytes < 0 || bytes > 1 << 16 || Long.bitCount(bytes) > 1) {
      throw Description.error(
          record, field, TAG, bytes + " is not 0 or a power of two up to 65536");
    }
    return bytes == 0 ? otherwise : (int) bytes;
  }

  /** The {@code InstrInfo} gives the byte order, since the assembler needs it too. */
  private String dataLayout(int pointerBytes, int stackAlignment) {
    String stated = record.getString("DataLayout");
    String layout = stated.isEmpty() ? naturalLayout(pointerBytes, stackAlignment) : stated;
    boolean isBigEndian =
        description.records().derivedFrom("Target").stream()
            .flatMap(target -> target.findDef("InstructionSet").stream())
            .anyMatch(set -> set.hasField("hasBigEndianData") && set.getBit("hasBigEndianData"));
    List<String> items = List.of(stated.split("-", -1));
    if (!isBigEndian && items.contains("E")) {
      throw Description.error(
          record,
          "DataLayout",
          TAG,
          "this layout is big-endian, and the target's data is not: give the Target an"
              + " InstructionSet, which is an InstrInfo with 'let isBigEndian = true;'");
    }
    if (isBigEndian && items.contains("e")) {
      description.warn(
          record,
          "DataLayout",
          TAG,
          "the 'e' is left aside, since the target's data is big-endian; for little-endian data,"
              + " add 'let hasBigEndianData = false;' to the InstrInfo");
    }
    return isBigEndian ? ("E-" + layout).replaceAll("-[eE](?=-|$)", "") : layout;
  }

  private MachineModel.IrNames irNames() {
    List<Long> spaces = record.getInts("AddressSpaces");
    if (spaces.stream().anyMatch(number -> number < 0 || number >= 1 << 24)) {
      throw Description.error(
          record, "AddressSpaces", TAG, "the number of an address space is from 0 to 16777215");
    }
    return new MachineModel.IrNames(
        record.getString("ABI"), record.getStrings("Conventions"), spaces);
  }

  private static String naturalLayout(int pointerBytes, int stackAlignment) {
    int most = stackAlignment * Byte.SIZE;
    int pointer = pointerBytes * Byte.SIZE;
    return Stream.of("i16", "i32", "i64", "f32", "f64")
        .map(type -> "-" + type + ":" + Math.min(most, Integer.parseInt(type.substring(1))))
        .collect(joining("", "e-p:" + pointer + ":" + Math.min(most, pointer), ""));
  }

  private MachineModel.Calls calls(CallModel calls, SelectionModel selection) {
    List<String> saved =
        calls.calleeSaved().stream()
            .filter(
                each ->
                    optional("CalleeSaved")
                        .filter(it -> each.name().matches(it + "_*"))
                        .isPresent())
            .flatMap(each -> each.registers().stream())
            .toList();
    long widest = record.getInt("WidestDirectArgument");
    if (widest < 0 || widest > Short.MAX_VALUE) {
      throw Description.error(
          record, "WidestDirectArgument", TAG, widest + " is no number of bits");
    }
    return new MachineModel.Calls(
        Identifiers.method(names.of(required(record, "Arguments"))),
        Identifiers.method(names.of(required(record, "Results"))),
        saved,
        optional("LinkRegister"),
        (int) widest,
        VaListReader.read(description, registers, selection, architecture()));
  }

  private Optional<String> instruction(String field, int operands) {
    Optional<String> name = optional(field);
    for (Instruction each : instructions.instructions()) {
      if (name.filter(each.name()::equals).isPresent()
          && each.operands().flat().size() != operands) {
        throw Description.error(
            record,
            field,
            TAG,
            "'" + each.name() + "' must have " + (operands == 0 ? "no operands" : "one operand"));
      }
    }
    return name;
  }

  private Optional<String> delaySlotFiller() {
    Optional<String> filler = instruction("DelaySlotFiller", 0);
    for (Instruction each : instructions.instructions()) {
      if (filler.isEmpty() && each.flags().contains("HAS_DELAY_SLOT")) {
        throw Description.error(
            each.record(),
            "hasDelaySlot",
            TAG,
            "the Machine has no DelaySlotFiller to put in this slot");
      }
    }
    return filler;
  }

  private SortedMap<String, String> directives() {
    Definition syntax = required(record, "Syntax");
    SortedMap<String, String> directives = new TreeMap<>();
    for (Field field : description.records().find("GnuSyntax").orElseThrow().fields()) {
      String text = syntax.getString(field.name());
      if (field.name().matches("Data\\d+|Zeros|Align") && !text.contains("$x")) {
        throw Description.error(
            syntax, field.name(), TAG, "this directive needs a $x for its number");
      }
      directives.put(field.name(), text);
    }
    return directives;
  }

  /** The stated library calls, or else the standard ones for floats, which have no expansions. */
  private List<Definition> statedOrFloatCalls() {
    List<Definition> calls = new ArrayList<>(record.getDefs("LibraryCalls"));
    if (calls.isEmpty()) {
      for (Definition library : description.records().find("StandardLibrary").stream().toList()) {
        calls.addAll(library.getDefs("Floats"));
        calls.addAll(library.getDefs("Quads"));
      }
    }
    return calls;
  }

  private List<MachineModel.Routine> routines(int pointerBytes) {
    Map<List<Object>, MachineModel.Routine> byOperation = new LinkedHashMap<>();
    for (Definition call : statedOrFloatCalls()) {
      // libgcc has its routines for 16 bits only on machines that are no wider.
      if (pointerBytes > 2
          && call.isSubclassOf("_BinaryRoutine")
          && call.getDef("Result").name().equals("i16")) {
        continue;
      }
      MachineModel.Routine routine =
          new MachineModel.Routine(
              call.getString("Name"),
              call.getString("Operation"),
              call.getDef("Result").name(),
              call.getDefs("Operands").stream().map(Definition::name).toList(),
              call.isSubclassOf("LibraryComparison")
                  ? List.of(call.getDef("Condition").name(), call.getDef("Test").name())
                  : List.of());
      byOperation.put(
          List.of(
              routine.operation(),
              routine.result(),
              routine.operands(),
              routine.conditions().stream().findFirst()),
          routine);
    }
    return byOperation.values().stream()
        .sorted(Comparator.comparing(MachineModel.Routine::name).thenComparing(Object::toString))
        .toList();
  }
}
