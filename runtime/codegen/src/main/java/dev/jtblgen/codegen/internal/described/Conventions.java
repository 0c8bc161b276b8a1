package dev.jtblgen.codegen.internal.described;

import dev.jtblgen.ir.CallAttributes;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Metadata;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.call.CallingConvention;
import dev.jtblgen.mc.call.Convention;
import dev.jtblgen.mc.call.Packing;
import dev.jtblgen.mc.machine.CallRules;
import dev.jtblgen.mc.machine.LibraryCall;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterClassDescriptor;
import dev.jtblgen.mc.register.RegisterInfo;
import dev.jtblgen.mc.select.Operation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Chooses the convention of each function, call and library routine of one module. */
public final class Conventions {
  /**
   * The attribute of a function that is the library's routine of its name, and is called as one.
   */
  public static final String ROUTINE = "jtblgen-routine";

  private static final Set<Operation> REMAINDERS = Set.of(Operation.SREM, Operation.UREM);

  private final MachineDescription machine;
  private final RegisterInfo registers;

  /** Those that the subtarget and the module allow, the preferred ones first. */
  private final List<Convention> usable;

  private final Convention standard;
  private final Map<CallRules.Routine, Convention> ofRoutines = new ConcurrentHashMap<>();

  Conventions(MachineDescription machine, RegisterInfo registers, IrModule module) {
    this.machine = machine;
    this.registers = registers;
    this.usable =
        machine.callRules().conventions().stream()
            .filter(
                each ->
                    each.abis().isEmpty() || each.abis().stream().anyMatch(it -> isFor(module, it)))
            .toList();
    this.standard = named(CallAttributes.NONE.convention()).orElse(plain(machine));
  }

  /** What the {@code Machine} record itself says. */
  static Convention plain(MachineDescription machine) {
    return new Convention.Builder(machine.arguments(), machine.results(), machine.calleeSaved())
        .build();
  }

  private static boolean isFor(IrModule module, String abi) {
    for (Metadata.Node flag : module.namedMetadata().getOrDefault("llvm.module.flags", List.of())) {
      if ("target-abi".equals(flag.text(1)) && abi.equals(flag.text(2))) {
        return true;
      }
    }
    return module.triple().endsWith(abi);
  }

  /** The convention of C. */
  Convention standard() {
    return standard;
  }

  /** The keywords of the IR that have a meaning, besides those that every target has. */
  List<String> keywords() {
    List<String> keywords = new ArrayList<>(machine.conventions());
    usable.forEach(each -> keywords.addAll(each.names()));
    return keywords;
  }

  /**
   * The convention of a call. A keyword that no record names was accepted only because it means C's
   * convention.
   */
  Convention of(CallAttributes attributes) {
    return named(attributes.convention()).orElse(standard);
  }

  /** The convention by which a function is entered. */
  Convention of(IrFunction function) {
    if (!function.hasAttribute(ROUTINE)) {
      return of(function.attributes());
    }
    Convention general = followedBy(function.name());
    // Of two results, the quotient comes first.
    List<CallRules.Routine> uses =
        machine.callRules().routines().stream()
            .filter(it -> it.name().equals(function.name()))
            .distinct()
            .sorted(Comparator.comparing(it -> REMAINDERS.contains(it.operation())))
            .toList();
    if (uses.isEmpty()) {
      return general;
    }
    CallRules.Routine first = uses.get(0);
    // No value of a caller lives in the flags, or in the other registers that are never allocated.
    return inRegisters(
        first,
        uses.stream().flatMap(it -> it.outputs().stream()).toList(),
        keptBy(first, general).stream().filter(this::isAllocatable).toList(),
        general);
  }

  private boolean isAllocatable(Register register) {
    return registers.classes().stream()
        .anyMatch(it -> it.isAllocatable() && registers.contains(it.registerClass(), register));
  }

  private Optional<Convention> named(dev.jtblgen.ir.CallingConvention convention) {
    for (Convention each : usable) {
      if (convention.isAmong(each.names())) {
        return Optional.of(each);
      }
    }
    return Optional.empty();
  }

  /** The registers of a routine, if the description lists them. */
  Optional<CallRules.Routine> registersOf(LibraryCall routine) {
    return machine.callRules().routines().stream()
        .filter(it -> it.name().equals(routine.name()) && it.operation() == routine.operation())
        .findFirst();
  }

  /** The operations whose results one call of a routine leaves in registers. */
  List<LibraryCall> usesOf(LibraryCall routine) {
    Optional<List<Register>> inputs = registersOf(routine).map(CallRules.Routine::inputs);
    return inputs.isEmpty()
        ? List.of(routine)
        : machine.libraryCalls().stream()
            .filter(it -> it.name().equals(routine.name()) && it.result().equals(routine.result()))
            .filter(it -> registersOf(it).map(CallRules.Routine::inputs).equals(inputs))
            .toList();
  }

  Convention of(LibraryCall routine) {
    Convention general = followedBy(routine.name());
    return registersOf(routine)
        .map(
            own ->
                ofRoutines.computeIfAbsent(
                    own, key -> inRegisters(own, own.outputs(), keptBy(own, general), general)))
        .orElse(general);
  }

  private Convention followedBy(String routine) {
    return usable.stream().filter(it -> it.isFollowedBy(routine)).findFirst().orElse(standard);
  }

  private List<Register> keptBy(CallRules.Routine routine, Convention general) {
    Set<Register> changed = new HashSet<>(routine.inputs());
    for (CallRules.Routine each : machine.callRules().routines()) {
      if (each.name().equals(routine.name())) {
        changed.addAll(each.outputs());
      }
    }
    routine.clobbers().ifPresent(changed::addAll);
    List.copyOf(changed).forEach(each -> changed.addAll(registers.aliases(each)));
    List<Register> kept = new ArrayList<>();
    if (routine.clobbers().isPresent()) {
      registers.registers().forEach(each -> kept.add(each.register()));
    } else {
      general.calleeSaved().forEach(each -> addWithParts(each, kept));
    }
    kept.removeAll(changed);
    return kept;
  }

  private Convention inRegisters(
      CallRules.Routine routine, List<Register> outputs, List<Register> kept, Convention general) {
    return new Convention.Builder(inOrder(routine.inputs()), inOrder(outputs), kept)
        .areas(general.linkageArea(), general.homeArea())
        .build();
  }

  private void addWithParts(Register register, List<Register> all) {
    all.add(register);
    registers.describe(register).subRegisters().values().forEach(each -> addWithParts(each, all));
  }

  /** Each number takes the next register if that holds its type, or else as many as it fills. */
  private CallingConvention inOrder(List<Register> list) {
    return call -> {
      Optional<Register> next = list.stream().filter(call::isFree).findFirst();
      if (next.isEmpty()) {
        return false;
      }
      List<ValueType> held = new ArrayList<>();
      for (RegisterClassDescriptor each : registers.classes()) {
        if (registers.contains(each.registerClass(), next.get())) {
          held.addAll(each.types());
        }
      }
      Optional<ValueType> piece =
          held.contains(call.whole().type())
              ? Optional.of(call.whole().type())
              : held.stream()
                  .filter(each -> each.isInteger() && !each.isVector())
                  .max(Comparator.comparingInt(ValueType::bits));
      return piece.isPresent() && call.assignToConsecutive(piece.get(), list, 1, Packing.CLOSES);
    };
  }
}
