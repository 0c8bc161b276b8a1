package dev.jtblgen.model.internal.register;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.Identifiers;
import dev.jtblgen.model.internal.common.RecordNames;
import dev.jtblgen.model.internal.common.Values;
import dev.jtblgen.model.internal.register.RegisterModel.Register;
import dev.jtblgen.model.internal.register.RegisterModel.RegisterClass;
import dev.jtblgen.model.internal.register.RegisterModel.SubRegister;
import dev.jtblgen.model.internal.subtarget.HardwareModes;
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
import java.util.stream.IntStream;

/** Reads and checks the registers and their classes. */
public final class RegisterReader {
  private static final String FALLBACK = "FallbackRegAltNameIndex";

  private final Description description;
  private final RecordNames names;
  private final RegisterSets sets;
  private final MachineTypes machineTypes;

  /** Whether a hook prints some registers, and so may tell apart two that share a name. */
  private final boolean hasRegisterPrinter;

  public RegisterReader(Description description) {
    this.description = description;
    this.names = description.names();
    this.hasRegisterPrinter =
        description.records().derivedFrom("RegisterOperand").stream()
            .anyMatch(
                it -> !it.findString("PrintMethod").orElse("printOperand").equals("printOperand"));
    this.sets = new RegisterSets(description);
    this.machineTypes = new MachineTypes(description);
  }

  public RegisterModel read() {
    return new RegisterModel(
        registers(),
        classes(),
        description.readEach(sorted("SubRegIndex"), new IndexReader(names)::read),
        description.readEach(sorted("RegAltNameIndex"), this::nameIndex));
  }

  /** Every register and tuple, in name order. */
  public List<Register> registers() {
    List<Register> all = new ArrayList<>(description.readEach(sorted("Register"), this::register));
    description.readEach(sorted("RegisterTuples"), this::tuples).forEach(all::addAll);
    Map<String, Register> byName = new HashMap<>();
    for (Register each : all) {
      Register other = byName.putIfAbsent(each.name(), each);
      if (other != null) {
        description.reportClash(
            each.record(), other.record(), "both make the register " + each.name());
      }
    }
    all.sort(Comparator.comparing(Register::name, Identifiers.NATURAL_ORDER));
    return List.copyOf(all);
  }

  private List<Register> tuples(Definition record) {
    List<String> indices = names.of(record.getDefs("SubRegIndices"));
    List<String> spellings = record.getStrings("RegAsmNames");
    List<RegisterSets.Member> made = sets.tuples(record);
    if (!spellings.isEmpty() && spellings.size() < made.size()) {
      throw Description.error(
          record,
          "RegAsmNames",
          "sub-registers",
          "'%s' makes %s tuples, but has %s names"
              .formatted(record.name(), made.size(), spellings.size()));
    }
    List<Register> tuples = new ArrayList<>();
    for (RegisterSets.Member tuple : made) {
      String spelling = spellings.isEmpty() ? "" : spellings.get(tuples.size());
      tuples.add(
          new Register(
              tuple.name(),
              spelling.isEmpty() ? tuple.name() : spelling,
              encoding(tuple.record()),
              parts(indices, tuple.parts()),
              true,
              List.of(),
              List.of(),
              alternativeNames(tuple.record()),
              List.of(),
              record));
    }
    return tuples;
  }

  private static List<SubRegister> parts(List<String> indices, List<String> parts) {
    return IntStream.range(0, parts.size())
        .mapToObj(at -> new SubRegister(indices.get(at), parts.get(at)))
        .toList();
  }

  private List<RegisterModel.AlternativeName> alternativeNames(Definition record) {
    List<Definition> indices = record.getDefs("RegAltNameIndices");
    List<String> spellings = record.getStrings("AltNames");
    return IntStream.range(0, Math.min(indices.size(), spellings.size()))
        .filter(
            at -> !spellings.get(at).isEmpty() && !indices.get(at).name().equals("NoRegAltName"))
        .mapToObj(
            at -> new RegisterModel.AlternativeName(names.of(indices.get(at)), spellings.get(at)))
        .toList();
  }

  private RegisterModel.NameIndex nameIndex(Definition record) {
    Set<Definition> seen = new HashSet<>();
    for (Definition next = record; next != null; next = next.findDef(FALLBACK).orElse(null)) {
      if (!seen.add(next)) {
        throw Description.error(
            record,
            FALLBACK,
            "register-name",
            "the fallbacks of '" + record.name() + "' never end");
      }
    }
    return new RegisterModel.NameIndex(names.of(record), record.findDef(FALLBACK).map(names::of));
  }

  private List<RegisterClass> classes() {
    List<RegisterClass> all =
        new ArrayList<>(description.readEach(sorted("RegisterClass"), this::registerClass));
    all.addAll(description.readEach(sorted("RegClassByHwMode"), this::chosenClass));
    all.sort(Comparator.comparing(RegisterClass::name, Identifiers.NATURAL_ORDER));
    return List.copyOf(all);
  }

