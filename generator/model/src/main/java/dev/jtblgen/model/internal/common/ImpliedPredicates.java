package dev.jtblgen.model.internal.common;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Value;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Finds what a record requires because it names a register class that has {@code Predicates}. */
public final class ImpliedPredicates {
  private static final List<String> OPERAND_FIELDS =
      List.of("OutOperandList", "InOperandList", "MIOperandInfo", "RegClass", "ResultInstrs");

  private final Set<Definition> found = new LinkedHashSet<>();
  private final Set<Definition> seen = new HashSet<>();

  private ImpliedPredicates() {}

  /** The predicates of an instruction or a pattern, and those of the classes of its operands. */
  public static Set<Definition> of(Definition record, BaseLibrary library) {
    ImpliedPredicates predicates = new ImpliedPredicates();
    predicates.found.addAll(record.findDefs("Predicates").orElse(List.of()));
    if (library.hasExtensions()) {
      predicates.visit(record);
    }
    return predicates.found;
  }

  private void visit(Definition record) {
    if (record.isSubclassOf("RegisterClass")) {
      found.addAll(record.findDefs("Predicates").orElse(List.of()));
    } else if (seen.add(record)) {
      OPERAND_FIELDS.forEach(field -> record.findValue(field).ifPresent(this::visit));
      if (record.isSubclassOf("PatFrags")) {
        record.getList("Fragments").forEach(this::visit);
      }
    }
  }

  private void visit(Value value) {
    if (value instanceof Value.Def def) {
      visit(def.definition());
    } else if (value instanceof Value.Dag dag) {
      visit(dag.operator());
      dag.arguments().forEach(argument -> visit(argument.value()));
    } else if (value instanceof Value.ListValue list) {
      list.elements().forEach(this::visit);
    }
  }
}
