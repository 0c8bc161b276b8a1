package dev.jtblgen.codegen.internal.described;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.call.Argument;
import dev.jtblgen.mc.call.Argument.Attribute;
import dev.jtblgen.mc.call.CallState;
import dev.jtblgen.mc.call.CallingConvention;
import dev.jtblgen.mc.call.Location;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterClass;
import dev.jtblgen.mc.register.RegisterClassDescriptor;
import dev.jtblgen.mc.register.RegisterInfo;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What each register is for, under a machine's calling convention. Immutable. */
public final class RegisterRoles {
  private final RegisterInfo registers;
  private final MachineDescription machine;
  private final List<Register> calleeSaved = new ArrayList<>();
  private final Set<Register> preserved = new HashSet<>();
  private final Set<Register> clobbered = new LinkedHashSet<>();
  private final List<Register> general = new ArrayList<>();
  private final Set<Register> passing = new HashSet<>();

  /** Those that some operand cannot do without, such as an accumulator. */
  private final Set<Register> indispensable = new HashSet<>();

  public RegisterRoles(RegisterInfo registers, MachineDescription machine) {
    this.registers = registers;
    this.machine = machine;
    Set<Register> reserved = new HashSet<>(machine.reserved());
    machine.reserved().forEach(each -> reserved.addAll(registers.aliases(each)));
    registers.existing(machine.calleeSaved()).stream()
        .filter(each -> !reserved.contains(each))
        .forEach(calleeSaved::add);
    calleeSaved.forEach(this::preserve);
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
    for (CallingConvention convention : List.of(machine.arguments(), machine.results())) {
      passing.addAll(registersLeft(new CallState(registers), convention, Set.of()));
    }
  }

  private void preserve(Register register) {
    if (preserved.add(register)) {
      registers.describe(register).subRegisters().values().forEach(this::preserve);
    }
  }

  /** The registers that further words would be passed in, which this uses up. */
  List<Register> registersLeft(
      CallState call, CallingConvention convention, Set<Attribute> attributes) {
    ValueType word = machine.pointer();
    Argument argument = new Argument(word, word.bytes(), word.bytes(), attributes);
    List<Register> found = new ArrayList<>();
    while (call.place(argument, convention).orElse(null) instanceof Location.InRegister in) {
      found.add(in.register());
    }
    return found;
  }

  RegisterInfo registers() {
    return registers;
  }

  /** Those that a function must save before it writes them. */
  List<Register> calleeSaved() {
    return calleeSaved;
  }

  boolean isPreserved(Register register) {
    return preserved.contains(register);
  }

  /** Those that a call may overwrite. */
  Set<Register> clobbered() {
    return clobbered;
  }

  /** The allocatable registers that hold addresses. */
  List<Register> general() {
    return general;
  }

  /** Those of them that have no fixed use and so can be set aside, the cheapest first. */
  List<Register> spare() {
    List<Register> spare = new ArrayList<>(general);
    spare.removeAll(passing);
    spare.removeAll(indispensable);
    Collections.reverse(spare);
    spare.sort(Comparator.comparing(this::isPreserved));
    return spare;
  }

  /** The widest type that a class holds, which a spill moves. */
  ValueType typeOf(RegisterClass registerClass) {
    List<ValueType> types = registers.describe(registerClass).types();
    return Collections.max(types, Comparator.comparingInt(ValueType::bits));
  }

  /** The same for one register, from the classes that it is in. */
  ValueType typeOf(Register register) {
    return registers.classes().stream()
        .filter(each -> registers.contains(each.registerClass(), register))
        .map(each -> typeOf(each.registerClass()))
        .max(Comparator.comparingInt(ValueType::bits))
        .orElse(machine.pointer());
  }
}
