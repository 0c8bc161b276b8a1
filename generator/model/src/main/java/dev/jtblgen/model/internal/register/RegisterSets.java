package dev.jtblgen.model.internal.register;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.SetEvaluator;
import dev.jtblgen.lang.Value;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.RecordNames;
import dev.jtblgen.model.internal.common.WordLocator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Evaluates sets of registers. Their members may be tuples, which have no records. */
final class RegisterSets {
  /**
   * A register or a tuple.
   *
   * @param record the register, or for a tuple the first register in it
   * @param parts the names of a tuple's parts; empty for a register
   */
  record Member(String name, Definition record, List<String> parts) {}

  private final RecordNames names;
  private final SetEvaluator sets;
  private final Map<Definition, List<Member>> meanings = new HashMap<>();
  private final Set<Definition> inProgress = new HashSet<>();

  RegisterSets(Description description) {
    this.names = description.names();
    this.sets = new SetEvaluator(description.records());
  }

  List<Member> evaluate(Definition owner, String field) {
    return evaluate(owner.getValue(field), owner, field);
  }

  /** What a {@code RegisterTuples} makes. */
  List<Member> tuples(Definition record) {
    return meaning(record);
  }

  private List<Member> evaluate(Value expression, Definition owner, String field) {
    List<Member> members = sets.evaluate(expression, owner, field, this::meaning);
    for (Member member : members) {
      if (!member.record().isSubclassOf("Register")) {
        String name = member.record().name();
        throw new DiagnosticException(
            WordLocator.narrow(
                owner.errorAt(field, "not-a-register", "'" + name + "' is not a register"),
                owner,
                field,
                List.of(name),
                false));
      }
    }
    return members;
  }

  private List<Member> meaning(Definition record) {
    List<Member> known = meanings.get(record);
    if (known != null) {
      return known;
    }
    if (!inProgress.add(record)) {
      throw new DiagnosticException(
          record.error("invalid-set", "the set '" + record + "' contains itself"));
    }
    try {
      List<Member> members = expand(record);
      meanings.put(record, members);
      return members;
    } finally {
      inProgress.remove(record);
    }
  }

  private List<Member> expand(Definition record) {
    if (record.isSubclassOf("RegisterClass")) {
      return evaluate(record, "MemberList");
    }
    if (record.isSubclassOf("CalleeSavedRegs")) {
      return evaluate(record, "SaveList");
    }
    return record.isSubclassOf("RegisterTuples")
        ? zip(record)
        : List.of(new Member(names.of(record), record, List.of()));
  }

  static void requireDistinct(Definition record, List<Definition> indices) {
    if (new HashSet<>(indices).size() != indices.size()) {
      throw Description.error(
          record, "SubRegIndices", "sub-registers", "two sub-registers have the same index");
    }
  }

  private List<Member> zip(Definition record) {
    List<List<Member>> columns =
        record.getList("SubRegs").stream().map(set -> evaluate(set, record, "SubRegs")).toList();
    List<Definition> indices = record.getDefs("SubRegIndices");
    if (columns.size() != indices.size()) {
      throw Description.error(
          record,
          "SubRegs",
          "sub-registers",
          "'%s' has %s sets but %s SubRegIndices"
              .formatted(record.name(), columns.size(), indices.size()));
    }
    requireDistinct(record, indices);
    List<Member> tuples = new ArrayList<>();
    int count = columns.stream().mapToInt(List::size).min().orElse(0);
    for (int row = 0; row < count; row++) {
      List<String> parts = new ArrayList<>();
      for (List<Member> column : columns) {
        parts.add(column.get(row).name());
      }
      tuples.add(new Member(String.join("_", parts), columns.get(0).get(row).record(), parts));
    }
    return tuples;
  }
}