  private RegisterClass chosenClass(Definition record) {
    SortedMap<String, Definition> choices = HardwareModes.choices(record, names);
    SortedMap<String, String> byMode = new TreeMap<>();
    choices.forEach((mode, chosen) -> byMode.put(mode, names.of(chosen)));
    Optional<RegisterClass> usual =
        Optional.ofNullable(choices.get(HardwareModes.DEFAULT)).map(this::registerClass);
    return new RegisterClass(
        names.of(record),
        usual.map(RegisterClass::layout).orElse(new RegisterModel.Layout(List.of(), 0, 0, 0)),
        usual.map(RegisterClass::isAllocatable).orElse(true),
        "",
        usual.map(RegisterClass::members).orElse(List.of()),
        new TreeMap<>(),
        byMode,
        record);
  }

  /** The names of the registers that a set expression stands for. */
  public List<String> members(Definition owner, String field) {
    return sets.evaluate(owner, field).stream().map(RegisterSets.Member::name).toList();
  }

  private List<Definition> sorted(String className) {
    return description.sorted(className, Identifiers.NATURAL_ORDER);
  }

  private Register register(Definition record) {
    List<Definition> parts = record.getDefs("SubRegs");
    List<Definition> indices = record.getDefs("SubRegIndices");
    if (parts.size() != indices.size()) {
      throw Description.error(
          record,
          "SubRegs",
          "sub-registers",
          "'%s' has %s sub-registers but %s SubRegIndices"
              .formatted(record.name(), parts.size(), indices.size()));
    }
    RegisterSets.requireDistinct(record, indices);
    if (Cycles.reachesItself(record, "SubRegs")) {
      throw Description.error(
          record, "SubRegs", "sub-registers", "'" + record.name() + "' is its own sub-register");
    }

    String assemblyName = record.getString("AsmName");
    return new Register(
        names.of(record),
        assemblyName.isEmpty() ? record.name() : assemblyName,
        encoding(record),
        parts(names.of(indices), names.of(parts)),
        record.getBit("CoveredBySubRegs"),
        dwarfNumbers(record),
        names.of(record.getDefs("Aliases")),
        alternativeNames(record),
        record.getStrings("AltNames"),
        record);
  }

  private static List<Long> dwarfNumbers(Definition record) {
    Definition owner = record;
    Set<Definition> seen = new HashSet<>();
    while (owner.findDef("DwarfAlias").isPresent() && seen.add(owner)) {
      owner = owner.getDef("DwarfAlias");
    }
    List<Long> numbers = owner.getInts("DwarfNumbers");
    if (numbers.stream().anyMatch(number -> number != number.intValue())) {
      throw Description.error(owner, "DwarfNumbers", "dwarf-number", "a DWARF number is too large");
    }
    return numbers;
  }

  private void checkSharedNames(Definition registerClass) {
    boolean hasWarned = false;
    Map<String, Definition> byName = new HashMap<>();
    for (RegisterSets.Member each : sets.evaluate(registerClass, "MemberList")) {
      if (!each.parts().isEmpty()) {
        continue;
      }
      Definition member = each.record();
      String name = member.getString("AsmName");
      Definition other = byName.putIfAbsent(name, member);
      if (other != null && !name.isEmpty()) {
        String message =
            "'%s' and '%s' are in one class, and both print as \"%s\""
                .formatted(other.name(), member.name(), name);
        if (areAllocatedApart(registerClass, List.of(other, member))) {
          description.report(member.error("register-name", message));
          return;
        } else if (!hasWarned) {
          description.report(member.warning("register-name", message));
          hasWarned = true;
        }
      }
    }
  }

  /** Whether the back end of a {@code Machine} may keep different values in the registers. */
  private boolean areAllocatedApart(Definition registerClass, List<Definition> both) {
    List<Definition> machines = description.records().derivedFrom("Machine");
    return !machines.isEmpty()
        && registerClass.getBit("isAllocatable")
        && both.stream().noneMatch(machines.get(0).getDefs("Reserved")::contains)
        && both.stream()
            .allMatch(it -> it.getDefs("Aliases").isEmpty() && it.getDefs("SubRegs").isEmpty());
  }

  // Descriptions often set only the low bits.
  private static long encoding(Definition record) {
    return Values.knownOnes(record.getBits("HWEncoding"));
  }

  private RegisterClass registerClass(Definition record) {
    ClassLayouts layouts = new ClassLayouts(record, names, machineTypes);
    RegisterModel.Layout usual = layouts.in(HardwareModes.DEFAULT);
    List<String> members = members(record, "MemberList");
    if (members.isEmpty() && description.library().isStrict()) {
      description.report(
          record.warningAt(
              "MemberList", "register-class", "'" + record.name() + "' has no registers"));
    }
    if (description.library().isStrict() && !hasRegisterPrinter) {
      checkSharedNames(record);
    }
    return new RegisterClass(
        names.of(record),
        usual,
        record.getBit("isAllocatable"),
        record.findString("VirtualPrefix").orElse(""),
        members,
        layouts.byMode(),
        new TreeMap<>(),
        record);
  }
}
