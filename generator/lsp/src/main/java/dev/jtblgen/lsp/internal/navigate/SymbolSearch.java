package dev.jtblgen.lsp.internal.navigate;

import dev.jtblgen.lang.index.Declaration;
import dev.jtblgen.lang.index.Index;
import dev.jtblgen.lsp.internal.analysis.Analyses;
import dev.jtblgen.lsp.internal.analysis.Locator;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import org.eclipse.lsp4j.SymbolKind;
import org.eclipse.lsp4j.WorkspaceSymbol;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.jspecify.annotations.Nullable;

/** Finds declarations by some letters of their names, in any case. */
public final class SymbolSearch {
  private static final int MOST_RESULTS = 256;

  /** How a name holds the letters, the best way first. */
  private enum Fit {
    SAME,
    START,
    PART,
    SCATTERED
  }

  private record Match(Fit fit, String name, Declaration declaration, SymbolKind kind) {}

  private static final Comparator<Match> BEST_FIRST =
      Comparator.comparing(Match::fit)
          .thenComparingInt(match -> match.name().length())
          .thenComparing(Match::name);

  private final String letters;
  private final PriorityQueue<Match> worstFirst = new PriorityQueue<>(BEST_FIRST.reversed());

  /** The names and places already added. Roots that share a file would otherwise repeat them. */
  private final Set<List<Object>> seen = new HashSet<>();

  private SymbolSearch(String letters) {
    this.letters = letters;
  }

  /** The best matches, the best first. */
  public static List<WorkspaceSymbol> find(String letters, Analyses.View analyses) {
    Locator locator = new Locator(analyses.sources());
    SymbolSearch search = new SymbolSearch(letters.strip());
    analyses.all().forEach(analysis -> analysis.load().index().ifPresent(search::add));
    return search.worstFirst.stream()
        .sorted(BEST_FIRST)
        .map(
            match ->
                new WorkspaceSymbol(
                    match.name(),
                    match.kind(),
                    Either.forLeft(locator.locationOf(match.declaration().span())),
                    match.declaration().owner().map(Declaration::name).orElse(null)))
        .toList();
  }

  private void add(Index index) {
    index.declarations().forEach(this::add);
    index.composedDefs().forEach(this::add);
  }

  private void add(Declaration declaration) {
    SymbolKind kind = kindOf(declaration);
    String name = kind == null || declaration.isComputed() ? "" : declaration.name();
    Fit fit = name.isBlank() ? null : fitOf(name);
    if (kind == null || fit == null) {
      return;
    }
    Match match = new Match(fit, name, declaration, kind);
    boolean isFull = worstFirst.size() == MOST_RESULTS;
    if ((!isFull || BEST_FIRST.compare(match, worstFirst.element()) < 0)
        && seen.add(List.of(name, FileOffset.of(declaration.span())))) {
      worstFirst.add(match);
      if (isFull) {
        worstFirst.remove();
      }
    }
  }

  private @Nullable Fit fitOf(String name) {
    int matched = 0;
    for (int i = 0; i < name.length() && matched < letters.length(); i++) {
      if (Character.toLowerCase(name.charAt(i)) == Character.toLowerCase(letters.charAt(matched))) {
        matched++;
      }
    }
    if (matched < letters.length()) {
      return null;
    }
    for (int start = 0; start + matched <= name.length(); start++) {
      if (name.regionMatches(true, start, letters, 0, matched)) {
        return start > 0 ? Fit.PART : matched < name.length() ? Fit.START : Fit.SAME;
      }
    }
    return Fit.SCATTERED;
  }

  /** Null for a local name. */
  private static @Nullable SymbolKind kindOf(Declaration declaration) {
    return switch (declaration.kind()) {
      case CLASS, DEFTYPE -> SymbolKind.Class;
      case MULTICLASS -> SymbolKind.Module;
      case DEF, DEFM, COMPOSED_DEF, MACRO -> SymbolKind.Constant;
      case FIELD -> SymbolKind.Field;
      case DEFVAR -> declaration.owner().isEmpty() ? SymbolKind.Variable : null;
      case DEFSET -> SymbolKind.Array;
      case TEMPLATE_ARGUMENT, LOOP_VARIABLE, OPERATOR_VARIABLE -> null;
    };
  }
}
