package dev.jtblgen.model.internal.behaviour;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.machine.MachineModel;
import dev.jtblgen.model.internal.register.RegisterModel;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** The facts about the machine that every translation of a behaviour can use. */
final class Processor {
  final Description description;
  final Library library;
  final MachineModel machine;
  final BehaviourModel.State state;
  final OperandSemantics meanings;
  final Instructions instructions;

  private final Set<String> vague;
  private final Map<String, BehaviourModel.Storage> storage = new HashMap<>();
  private final Map<String, RegisterModel.RegisterClass> classes = new HashMap<>();
  private final Map<String, List<Type>> classTypes = new HashMap<>();
  private final Map<String, Set<Type>> registerTypes = new HashMap<>();

  Processor(
      Description description,
      Definition target,
      MachineModel machine,
      RegisterModel registers,
      List<Instruction> all) {
    this.description = description;
    this.library = new Library(description);
    this.machine = machine;
    StateReader reader = new StateReader(description, library, machine, registers);
    this.state = reader.read(target, all);
    this.vague = reader.vagueRegisters();
    state.registers().forEach(each -> storage.put(each.name(), each));
    for (RegisterModel.RegisterClass each : registers.classes()) {
      List<Type> types =
          each.record().findDefs("RegTypes").orElse(List.of()).stream()
              .map(it -> Type.of(it).orElse(Type.integer((int) each.size())))
              .toList();
      classes.put(each.name(), each);
      classTypes.put(each.name(), types);
      for (String member : each.members()) {
        registerTypes.computeIfAbsent(member, key -> new LinkedHashSet<>()).addAll(types);
      }
    }
    this.meanings = new OperandSemantics(this);
    this.instructions = new Instructions(this, all);
  }

  Type pointer() {
    return Type.integer(state.pointerBits());
  }

  /** The type of an instruction's address. */
  Type address() {
    return Type.integer(state.addressBits());
  }

  /** A register as an integer of its width. */
  Expr register(String name) {
    return Expr.atom(name, Type.integer(requireNonNull(storage.get(name)).bits()));
  }

  /** A register as a place, in any type that it holds. */
  Item register(String name, Scope scope) {
    requirePlain(List.of(name), name, scope);
    Expr whole = register(name);
    List<Type> types = List.copyOf(registerTypes.getOrDefault(name, Set.of(whole.type())));
    return held(
        name,
        types,
        type -> type.equals(whole.type()) ? whole : Expr.atom(name + ":" + type, type));
  }

  /** A member of a class as a place, in any type that the class holds. */
  Item member(String className, String word, Scope scope, Function<Type, Expr> maker) {
    requirePlain(members(className), word, scope);
    return held(word, requireNonNull(classTypes.get(className)), maker);
  }

  List<String> members(String className) {
    return requireNonNull(classes.get(className)).members();
  }

  /** A stated type may also be any other that has as many bits. */
  private static Item held(String word, List<Type> types, Function<Type, Expr> maker) {
    Item item =
        Item.open(
                word,
                types,
                type ->
                    maker.apply(
                        types.stream().anyMatch(it -> it.bits() == type.bits())
                            ? type
                            : types.get(0)))
            .with(Item.Role.PLACE);
    return types.size() == 1 ? item.fixed(types.get(0)) : item;
  }

  private void requirePlain(List<String> registers, String word, Scope scope) {
    for (String register : registers) {
      if (vague.contains(register)) {
        throw scope.error(
            word,
            "which bits '%s' shares with other registers is not known; give it SubRegs whose indices have a size and an offset"
                .formatted(register));
      }
    }
  }

  /**
   * Whether writing all of {@code written} replaces all that the description names in a register.
   */
  boolean isCovered(String register, Set<String> written) {
    List<BehaviourModel.Part> parts = requireNonNull(storage.get(register)).parts();
    return written.contains(register)
        || (!parts.isEmpty() && parts.stream().allMatch(it -> isCovered(it.register(), written)));
  }

  String nameOf(Definition record) {
    return description.names().of(record);
  }
}
