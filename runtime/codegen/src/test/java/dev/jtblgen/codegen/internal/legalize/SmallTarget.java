package dev.jtblgen.codegen.internal.legalize;

import dev.jtblgen.codegen.spi.Doubles;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.generated.StandardExpander;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.machine.TargetProperty;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterClass;
import dev.jtblgen.mc.register.RegisterInfo;
import dev.jtblgen.mc.select.Expander;
import dev.jtblgen.mc.select.Node;
import dev.jtblgen.mc.select.Operation;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A target with no description. Its selector says only whether a node is covered. */
final class SmallTarget {
  private enum Name implements Register {
    R
  }

  private enum Kind implements RegisterClass {
    ALL
  }

  final List<ValueType> types;

  private final Map<Operation, Predicate<Node>> patterns = new EnumMap<>(Operation.class);
  private final Map<Operation, List<Expander.Rule>> rules = new EnumMap<>(Operation.class);
  private final Set<TargetProperty> properties = EnumSet.noneOf(TargetProperty.class);
  private Optional<ValueType> truthType = Optional.empty();
  private Library library = Library.NONE;
  private boolean isBigEndian;

  /** {@code types} names what registers hold. Only constants are covered at first. */
  SmallTarget(String types) {
    this.types = Stream.of(types.split(" ", -1)).map(ValueType::named).toList();
    covering("CONSTANT");
  }

  SmallTarget covering(String operations) {
    return covering(operations, node -> true);
  }

  SmallTarget covering(String operations, Predicate<Node> only) {
    for (String name : operations.split(" ", -1)) {
      patterns.put(Operation.valueOf(name), only);
    }
    return this;
  }

  SmallTarget expanding(Operation operation, Expander.Rule rule) {
    rules.computeIfAbsent(operation, key -> new ArrayList<>()).add(rule);
    return this;
  }

  /** Adds the expansions of the base library. */
  SmallTarget withStandardExpansions() {
    Expander standard = new StandardExpander();
    for (Operation operation : Operation.values()) {
      standard.rulesFor(operation).forEach(rule -> expanding(operation, rule));
    }
    return this;
  }

  SmallTarget stating(TargetProperty property) {
    properties.add(property);
    return this;
  }

  SmallTarget withTruthIn(ValueType type) {
    truthType = Optional.of(type);
    return this;
  }

  SmallTarget calling(String routine, Operation binary, ValueType type) {
    MachineDescription.Builder machine =
        new MachineDescription.Builder(type, Name.R, call -> false, call -> false);
    machine.routine(routine, binary, type, type, type);
    library = new Library(machine.build().libraryCalls(), type);
    return this;
  }

  boolean covers(Node node) {
    return patterns.getOrDefault(node.operation(), any -> false).test(node);
  }

  SmallTarget bigEndian() {
    isBigEndian = true;
    return this;
  }

  Legality legality() {
    RegisterInfo.Builder registers = new RegisterInfo.Builder();
    registers.register(Name.R, "r");
    registers.registerClass(Kind.ALL).types(types.toArray(ValueType[]::new)).members(Name.R);
    return new Legality(
        "it",
        new LegalTypes(
            registers.build(),
            Doubles.AS_DESCRIBED,
            truthType,
            new RegisterPairs(registers.build()),
            (type, alignment) -> false),
        node -> covers(node) ? node : null,
        operation -> rules.getOrDefault(operation, List.of()),
        library,
        properties,
        isBigEndian,
        Optional.empty());
  }
}
