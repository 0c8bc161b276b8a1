package dev.jtblgen.emit.internal.diff;

import dev.jtblgen.emit.internal.facts.ProcessorFacts;
import dev.jtblgen.emit.internal.facts.TargetFacts;
import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.lang.Value;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.source.Span;
import dev.jtblgen.model.internal.behaviour.BehaviourModel;
import dev.jtblgen.model.internal.common.RecordNames;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.register.RegisterModel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One of the two descriptions. */
public final class Side {
  /**
   * A record that is compared.
   *
   * @param isNamed whether {@code name} identifies it; if not, it is empty
   * @param derived what the checked target makes of it, which stands in for a field of that name
   */
  record Subject(
      Category category,
      String name,
      boolean isNamed,
      Definition record,
      long digest,
      Map<String, String> derived) {}

  final Contents contents;
  final List<Subject> subjects = new ArrayList<>();
  private final TargetFacts.Outcome checked;

  /** Checks the target, if there is one, and digests every record. It needs a large stack. */
  public Side(RecordSet records) {
    contents = new Contents(records);
    checked = TargetFacts.read(records);
    Map<Definition, Map<String, String>> derived =
        checked.target().map(Side::derive).orElse(Map.of());
    for (Definition record : records.defs()) {
      Category category = Category.of(record);
      boolean isCounted = RecordNames.isCounted(record);
      if (isCounted
          && (category == Category.RECORD || category == Category.PREDICATE)
          && isValue(record)) {
        continue;
      }
      Optional<String> key =
          category.isKeyed() && record.findValue("Name").orElse(null) instanceof Value.Text text
              ? Optional.of(text.text())
              : Optional.of(record.name()).filter(name -> !isCounted);
      subjects.add(
          new Subject(
              category,
              key.orElse(""),
              key.isPresent(),
              record,
              contents.digest(record),
              derived.getOrDefault(record, Map.of())));
    }
  }

  /**
   * Whether it was made by {@code Class<...>} in an expression, and so counts only where it is
   * used.
   */
  private static boolean isValue(Definition record) {
    List<Span> parents = record.parentSpans();
    return parents.size() == 1 && parents.get(0).start() == record.span().start();
  }

  public List<Diagnostic> errors() {
    return checked.diagnostics().stream().filter(Diagnostic::isError).toList();
  }

  Optional<TargetFacts> target() {
    return checked.target();
  }

  private static Map<Definition, Map<String, String>> derive(TargetFacts target) {
    Map<Definition, Map<String, String>> derived = new HashMap<>();
    for (Instruction each : target.instructions()) {
      derived.put(
          each.record(),
          Map.of(
              "(flags)",
              each.flags().toString(),
              "(operands)",
              JavaSurface.operands(each, target),
              "(behaviour)",
              target.behaviour(each).map(Side::behaviour).orElse("none"),
              "(cycles)",
              target.behaviour(each).map(Side::cycles).orElse("1")));
    }
    for (RegisterModel.RegisterClass each : target.registers().classes()) {
      derived.put(each.record(), Map.of("MemberList", each.members().toString()));
    }
    for (ProcessorFacts each : target.processors()) {
      List<String> keys =
          each.features().stream().map(name -> target.feature(name).key()).sorted().toList();
      derived.put(target.record("Processor", each.name()), Map.of("Features", keys.toString()));
    }
    return derived;
  }

  /** A changed pattern is already shown as a field. */
  private static String behaviour(BehaviourModel.Row row) {
    return row.steps()
        .map(it -> row.isFromPattern() ? "its Pattern" : it.toString())
        .orElse("none");
  }

  private static String cycles(BehaviourModel.Row row) {
    return row.cycles()
        + (row.cyclesIfTaken() == row.cycles() ? "" : ", or " + row.cyclesIfTaken() + " if taken");
  }

  /** What a report calls a record. */
  String title(Subject subject) {
    Definition record = subject.record();
    if (subject.isNamed()) {
      return subject.name();
    }
    return target()
        .flatMap(target -> target.instruction(record))
        .map(Instruction::name)
        .or(() -> identity(subject))
        .orElseGet(() -> "anonymous " + String.join(", ", record.directSuperclasses()));
  }

  /** The text of the field by which a record with no name is known. */
  Optional<String> identity(Subject subject) {
    return subject.record().findValue(subject.category().identity).map(contents::text);
  }

  Optional<String> text(Subject subject, String field) {
    return Optional.ofNullable(subject.derived().get(field))
        .or(() -> subject.record().field(field).map(contents::text));
  }
}
