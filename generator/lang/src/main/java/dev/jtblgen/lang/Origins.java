package dev.jtblgen.lang;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.diagnostic.Note;
import dev.jtblgen.lang.diagnostic.Severity;
import dev.jtblgen.lang.internal.base.SourceMap;
import dev.jtblgen.lang.internal.base.Symbol;
import dev.jtblgen.lang.internal.term.Entity;
import dev.jtblgen.lang.internal.term.History;
import dev.jtblgen.lang.source.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads from a record's history where its fields got their values. */
final class Origins {
  private record Visit(History step, @Nullable Entity inClass) {}

  private final Definition record;
  private final SourceMap sources;

  Origins(Definition record) {
    this.record = record;
    this.sources = record.records.load.sources();
  }

  Span spanOf(String field) {
    List<Assignment> all = assignments(field);
    return all.isEmpty() ? record.span() : all.get(all.size() - 1).valueSpan();
  }

  List<Assignment> assignments(String field) {
    int slot = record.slotOf(field);
    if (slot < 0 || record.entity.history == null) {
      return List.of();
    }
    Symbol name = record.entity.layout.slot(slot).name();
    List<Assignment> found = new ArrayList<>();
    Deque<Visit> pending = new ArrayDeque<>(List.of(new Visit(record.entity.history, null)));
    while (!pending.isEmpty()) {
      Visit visit = pending.pop();
      History earlier = visit.step().earlier();
      if (earlier != null) {
        pending.push(new Visit(earlier, visit.inClass()));
      }
      if (visit.step() instanceof History.Inherited inherited) {
        Entity parent = inherited.parent();
        if (parent.history != null && parent.layout.indexOf(name) >= 0) {
          pending.push(new Visit(parent.history, parent));
        }
      } else if (visit.step() instanceof History.Assigned step && step.field() == name) {
        found.add(
            new Assignment(
                sources.span(step.at()),
                sources.span(step.valueAt()),
                step.isDeclaration(),
                step.isConcatenation(),
                step.bits(),
                Optional.ofNullable(visit.inClass()).map(parent -> parent.name)));
      }
    }
    Collections.reverse(found);
    return List.copyOf(found);
  }

  List<Assignment> effectiveAssignments(String field) {
    List<Assignment> all = assignments(field);
    List<Assignment> effective = new ArrayList<>();
    for (int i = all.size() - 1; i >= 0; i--) {
      effective.add(all.get(i));
      if (!all.get(i).keepsEarlierValue()) {
        break;
      }
    }
    return List.copyOf(effective);
  }

  Diagnostic diagnose(String field, Severity severity, String tag, String message) {
    List<Assignment> all = assignments(field);
    Span span = record.span();
    List<Note> notes = new ArrayList<>();
    if (!all.isEmpty()) {
      Assignment last = all.get(all.size() - 1);
      if (last.inClass().isPresent()) {
        notes.add(
            Note.at(
                last.valueSpan(),
                "'" + field + "' is set here, in class '" + last.inClass().get() + "'"));
      } else {
        if (last.valueSpan().line() != span.line()
            || !last.valueSpan().file().equals(span.file())) {
          notes.add(Note.at(span, "in '" + record.name() + "'"));
        }
        span = last.valueSpan();
      }
    }
    notes.addAll(record.instantiationChain());
    return Diagnostic.of(severity, tag, message).at(span).withNotes(notes);
  }

  List<Span> parentSpans() {
    List<Span> spans = new ArrayList<>();
    for (History step = record.entity.history; step != null; step = step.earlier()) {
      if (step instanceof History.Inherited inherited) {
        spans.add(sources.span(inherited.at()));
      }
    }
    Collections.reverse(spans);
    return List.copyOf(spans);
  }
}
