package dev.jtblgen.codegen.internal.described;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.call.Argument;
import dev.jtblgen.mc.call.Argument.Attribute;
import dev.jtblgen.mc.call.CallState;
import dev.jtblgen.mc.call.CallingConvention;
import dev.jtblgen.mc.call.Convention;
import dev.jtblgen.mc.call.Location;
import dev.jtblgen.mc.machine.CallRules;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterClass;
import dev.jtblgen.mc.register.RegisterClassDescriptor;
import dev.jtblgen.mc.register.RegisterDescriptor;
import dev.jtblgen.mc.register.RegisterInfo;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** What each register is for, under one of a machine's calling conventions. Immutable. */
public final class RegisterRoles {
  /** The attributes by which a convention may choose other registers for a word. */
  private static final List<Set<Attribute>> KINDS_OF_WORD =
      List.of(
          Set.of(),
          Set.of(Attribute.IN_REGISTER),
          Set.of(Attribute.POINTER),
          Set.of(Attribute.POINTER, Attribute.STRUCT_RETURN));

  private final RegisterInfo registers;
  private final MachineDescription machine;
  private final List<Register> calleeSaved = new ArrayList<>();
  private final Set<Register> preserved = new HashSet<>();
  private final Set<Register> clobbered = new LinkedHashSet<>();
  private final List<Register> general = new ArrayList<>();
  private final Set<Register> passing = new HashSet<>();

  /** The registers that some operand requires, such as an accumulator. */
  private final Set<Register> indispensable = new HashSet<>();

  private final List<Register> kept;
  private final List<Register> spare;
  private final Map<Register, ValueType> types = new ConcurrentHashMap<>();

  /** The roles under each set of callee-saved registers that has been asked for. */
  private final Map<List<Register>, RegisterRoles> variants;

  public RegisterRoles(RegisterInfo registers, MachineDescription machine) {
    this(registers, machine, machine.calleeSaved(), new ConcurrentHashMap<>());
    variants.put(machine.calleeSaved(), this);
  }

  private RegisterRoles(
      RegisterInfo registers,
      MachineDescription machine,
      List<Register> kept,
      Map<List<Register>, RegisterRoles> variants) {
    this.kept = kept;
    this.variants = variants;
    this.registers = registers;
    this.machine = machine;
    Set<Register> reserved = new HashSet<>(machine.reserved());
    machine.reserved().forEach(each -> reserved.addAll(registers.aliases(each)));
    registers.existing(kept).stream()
        .filter(each -> !reserved.contains(each))
        .forEach(calleeSaved::add);
    calleeSaved.forEach(this::preserve);
    for (RegisterDescriptor each : registers.registers()) {
      if (isKept(each.register())) {
        preserved.add(each.register());
      }
    }
    for (RegisterClassDescriptor each : registers.classes()) {
      List<Register> usable =
          each.members().stream()
              .filter(it -> each.isAllocatable() && !reserved.contains(it))
              .toList();
      usable.stream().filter(it -> !preserved.contains(it)).forEach(clobbered::add);
      if (usable.size() == 1) {
        indispensable.add(usable.get(0));
        indispensable.addAll(registers.aliases(usable.get(0)));
      }
      if (each.types().contains(machine.pointer()) && usable.size() > general.size()) {
        general.clear();
        general.addAll(usable);
      }
    }
    List<Convention> conventions = new ArrayList<>(machine.callRules().conventions());
    conventions.add(Conventions.plain(machine));
    for (Convention each : conventions) {
      notePassing(each.arguments());
      notePassing(each.results());
      each.resultPointer().ifPresent(this::notePassing);
    }
    for (CallRules.Routine each : machine.callRules().routines()) {
      each.inputs().forEach(this::notePassing);
      each.outputs().forEach(this::notePassing);
    }
    if (machine.vaList().isPresent()) {
      machine.vaList().get().countRegister().ifPresent(this::notePassing);
    }
    spare = new ArrayList<>(general);
    spare.removeIf(each -> !isDispensable(each));
    Collections.reverse(spare);
    spare.sort(Comparator.comparing(this::isPreserved));
  }

