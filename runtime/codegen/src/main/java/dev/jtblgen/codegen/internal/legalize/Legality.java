package dev.jtblgen.codegen.internal.legalize;

import dev.jtblgen.codegen.internal.flags.Flags;
import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.spi.Doubles;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.instruction.InstructionInfo;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.machine.TargetProperty;
import dev.jtblgen.mc.registry.TargetTables;
import dev.jtblgen.mc.select.Expander;
import dev.jtblgen.mc.select.InstructionSelector;
import dev.jtblgen.mc.select.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * What one subtarget can do, all of it from the description. Immutable.
 *
 * @param name what a message calls the subtarget
 * @param instructions those whose number is to be kept low; empty if nodes are not to be combined
 */
public record Legality(
    String name,
    LegalTypes types,
    InstructionSelector selector,
    Expander expander,
    Library library,
    Set<TargetProperty> properties,
    boolean isBigEndian,
    Optional<InstructionInfo> instructions) {

  /** What generated tables, and a {@code Machine} record if there is one, allow. */
  public static Legality of(
      String name, TargetTables tables, Optional<MachineDescription> machine, Doubles doubles) {
    RegisterPairs pairs =
        machine
            .map(it -> new RegisterPairs(tables.registers(), it.reserved()))
            .orElseGet(() -> new RegisterPairs(tables.registers()));
    InstructionSelector patterns = pairs.completing(tables.selector());
    return new Legality(
        name,
        new LegalTypes(
            tables.registers(), doubles, tables.truthType(), pairs, tables::allowsUnaligned),
        Flags.of(tables, machine, patterns).start().selector(patterns),
        remembering(tables.expander()),
        machine.map(it -> new Library(it.libraryCalls(), it.pointer())).orElse(Library.NONE),
        tables.properties(),
        /* isBigEndian= */ false,
        Optional.empty());
  }

  /** The same for memory with the byte order of {@code layout}. */
  public Legality withByteOrderOf(DataLayout layout) {
    return new Legality(
        name, types, selector, expander, library, properties, layout.isBigEndian(), instructions);
  }

  /** The same, where nodes are also made cheaper as they are built. */
  public Legality combining(InstructionInfo table) {
    return new Legality(
        name, types, selector, expander, library, properties, isBigEndian, Optional.of(table));
  }

  /** Whether this came from {@link #combining}. */
  public boolean combines() {
    return instructions.isPresent();
  }

  /** The same for one attempt to compile a function, which may have to do without some carries. */
  public Legality in(Flags.FunctionFlags function) {
    return new Legality(
        name,
        types,
        function.selector(selector),
        expander,
        library,
        properties,
        isBigEndian,
        instructions);
  }

  public Flags flags() {
    return Flags.behind(selector);
  }

  /** Whether the description states {@code property}, or has it by default. */
  public boolean has(TargetProperty property) {
    return properties.contains(property);
  }

  /** Caches the rules of an expander, since a generated one builds its list anew for each call. */
  private static Expander remembering(Expander expander) {
    Map<Operation, List<Expander.Rule>> known = new ConcurrentHashMap<>();
    Function<Operation, List<Expander.Rule>> maker = expander::rulesFor;
    return operation -> known.computeIfAbsent(operation, maker);
  }

  /** Whether a pattern covers the operation on values about which nothing is known. */
  public boolean covers(Operation operation, ValueType type, List<ValueType> operandTypes) {
    return covers(operation, type, Detail.NONE, operandTypes);
  }

  /** Whether a pattern covers an operation whose one operand has the type of its result. */
  boolean coversUnary(Operation operation, ValueType type) {
    return covers(operation, type, List.of(type));
  }

  /** Whether a pattern covers an operation whose two operands have the type of its result. */
  public boolean coversBinary(Operation operation, ValueType type) {
    return covers(operation, type, List.of(type, type));
  }

  /** The same for an operation that has a detail. */
  public boolean covers(
      Operation operation, ValueType type, Detail detail, List<ValueType> operandTypes) {
    List<GraphNode> operands = new ArrayList<>();
    for (ValueType each : operandTypes) {
      operands.add(
          each.equals(ValueType.OTHER)
              ? new GraphNode(Operation.BASIC_BLOCK, each, new Detail.Name("", false), List.of())
              : GraphNode.opaque(each));
    }
    return selector.select(new GraphNode(operation, type, detail, operands)) != null;
  }
}
