package dev.jtblgen.cli.internal;

import dev.jtblgen.lang.Assignment;
import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Field;
import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.lang.diagnostic.Note;
import dev.jtblgen.lang.source.Span;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The text of {@code jtblgen explain}. Each step is a place, what happens there, and the source
 * line.
 */
final class Explanation {
  private static final int LONGEST_QUOTE = 160;

  private final RecordSet records;
  private final Definition record;
  private final StringBuilder text = new StringBuilder();

  Explanation(RecordSet records, Definition record) {
    this.records = records;
    this.record = record;
  }

  String ofRecord() {
    text.append(record.isClass() ? "class " : "def ").append(record.name()).append('\n');
    definition();
    classes(parent -> true);
    text.append(record.fields().isEmpty() ? "" : "\nFields\n");
    for (Field field : record.fields()) {
      Assignment last = record.effectiveAssignments(field.name()).get(0);
      text.append("  ")
          .append(field)
          .append("  // ")
          .append(last.span())
          .append(inClass(last))
          .append('\n');
    }
    return text.toString();
  }

  String ofField(Field field) {
    text.append(record.name())
        .append('.')
        .append(field.name())
        .append(" = ")
        .append(field.value())
        .append('\n');
    text.append("\nValue\n");
    List<Assignment> effective = record.effectiveAssignments(field.name());
    for (Assignment assignment : effective) {
      assignment(assignment);
    }
    List<Assignment> all = record.assignments(field.name());
    List<Assignment> overridden = all.subList(0, all.size() - effective.size());
    text.append(overridden.isEmpty() ? "" : "\nOverridden\n");
    for (int i = overridden.size() - 1; i >= 0; i--) {
      assignment(overridden.get(i));
    }
    definition();
    classes(parent -> parent.hasField(field.name()));
    return text.toString();
  }

  private void assignment(Assignment assignment) {
    step(assignment.span(), assignment.describe());
  }

  private static String inClass(Assignment assignment) {
    return assignment.inClass().map(name -> " in class '" + name + "'").orElse("");
  }

  private void definition() {
    text.append("\nDefinition\n");
    step(record.span(), "defined here");
    for (Note note : record.instantiationChain()) {
      step(note.span().orElseThrow(), note.message());
    }
  }

  /** Each inheritance, nearest first, with the template arguments as they are written. */
  private void classes(Predicate<Definition> matters) {
    String heading = "\nClasses\n";
    Set<Definition> seen = new HashSet<>();
    Deque<Definition> pending = new ArrayDeque<>(List.of(record));
    while (!pending.isEmpty()) {
      Definition child = pending.remove();
      List<String> parents = child.directSuperclasses();
      List<Span> references = child.parentSpans();
      for (int i = 0; i < parents.size(); i++) {
        Definition parent = records.findClass(parents.get(i)).orElseThrow();
        if (matters.test(parent)) {
          text.append(heading).append("  ").append(references.get(i)).append(": ");
          text.append(child.name()).append(" : ").append(quote(references.get(i))).append('\n');
          heading = "";
          if (seen.add(parent)) {
            pending.add(parent);
          }
        }
      }
    }
  }

  private void step(Span span, String what) {
    text.append("  ").append(span).append(": ").append(what).append('\n');
    text.append("      ").append(quote(span.file().line(span.line()))).append('\n');
  }

  private static String quote(Span span) {
    String oneLine = span.text().strip().replaceAll("\\s+", " ");
    return oneLine.length() <= LONGEST_QUOTE
        ? oneLine
        : oneLine.substring(0, LONGEST_QUOTE) + "...";
  }
}
