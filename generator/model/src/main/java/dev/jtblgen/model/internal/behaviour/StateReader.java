package dev.jtblgen.model.internal.behaviour;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.model.internal.behaviour.BehaviourModel.Counter;
import dev.jtblgen.model.internal.behaviour.BehaviourModel.Mapping;
import dev.jtblgen.model.internal.behaviour.BehaviourModel.Part;
import dev.jtblgen.model.internal.behaviour.BehaviourModel.Storage;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.machine.FlagModel;
import dev.jtblgen.model.internal.machine.MachineModel;
import dev.jtblgen.model.internal.register.RegisterModel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Works out how wide each register is and which lie in which, and reads the records on registers.
 */
final class StateReader {
  private static final String TAG = "register-state";
  private static final int WIDEST = 4096;

  private final Description description;
  private final Library library;
  private final MachineModel machine;
  private final RegisterModel registers;
  private final int pointerBits;
  private final Map<String, Integer> widths = new HashMap<>();
  private final Map<String, List<Part>> parts = new HashMap<>();

  /** The registers that overlap others in a way that the description does not spell out. */
  private final Set<String> vague = new HashSet<>();

  StateReader(
      Description description, Library library, MachineModel machine, RegisterModel registers) {
    this.description = description;
    this.library = library;
    this.machine = machine;
    this.registers = registers;
    this.pointerBits = machine.pointerBits();
  }

  Set<String> vagueRegisters() {
    return vague;
  }

  BehaviourModel.State read(Definition target, List<Instruction> instructions) {
    for (RegisterModel.RegisterClass each : registers.classes()) {
      if (each.size() > 0) {
        each.members().forEach(member -> widths.merge(member, (int) each.size(), Math::max));
      }
    }
    machine.flags().ifPresent(flags -> flags.flags().keySet().forEach(it -> widths.put(it, 1)));
    readSubRegisters();
    library.bySubject("RegisterWidth", "Registers").forEach(this::readWidth);
    registers.registers().forEach(each -> widths.putIfAbsent(each.name(), pointerBits));
    readLayouts();
    Optional<Counter> counter =
        description
            .atMostOne(library.all("ProgramCounter"), "ProgramCounter")
            .map(it -> new Counter(whole(it), it.getInt("Ahead")));
    return new BehaviourModel.State(
        addressBits(),
        pointerBits,
        target
            .findDef("InstructionSet")
            .flatMap(it -> it.findBit("hasBigEndianData"))
            .orElse(false),
        registers.registers().stream()
            .map(it -> new Storage(it.name(), width(it.name()), partsOf(it.name())))
            .toList(),
        constants(instructions),
        counter,
        mappings(),
        library.all("WidensFloats").stream().map(this::widenedClass).distinct().toList());
  }

  /** Code may lie beyond the reach of a pointer to data. */
  private int addressBits() {
    long pushed = Byte.SIZE * machine.returnAddressBytes();
    boolean isFar = machine.memories().codePointers().isPresent() || pushed > pointerBits;
    return Math.max(pointerBits, pushed > Integer.SIZE ? Long.SIZE : isFar ? Integer.SIZE : 0);
  }

  private void readSubRegisters() {
    Map<String, RegisterModel.Range> ranges = new HashMap<>();
    registers
        .indices()
        .forEach(it -> ranges.put(it.name(), it.ranges().values().iterator().next()));
    for (RegisterModel.Register register : registers.registers()) {
      if (!register.aliases().isEmpty()) {
        vague.add(register.name());
        vague.addAll(register.aliases());
      }
      List<Part> own = new ArrayList<>();
      int end = 0;
      for (RegisterModel.SubRegister part : register.subRegisters()) {
        RegisterModel.Range range = requireNonNull(ranges.get(part.index()));
        if (range.size() <= 0 || range.offset() < 0) {
          vague.add(register.name());
        } else {
          widths.putIfAbsent(part.register(), range.size());
          own.add(new Part(part.register(), range.offset()));
          end = Math.max(end, range.offset() + width(part.register()));
        }
      }
      if (overlap(own).isPresent()) {
        vague.add(register.name());
      } else if (!own.isEmpty()) {
        parts.put(register.name(), own);
        widths.merge(register.name(), end, Math::max);
      }
    }
  }

  private void readWidth(Definition register, Definition record) {
    long bits = record.getInt("Width");
    if (bits < 1 || bits > WIDEST) {
      throw Description.error(record, "Width", TAG, "a register has from 1 to " + WIDEST + " bits");
    }
    Integer known = widths.put(name(register), (int) bits);
    if (known != null && known != bits) {
      throw Description.error(
          record, "Width", TAG, "'%s' already has %d bits".formatted(register.name(), known));
    }
  }

  private void readLayouts() {
    Map<Definition, Definition> layouts = library.bySubject("RegisterLayout", "Whole");
    layouts.forEach(this::readLayout);
    Map<String, String> flags = machine.flags().map(FlagModel::flags).orElse(new TreeMap<>());
    Map<String, List<Part>> usual = new HashMap<>();
    registers.registers().stream()
        .filter(each -> flags.containsKey(each.name()))
        .sorted(Comparator.comparing(RegisterModel.Register::record, Definition.DEFINITION_ORDER))
        .forEach(
            flag -> {
              List<Part> row =
                  usual.computeIfAbsent(flags.get(flag.name()), key -> new ArrayList<>());
              row.add(new Part(flag.name(), row.size()));
            });
    usual.forEach(
        (status, row) -> {
          if (row.size() <= width(status)) {
            parts.putIfAbsent(status, row);
          }
        });
  }

