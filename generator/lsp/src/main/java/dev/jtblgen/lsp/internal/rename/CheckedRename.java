package dev.jtblgen.lsp.internal.rename;

import dev.jtblgen.lang.index.Declaration;
import dev.jtblgen.lang.index.Index;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lang.source.Span;
import dev.jtblgen.lsp.internal.analysis.Analysis;
import dev.jtblgen.lsp.internal.analysis.Query;
import dev.jtblgen.lsp.internal.navigate.FileOffset;
import dev.jtblgen.lsp.internal.rename.Comparison.Fault;
import dev.jtblgen.lsp.internal.rename.RecordComparison.Strings;
import dev.jtblgen.lsp.internal.workspace.Root;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One rename, in every root that its edits reach. Each root is then loaded with the edits, and the
 * rename is refused unless the result is the same description under the new name.
 */
final class CheckedRename {
  /** The most string literals that are tried as data. Each subset of them may cost a load. */
  private static final int MOST_STRINGS = 3;

  private final Query query;
  private final Edits edits;

  /** Only roots are held, since the analyses of a whole tree may not fit in memory. */
  private final Set<Root> roots = new LinkedHashSet<>();

  /** Whether the word is, or may be, a part of longer names. */
  private boolean isPiece;

  private CheckedRename(Query query, Edits edits) {
    this.query = query;
    this.edits = edits;
  }

  /** Completes the edit of a declaration with all that must go with it, or refuses. */
  static Edits complete(Query query, Edits first) {
    CheckedRename renaming = new CheckedRename(query, first);
    renaming.plan();
    renaming.requireEveryMentionKnown();
    Fault fault = renaming.check(first, Strings.FOLLOW_NAMES).orElse(null);
    if (fault == null) {
      return first;
    }
    return (fault.isLostLookup() ? renaming.withStrings() : Optional.<Edits>empty())
        .orElseThrow(() -> new Refusal(first.from, "as '" + first.to + "', " + fault.cause()));
  }

  /** An edit in one root can reach a file of another, which may then need edits of its own. */
  private void plan() {
    roots.add(query.analysis().root());
    Set<String> searched = new HashSet<>();
    int count;
    do {
      count = edits.count();
      for (SourceFile file : edits.files()) {
        if (searched.add(file.name())) {
          roots.addAll(query.rootsIncluding(file));
        }
      }
      reached(edits).forEach(this::plan);
    } while (edits.count() > count);
  }

  private void plan(Analysis analysis) {
    for (Declaration renamed : Planner.complete(indexOf(analysis), edits)) {
      isPiece |=
          renamed.kind() == Declaration.Kind.DEFM
              || renamed.isComputed()
              || (renamed.kind() == Declaration.Kind.DEF && renamed.owner().isPresent());
      if (renamed.kind() == Declaration.Kind.MACRO
          && analysis.root().macros().contains(edits.from)) {
        throw new Refusal(edits.from, "the build defines this macro too");
      }
    }
  }

  /**
   * Refuses the rename if no root resolves some mention of the word. It is enough that one root
   * does, since {@code #ifdef} may hide the mention from the others.
   */
  private void requireEveryMentionKnown() {
    Map<FileOffset, Span> unknown = new TreeMap<>();
    Set<String> seenFiles = new HashSet<>();
    reached(edits)
        .forEach(
            analysis -> {
              Map<FileOffset, Span> here = unknownIn(analysis);
              unknown
                  .keySet()
                  .removeIf(it -> analysis.file(it.file()).isPresent() && !here.containsKey(it));
              here.keySet().removeIf(spot -> seenFiles.contains(spot.file()));
              unknown.putAll(here);
              analysis.load().sources().forEach(file -> seenFiles.add(file.name()));
            });
    if (!unknown.isEmpty()) {
      Span word = unknown.values().iterator().next();
      throw new Refusal(
          edits.from,
          "what '%s' means at %s is not known, because that text has an error or is not in use"
              .formatted(word.text(), Refusal.placeOf(word)));
    }
  }

  private Map<FileOffset, Span> unknownIn(Analysis analysis) {
    Map<FileOffset, Span> words = new HashMap<>();
    for (SourceFile file : filesMentioning(analysis)) {
      for (Span word : indexOf(analysis).unresolved(file)) {
        if (isPiece ? word.text().contains(edits.from) : word.text().equals(edits.from)) {
          words.put(FileOffset.of(word), word);
        }
      }
    }
    return words;
  }

  private List<SourceFile> filesMentioning(Analysis analysis) {
    return analysis.load().sources().stream()
        .filter(file -> !query.locator().isBundled(file))
        .filter(file -> file.text(0, file.length()).contains(edits.from))
        .toList();
  }

  private Optional<Fault> check(Edits proposed, Strings strings) {
    Map<String, byte[]> texts = proposed.texts();
    return reached(proposed)
        .map(
            before ->
                Comparison.firstFault(
                    before, query.analysisWith(before.root(), texts), proposed, strings))
        .filter(Optional::isPresent)
        .map(Optional::get)
        .findFirst();
  }

  /**
   * A name may reach {@code !cast} as data, as in {@code Patterns<"ADD">}. Such a string is renamed
   * if the rename needs it, and if no record shows the change.
   */
  private Optional<Edits> withStrings() {
    Map<FileOffset, Span> found = new TreeMap<>();
    reached(edits)
        .flatMap(analysis -> filesMentioning(analysis).stream())
        .flatMap(file -> LiteralWords.stringsIn(file, edits.from))
        .filter(string -> !edits.anyStartsIn(string))
        .forEach(string -> found.put(FileOffset.of(string), string));
    List<Span> strings = new ArrayList<>(found.values());
    return IntStream.range(1, strings.size() > MOST_STRINGS ? 1 : 1 << strings.size())
        .boxed()
        .sorted(Comparator.comparingInt(Integer::bitCount))
        .map(subset -> withStrings(strings, subset))
        .filter(proposed -> check(proposed, Strings.STAY).isEmpty())
        .findFirst();
  }

  private Edits withStrings(List<Span> strings, int subset) {
    Edits proposed = edits.copy();
    for (int i = 0; i < strings.size(); i++) {
      if ((subset >> i & 1) != 0) {
        proposed.add(strings.get(i).file(), strings.get(i).start());
        roots.addAll(query.rootsIncluding(strings.get(i).file()));
      }
    }
    return proposed;
  }

  /** The analyses of the roots that include a file that changes, each loaded when it is reached. */
  private Stream<Analysis> reached(Edits proposed) {
    return List.copyOf(roots).stream()
        .map(query::analysisOf)
        .filter(it -> proposed.files().stream().anyMatch(file -> it.file(file.name()).isPresent()));
  }

  private Index indexOf(Analysis analysis) {
    boolean isWhole =
        analysis.load().diagnostics().stream().noneMatch(it -> it.tag().equals("limit"));
    return analysis
        .load()
        .index()
        .filter(index -> isWhole)
        .orElseThrow(
            () -> new Refusal(edits.from, analysis.root().name() + " cannot be read to its end"));
  }
}
