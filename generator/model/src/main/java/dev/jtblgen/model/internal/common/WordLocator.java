package dev.jtblgen.model.internal.common;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.jtblgen.lang.Assignment;
import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.lang.source.Span;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds a word of a field's value in the source, since values carry no positions. */
public final class WordLocator {
  private WordLocator() {}

  /**
   * Moves a diagnostic about a field to the first of {@code words} that the record itself spells
   * out, in a {@code let} or among its template arguments. If none is, it stays.
   *
   * @param last whether to take the word's last occurrence
   */
  public static Diagnostic narrow(
      Diagnostic diagnostic, Definition record, String field, List<String> words, boolean last) {
    List<Assignment> assignments = record.assignments(field);
    boolean isInherited =
        assignments.isEmpty() || assignments.get(assignments.size() - 1).inClass().isPresent();
    // What a multiclass spells out may be right for its other uses.
    List<Span> places =
        !record.instantiationChain().isEmpty()
            ? List.of()
            : isInherited ? record.parentSpans() : List.of(record.spanOf(field));
    for (String word : words) {
      for (Span place : places) {
        Optional<Span> found = find(word, place, last);
        if (found.isPresent()) {
          return diagnostic.at(found.get());
        }
      }
    }
    return diagnostic;
  }

  /**
   * Adds "did you mean" to an error about a field. Its fix is looked for where the record itself
   * spells the field out, which may be among its template arguments.
   */
  public static DiagnosticException suggest(
      DiagnosticException error, Definition record, String wrong, Iterable<String> known) {
    Diagnostic plain = error.diagnostic();
    Diagnostic suggested = plain.suggesting(wrong, known);
    return new DiagnosticException(
        record.parentSpans().stream()
            .filter(place -> suggested.fix().isEmpty() && record.instantiationChain().isEmpty())
            .flatMap(place -> plain.at(place).suggesting(wrong, known).fix().stream())
            .findFirst()
            .map(suggested::withFix)
            .orElse(suggested));
  }

  private static Optional<Span> find(String word, Span place, boolean last) {
    // One character for each byte, so that indices are offsets.
    String text =
        new String(place.file().bytes(), place.start(), place.end() - place.start(), ISO_8859_1);
    return Pattern.compile(
            "\"(?:\\\\.|[^\"\\\\])*+\"|\\((?:ins|outs)\\b[^()]*\\)|(?<![\\w$])("
                + Pattern.quote(word)
                + ")(?!\\w)")
        .matcher(text)
        .results()
        .filter(match -> match.group(1) != null)
        .reduce((earlier, later) -> last ? later : earlier)
        .map(
            match ->
                new Span(place.file(), place.start() + match.start(), place.start() + match.end()));
  }
}
