package dev.jtblgen.lsp.internal.navigate;

import dev.jtblgen.lang.index.Declaration;
import dev.jtblgen.lang.index.Index;
import dev.jtblgen.lang.index.Occurrence;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lang.source.Span;
import dev.jtblgen.lsp.internal.analysis.Analysis;
import dev.jtblgen.lsp.internal.analysis.Locator;
import dev.jtblgen.lsp.internal.analysis.Query;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.eclipse.lsp4j.DocumentHighlight;
import org.eclipse.lsp4j.DocumentHighlightKind;
import org.eclipse.lsp4j.DocumentLink;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.ReferenceParams;

/** Leads from a name to its declaration and to its uses. */
public final class Navigator {
  /**
   * A search for references loads at most this many roots, and about {@link #MOST_BYTES} of text.
   * Each root is assumed to be as large as the document's root. So one of LLVM's targets is
   * searched alone, since each further target would take seconds to load.
   */
  private static final int MOST_ROOTS = 16;

  private static final int MOST_BYTES = 2 << 20;

  private Navigator() {}

  /** For a composed name, each defm that made it, the outermost first, and then the def. */
  public static List<Location> definition(Query query, Position position) {
    Optional<Cursor> cursor = Cursor.of(query, position);
    Map<FileOffset, Span> spans = new LinkedHashMap<>();
    for (Occurrence occurrence : cursor.map(Cursor::occurrences).orElse(List.of())) {
      Declaration target = occurrence.declaration();
      for (Declaration each : target.makers().isEmpty() ? List.of(target) : target.makers()) {
        spans.putIfAbsent(FileOffset.of(each.span()), each.span());
      }
    }
    cursor
        .flatMap(Cursor::includedFile)
        .map(file -> new Span(file, file.textStart(), file.textStart()))
        .ifPresent(start -> spans.put(FileOffset.of(start), start));
    return spans.values().stream().map(query.locator()::locationOf).toList();
  }

  /** The places in the roots that include the declaration, by file and position. */
  public static List<Location> references(Query query, ReferenceParams params) {
    boolean withDeclarations =
        params.getContext() == null || params.getContext().isIncludeDeclaration();
    Optional<Cursor> cursor = Cursor.of(query, params.getPosition());
    if (cursor.isEmpty()) {
      return List.of();
    }
    List<Declaration> targets = targetsAt(cursor.get());
    Map<FileOffset, Occurrence> found = new TreeMap<>();
    collect(cursor.get().index(), targets, found);
    for (Analysis analysis : otherRoots(query, targets)) {
      analysis
          .load()
          .index()
          .ifPresent(other -> collect(other, counterparts(other, targets), found));
    }
    return found.values().stream()
        .filter(it -> withDeclarations || it.role() != Occurrence.Role.DECLARATION)
        .map(it -> query.locator().locationOf(it.span()))
        .toList();
  }

  /**
   * The declarations under the cursor. For a {@code !cast} that finds many defs, these are the
   * {@code def} statements that made them.
   */
  private static List<Declaration> targetsAt(Cursor cursor) {
    List<Declaration> targets = cursor.occurrences().stream().map(Occurrence::declaration).toList();
    return targets.size() == 1
        ? targets
        : targets.stream()
            .map(it -> it.makers().isEmpty() ? it : it.makers().get(it.makers().size() - 1))
            .distinct()
            .toList();
  }

  private static void collect(
      Index index, List<Declaration> targets, Map<FileOffset, Occurrence> into) {
    for (Occurrence occurrence : index.references(targets)) {
      into.putIfAbsent(FileOffset.of(occurrence.span()), occurrence);
    }
  }

  private static List<Analysis> otherRoots(Query query, List<Declaration> targets) {
    long size = query.analysis().load().sources().stream().mapToLong(SourceFile::length).sum();
    int most = (int) Math.min(MOST_ROOTS, MOST_BYTES / Math.max(1, size));
    if (targets.isEmpty() || most < 2 || query.locator().isBundled(targets.get(0).span().file())) {
      return List.of();
    }
    return query.rootsIncluding(targets.get(0).span().file()).stream()
        .filter(root -> !root.equals(query.analysis().root()))
        .limit(most - 1L)
        .map(query::analysisOf)
        .toList();
  }

  /** What the same text declares in another root. */
  private static List<Declaration> counterparts(Index index, List<Declaration> targets) {
    List<Declaration> found = new ArrayList<>();
    for (Declaration target : targets) {
      Span name = target.span();
      if (target.kind() == Declaration.Kind.COMPOSED_DEF) {
        index
            .findDef(target.name())
            .filter(def -> FileOffset.of(def.span()).equals(FileOffset.of(name)))
            .ifPresent(found::add);
      } else {
        index.declarations().stream()
            .filter(
                it ->
                    it.kind() == target.kind()
                        && FileOffset.of(it.span()).equals(FileOffset.of(name)))
            .forEach(found::add);
      }
    }
    return found;
  }

  /** The references in the document itself. */
  public static List<DocumentHighlight> highlights(Query query, Position position) {
    Map<FileOffset, Occurrence> found = new TreeMap<>();
    Cursor.of(query, position).ifPresent(it -> collect(it.index(), targetsAt(it), found));
    return found.values().stream()
        .filter(it -> it.span().file().name().equals(query.document().name()))
        .map(it -> new DocumentHighlight(query.locator().rangeOf(it.span()), kindOf(it.role())))
        .toList();
  }

  private static DocumentHighlightKind kindOf(Occurrence.Role role) {
    return switch (role) {
      case DECLARATION, ASSIGNMENT -> DocumentHighlightKind.Write;
      case USE, LOOKUP -> DocumentHighlightKind.Read;
    };
  }

  /** A link from the name in each {@code include} to its file. */
  public static List<DocumentLink> links(Query query) {
    Locator locator = query.locator();
    Map<FileOffset, DocumentLink> links = new TreeMap<>();
    for (SourceFile file :
        query.analysis().load().index().map(it -> it.includes(query.file())).orElse(List.of())) {
      Span quoted = file.includedFrom().orElseThrow();
      Span name = new Span(quoted.file(), quoted.start() + 1, quoted.end() - 1);
      links.put(FileOffset.of(name), new DocumentLink(locator.rangeOf(name), locator.uriOf(file)));
    }
    return List.copyOf(links.values());
  }
}