  private void notePassing(CallingConvention convention) {
    for (Set<Attribute> attributes : KINDS_OF_WORD) {
      registersLeft(new CallState(registers), convention, machine.pointer(), attributes)
          .forEach(this::notePassing);
    }
  }

  private void notePassing(Register register) {
    passing.add(register);
    passing.addAll(registers.aliases(register));
  }

  /** The roles in a function that follows {@code convention}. */
  RegisterRoles under(Convention convention) {
    List<Register> wanted = convention.calleeSaved();
    return kept.equals(wanted)
        ? this
        : variants.computeIfAbsent(
            wanted, it -> new RegisterRoles(registers, machine, it, variants));
  }

  /** Whether the {@code Machine} record itself calls a register callee-saved. */
  boolean isPreservedByMachine(Register register) {
    return requireNonNull(variants.get(machine.calleeSaved())).isPreserved(register);
  }

  /** A register that consists only of callee-saved parts is preserved too. */
  private boolean isKept(Register register) {
    RegisterDescriptor descriptor = registers.describe(register);
    Collection<Register> parts = descriptor.subRegisters().values();
    return preserved.contains(register)
        || ((descriptor.isCoveredByParts() ? !parts.isEmpty() : fill(register, parts))
            && parts.stream().allMatch(this::isKept));
  }

  private boolean fill(Register whole, Collection<Register> parts) {
    return parts.size() > 1
        && parts.stream().mapToInt(each -> typeOf(each).bits()).sum() == typeOf(whole).bits();
  }

  private void preserve(Register register) {
    if (preserved.add(register)) {
      registers.describe(register).subRegisters().values().forEach(this::preserve);
    }
  }

  /** The registers that further words would be passed in, which this uses up. */
  static List<Register> registersLeft(
      CallState call, CallingConvention convention, ValueType word, Set<Attribute> attributes) {
    Argument argument = new Argument(word, word.bytes(), word.bytes(), attributes);
    List<Register> found = new ArrayList<>();
    while (true) {
      Optional<Location> place = call.place(argument, convention);
      if (place.isEmpty()) {
        return found;
      }
      for (Location each : place.get().pieces()) {
        if (!(each instanceof Location.InRegister in)) {
          return found;
        }
        found.add(in.register());
      }
    }
  }

  RegisterInfo registers() {
    return registers;
  }

  /** The registers that a function must save before it writes them. */
  List<Register> calleeSaved() {
    return calleeSaved;
  }

  boolean isPreserved(Register register) {
    return preserved.contains(register);
  }

  /** The registers that a call may overwrite. */
  Set<Register> clobbered() {
    return clobbered;
  }

  /** The allocatable registers that hold addresses. */
  List<Register> general() {
    return general;
  }

  /** The general registers that have no fixed use and so can be reserved, the cheapest first. */
  List<Register> spare() {
    return new ArrayList<>(spare);
  }

  /** Whether no argument and no operand has to be in the register. */
  boolean isDispensable(Register register) {
    return !passing.contains(register) && !indispensable.contains(register);
  }

  /** The widest type that a class holds, which a spill moves. */
  ValueType typeOf(RegisterClass registerClass) {
    return Collections.max(
        registers.describe(registerClass).types(), Comparator.comparingInt(ValueType::bits));
  }

  /** The same for one register, from the classes that it is in. */
  ValueType typeOf(Register register) {
    return types.computeIfAbsent(register, this::widestTypeOf);
  }

  private ValueType widestTypeOf(Register register) {
    return registers.classes().stream()
        .filter(each -> registers.contains(each.registerClass(), register))
        .map(each -> typeOf(each.registerClass()))
        .max(Comparator.comparingInt(ValueType::bits))
        .orElse(machine.pointer());
  }
}
