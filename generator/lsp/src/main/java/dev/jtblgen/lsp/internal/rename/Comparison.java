package dev.jtblgen.lsp.internal.rename;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.index.Declaration;
import dev.jtblgen.lang.index.Index;
import dev.jtblgen.lang.index.Occurrence;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lang.source.Span;
import dev.jtblgen.lsp.internal.analysis.Analysis;
import dev.jtblgen.model.internal.TargetModel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Finds what a rename changed in a root besides the name. */
final class Comparison {
  /**
   * A difference.
   *
   * @param cause the rest of a sentence
   * @param isLostLookup whether {@code !cast} or {@code !exists} would find fewer defs
   */
  record Fault(String cause, boolean isLostLookup) {}

  private final Analysis before;
  private final Analysis after;
  private final RecordComparison records;
  private final Map<Declaration, Declaration> successors = new HashMap<>();

  private Comparison(Analysis before, Analysis after, RecordComparison records) {
    this.before = before;
    this.after = after;
    this.records = records;
  }

  /** The first difference. The checks that give the clearest messages run first. */
  static Optional<Fault> firstFault(
      Analysis before, Analysis after, Edits edits, RecordComparison.Strings strings) {
    RecordComparison records =
        new RecordComparison(before.load().records(), after.load().records(), edits, strings);
    Comparison comparison = new Comparison(before, after, records);
    return added(before.load().diagnostics(), after.load().diagnostics(), Diagnostic::isError)
        .or(records::pairNames)
        .or(comparison::capture)
        .or(records::compareFields)
        .or(comparison::target)
        .map(cause -> new Fault(cause, lookupsOf(after) < lookupsOf(before)));
  }

  private static int lookupsOf(Analysis analysis) {
    return analysis.load().index().map(index -> index.lookups().size()).orElse(0);
  }

  /**
   * Describes the first diagnostic that the rename adds. Diagnostics are matched by tag and line,
   * because the rename changes their messages.
   */
  private static Optional<String> added(
      List<Diagnostic> before, List<Diagnostic> after, Predicate<Diagnostic> matters) {
    Map<String, Integer> counts = new HashMap<>();
    before.forEach(old -> counts.merge(old.tag() + placeOf(old), 1, Integer::sum));
    for (Diagnostic each : after) {
      if (counts.merge(each.tag() + placeOf(each), -1, Integer::sum) < 0 && matters.test(each)) {
        String cause =
            each.tag().equals("unknown-def")
                ? "a name that is computed would find nothing"
                : "there would be " + (each.isError() ? "an error" : "a warning");
        return Optional.of(cause + placeOf(each) + ": " + each.message());
      }
    }
    return Optional.empty();
  }

  private static String placeOf(Diagnostic diagnostic) {
    return diagnostic.span().map(span -> " at " + Refusal.placeOf(span)).orElse("");
  }

  /** Each name must stand for what it did, also in a class or multiclass that nothing uses. */
  private Optional<String> capture() {
    Index old = before.load().index().orElseThrow();
    Index now = after.load().index().orElse(null);
    if (now == null || now.declarations().size() != old.declarations().size()) {
      return Optional.of("it would clash with another declaration");
    }
    for (int i = 0; i < old.declarations().size(); i++) {
      successors.put(old.declarations().get(i), now.declarations().get(i));
    }
    Optional<String> fault = compare(old.lookups(), now.lookups());
    for (SourceFile file : before.load().sources()) {
      fault = fault.or(() -> compare(old.occurrences(file), now.occurrences(file)));
    }
    return fault;
  }

  private Optional<String> compare(List<Occurrence> old, List<Occurrence> now) {
    int same = 0;
    while (same < old.size() && same < now.size() && isSame(old.get(same), now.get(same))) {
      same++;
    }
    if (same == old.size() && same == now.size()) {
      return Optional.empty();
    } else if (now.size() < old.size()) {
      Span lost = old.get(same).span();
      return Optional.of(
          (old.get(same).role() == Occurrence.Role.LOOKUP
                  ? "the name that is computed"
                  : "the name")
              + " at "
              + Refusal.placeOf(lost)
              + " would find nothing");
    }
    Occurrence captured = now.get(same);
    return Optional.of(
        "'%s' at %s would mean what is declared at %s"
            .formatted(
                captured.span().text(),
                Refusal.placeOf(captured.span()),
                Refusal.placeOf(captured.declaration().span())));
  }

  private boolean isSame(Occurrence old, Occurrence now) {
    Declaration one = old.declaration();
    Declaration other = now.declaration();
    return old.span().line() == now.span().line()
        && (one.kind() == Declaration.Kind.COMPOSED_DEF
            ? other.kind() == one.kind() && records.newNameOf(one.name()).equals(other.name())
            : other.equals(successors.get(one)));
  }

  /**
   * Compares the checked targets. They can differ though the records agree, because the generator
   * reads some classes and fields by name, and matches operands to fields by name.
   */
  private Optional<String> target() {
    List<Diagnostic> ofLanguage = after.load().diagnostics();
    return added(before.diagnostics(), after.diagnostics(), it -> !ofLanguage.contains(it))
        .or(
            () ->
                partsOf(before).equals(partsOf(after))
                    ? Optional.empty()
                    : Optional.of("the generator, which looks for the old name, would miss it"));
  }

  private static Optional<List<Integer>> partsOf(Analysis analysis) {
    return analysis.target().map(Comparison::partsOf);
  }

  private static List<Integer> partsOf(TargetModel target) {
    return List.of(
        target.registers().map(it -> it.registers().size()).orElse(0),
        target.instructions().map(it -> it.instructions().size()).orElse(0),
        target.assembly().map(it -> it.instructions().size()).orElse(0));
  }
}
