package dev.jtblgen.lsp.internal.report;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.diagnostic.Fix;
import dev.jtblgen.lang.diagnostic.Note;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lang.source.Span;
import dev.jtblgen.lsp.internal.analysis.Locator;
import dev.jtblgen.lsp.internal.analysis.Query;
import dev.jtblgen.lsp.internal.text.Document;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.DiagnosticRelatedInformation;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;

/** The diagnostics of one analysis, sorted into the files in which the editor shows them. */
public final class Problems {
  /** A diagnostic, and where it is shown. */
  private record Shown(Diagnostic diagnostic, Span span) {}

  private final Locator locator;
  private final Map<String, List<Shown>> byFile = new LinkedHashMap<>();

  /** An error that has no place in a user's file is shown at the start of {@code document}. */
  Problems(List<Diagnostic> diagnostics, Document document, Locator locator) {
    this.locator = locator;
    SourceFile own = document.source();
    for (Diagnostic diagnostic : diagnostics) {
      List<Span> places = placesOf(diagnostic);
      if (places.isEmpty() && diagnostic.isError()) {
        places = List.of(new Span(own, own.textStart(), own.textStart()));
      }
      for (Span place : places) {
        byFile
            .computeIfAbsent(place.file().name(), unused -> new ArrayList<>())
            .add(new Shown(diagnostic, place));
      }
    }
  }

  /**
   * Where to show a diagnostic: at its first place in the user's own files. If that file is closed,
   * an error is also shown at its first note in an open file, where the user may just have caused
   * it.
   */
  private List<Span> placesOf(Diagnostic diagnostic) {
    List<Span> all =
        Stream.concat(
                diagnostic.span().stream(),
                diagnostic.notes().stream().flatMap(note -> note.span().stream()))
            .toList();
    Optional<Span> open =
        all.stream()
            .filter(span -> !locator.isBundled(span.file()))
            .filter(span -> locator.isOpen(span.file()))
            .findFirst();
    Optional<Span> first =
        all.stream()
            .filter(span -> span.file().path().isPresent() || span.equals(open.orElse(null)))
            .findFirst();
    boolean isClosed = first.isPresent() && !locator.isOpen(first.get().file());
    return Stream.concat(
            first.stream(), open.filter(it -> isClosed && diagnostic.isError()).stream())
        .toList();
  }

  /** The files that have a diagnostic. */
  List<SourceFile> files() {
    return byFile.values().stream().map(shown -> shown.get(0).span().file()).toList();
  }

  List<org.eclipse.lsp4j.Diagnostic> in(SourceFile file) {
    return shownIn(file).stream().map(this::convert).distinct().toList();
  }

  /** The fixes of the diagnostics that touch a range of a document. */
  public static List<Either<Command, CodeAction>> fixes(Query query, Range range) {
    Document document = query.document();
    return new Problems(query.analysis().diagnostics(), document, query.locator())
        .fixes(document, range).stream().map(Either::<Command, CodeAction>forRight).toList();
  }

  private List<CodeAction> fixes(Document document, Range range) {
    int start = document.positions().offsetOf(range.getStart());
    int end = document.positions().offsetOf(range.getEnd());
    List<CodeAction> actions = new ArrayList<>();
    for (Shown shown : shownIn(document.source())) {
      Fix fix = shown.diagnostic().fix().orElse(null);
      if (fix != null
          && !locator.isBundled(fix.span().file())
          && Stream.of(shown.span(), fix.span())
              .filter(span -> span.file().name().equals(document.name()))
              .anyMatch(span -> span.start() <= end && start <= span.end())) {
        actions.add(action(shown, fix));
      }
    }
    return actions;
  }

  private List<Shown> shownIn(SourceFile file) {
    return byFile.getOrDefault(file.name(), List.of());
  }

  private CodeAction action(Shown shown, Fix fix) {
    CodeAction action =
        new CodeAction("Change '" + fix.span().text() + "' to '" + fix.replacement() + "'");
    TextEdit edit = new TextEdit(locator.rangeOf(fix.span()), fix.replacement());
    action.setKind(CodeActionKind.QuickFix);
    action.setIsPreferred(true);
    action.setDiagnostics(List.of(convert(shown)));
    action.setEdit(new WorkspaceEdit(Map.of(locator.uriOf(fix.span().file()), List.of(edit))));
    return action;
  }

  private org.eclipse.lsp4j.Diagnostic convert(Shown shown) {
    Diagnostic diagnostic = shown.diagnostic();
    List<Note> notes = new ArrayList<>(diagnostic.notes());
    diagnostic
        .span()
        .filter(span -> !span.equals(shown.span()))
        .ifPresent(span -> notes.add(0, Note.at(span, "the problem is reported here")));
    StringBuilder message = new StringBuilder(diagnostic.message());
    List<DiagnosticRelatedInformation> related = new ArrayList<>();
    for (Note note : notes) {
      if (note.span().isPresent()) {
        Location place = locator.locationOf(note.span().get());
        related.add(new DiagnosticRelatedInformation(place, note.message()));
      } else {
        message.append('\n').append(note.message());
      }
    }
    var converted =
        new org.eclipse.lsp4j.Diagnostic(
            locator.rangeOf(shown.span()),
            message.toString(),
            switch (diagnostic.severity()) {
              case ERROR -> DiagnosticSeverity.Error;
              case WARNING -> DiagnosticSeverity.Warning;
              case NOTE -> DiagnosticSeverity.Information;
            },
            "jtblgen",
            diagnostic.tag());
    converted.setRelatedInformation(related.isEmpty() ? null : related);
    return converted;
  }
}