  private void readLayout(Definition register, Definition record) {
    String whole = name(register);
    List<Definition> members = record.getDefs("Parts");
    List<Long> offsets = record.getInts("Offsets");
    if (members.size() != offsets.size()) {
      throw Description.error(record, "Offsets", TAG, "give one offset for each part");
    }
    List<Part> own = new ArrayList<>(partsOf(whole));
    for (int at = 0; at < members.size(); at++) {
      String part = name(members.get(at));
      long offset = offsets.get(at);
      if (contains(part, whole)) {
        throw Description.error(record, "Parts", TAG, "'" + whole + "' would lie in itself");
      }
      if (offset < 0 || offset > width(whole) - width(part)) {
        throw Description.error(
            record,
            "Offsets",
            TAG,
            "'%s' has %d bits and starts at bit %d, but '%s' has %d; a RegisterWidth states a width"
                .formatted(part, width(part), offset, whole, width(whole)));
      }
      own.add(new Part(part, (int) offset));
    }
    Optional<String> clash = overlap(own);
    if (clash.isPresent()) {
      throw Description.error(record, "Offsets", TAG, clash.get());
    }
    parts.put(whole, own);
  }

  private Optional<String> overlap(List<Part> row) {
    List<Part> sorted = row.stream().sorted(Comparator.comparingInt(Part::offset)).toList();
    for (int at = 1; at < sorted.size(); at++) {
      Part low = sorted.get(at - 1);
      Part high = sorted.get(at);
      if (low.offset() + width(low.register()) > high.offset()) {
        return Optional.of(
            "'%s' has %d bits, and overlaps '%s'"
                .formatted(low.register(), width(low.register()), high.register()));
      }
    }
    return Optional.empty();
  }

  private boolean contains(String outer, String inner) {
    return outer.equals(inner)
        || partsOf(outer).stream().anyMatch(part -> contains(part.register(), inner));
  }

  private SortedMap<String, Long> constants(List<Instruction> instructions) {
    SortedMap<String, Long> constants = new TreeMap<>();
    machine
        .zeroRegister()
        .filter(
            zero ->
                instructions.stream()
                    .flatMap(each -> each.defs().stream())
                    .noneMatch(written -> contains(written, zero)))
        .ifPresent(zero -> constants.put(zero, 0L));
    for (Definition record : library.bySubject("ConstantRegister", "Subject").values()) {
      String register = whole(record);
      long value = record.getInt("Value");
      if (!Type.integer(width(register)).holds(value)) {
        throw Description.error(record, "Value", TAG, "'" + register + "' cannot hold " + value);
      }
      constants.put(register, value);
    }
    return constants;
  }

  /** The subject of a record that replaces a register's storage. */
  private String whole(Definition record) {
    String register = name(record.getDef("Subject"));
    if (parts.containsKey(register)) {
      throw Description.error(record, "Subject", TAG, "'" + register + "' must have no parts");
    }
    return register;
  }

  private List<Mapping> mappings() {
    Map<List<Long>, String> taken = new HashMap<>();
    List<Mapping> mappings = new ArrayList<>();
    for (Definition record : library.all("RegistersInMemory")) {
      long space = record.getInt("Space");
      long address = record.getInt("Address");
      if (space != 0
          && machine.memories().spaces().stream().noneMatch(it -> it.number() == space)) {
        throw Description.error(record, "Space", TAG, "no MemorySpace has the number " + space);
      }
      if (address < 0) {
        throw Description.error(record, "Address", TAG, "an address is not negative");
      }
      List<String> row = description.names().of(record.getDefs("Registers"));
      mappings.add(new Mapping(space, address, row));
      for (String register : row) {
        if (width(register) % Byte.SIZE != 0) {
          throw Description.error(
              record, "Registers", TAG, "'" + register + "' is not whole bytes");
        }
        for (int each = 0; each < width(register) / Byte.SIZE; each++) {
          String other = taken.put(List.of(space, address++), register);
          if (other != null) {
            throw Description.error(
                record,
                "Address",
                TAG,
                "'%s' and '%s' share an address".formatted(other, register));
          }
        }
      }
    }
    return List.copyOf(mappings);
  }

  private String widenedClass(Definition record) {
    Definition subject = record.getDef("Subject");
    if (subject.getDefs("RegTypes").stream().filter(it -> it.getBit("isFP")).count() < 2) {
      throw Description.error(
          record, "Subject", TAG, "'" + subject.name() + "' does not hold two types of float");
    }
    return name(subject);
  }

  private List<Part> partsOf(String register) {
    return List.copyOf(parts.getOrDefault(register, List.of()));
  }

  private int width(String register) {
    return requireNonNull(widths.get(register), register);
  }

  private String name(Definition record) {
    return description.names().of(record);
  }
}
