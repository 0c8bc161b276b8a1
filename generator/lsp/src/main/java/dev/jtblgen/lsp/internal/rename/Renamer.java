package dev.jtblgen.lsp.internal.rename;

import dev.jtblgen.lang.index.Declaration;
import dev.jtblgen.lang.index.Index;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lang.source.Span;
import dev.jtblgen.lsp.internal.analysis.Analysis;
import dev.jtblgen.lsp.internal.analysis.Query;
import dev.jtblgen.lsp.internal.navigate.Cursor;
import dev.jtblgen.lsp.internal.navigate.Spot;
import dev.jtblgen.lsp.internal.workspace.Root;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.PrepareRenameDefaultBehavior;
import org.eclipse.lsp4j.PrepareRenameResult;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.RenameCapabilities;
import org.eclipse.lsp4j.RenameOptions;
import org.eclipse.lsp4j.TextDocumentClientCapabilities;
import org.eclipse.lsp4j.WorkspaceClientCapabilities;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.WorkspaceEditCapabilities;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.jsonrpc.messages.Either3;
import org.jspecify.annotations.Nullable;

/**
 * Renames in every root that the edits reach. Each root is then loaded with the edits, and the
 * rename is refused unless the result is the same description under the new name.
 */
public final class Renamer {
  private final Query query;
  private final Edits edits;

  /** Only roots are held, since the analyses of a whole tree may not fit in memory. */
  private final Set<Root> roots = new LinkedHashSet<>();

  private Renamer(Query query, Edits edits) {
    this.query = query;
    this.edits = edits;
  }

  /** The protocol allows options only for an editor that can ask before it renames. */
  public static Either<Boolean, RenameOptions> optionsFor(ClientCapabilities client) {
    boolean prepares =
        Optional.ofNullable(client.getTextDocument())
            .map(TextDocumentClientCapabilities::getRename)
            .map(RenameCapabilities::getPrepareSupport)
            .orElse(false);
    return prepares ? Either.forRight(new RenameOptions(true)) : Either.forLeft(true);
  }

  /** The name that a rename would change; null where none stands. */
  public static @Nullable Either3<Range, PrepareRenameResult, PrepareRenameDefaultBehavior> prepare(
      Query query, Position position) {
    Span word = subjectAt(query, position).map(Subject::word).orElse(null);
    return word == null
        ? null
        : Either3.forSecond(new PrepareRenameResult(query.locator().rangeOf(word), word.text()));
  }

  /** The edits; null where no name stands. */
  public static @Nullable WorkspaceEdit rename(
      Query query, Position position, String newName, ClientCapabilities client) {
    Subject.Choice choice = subjectAt(query, position).map(it -> it.choose(newName)).orElse(null);
    if (choice == null) {
      return null;
    }
    Edits edits = new Edits(choice.word().text(), choice.replacement(), query.locator());
    if (!edits.from.equals(edits.to)) {
      edits.add(choice.word().file(), choice.word().start());
      Renamer renamer = new Renamer(query, edits);
      renamer.plan();
      renamer.requireEveryMentionKnown();
      renamer.check();
    }
    return edits.forEditor(takesVersions(client));
  }

  private static Optional<Subject> subjectAt(Query query, Position position) {
    return Cursor.of(query, position).flatMap(cursor -> Subject.at(cursor, query.locator()));
  }

  private static boolean takesVersions(ClientCapabilities client) {
    return Optional.ofNullable(client.getWorkspace())
        .map(WorkspaceClientCapabilities::getWorkspaceEdit)
        .map(WorkspaceEditCapabilities::getDocumentChanges)
        .orElse(false);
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
      for (Root root : roots) {
        reached(root).ifPresent(analysis -> Planner.complete(indexOf(analysis), edits));
      }
    } while (edits.count() > count);
  }

  /** Text that one root leaves out may be read by another. */
  private void requireEveryMentionKnown() {
    Map<Spot, Span> unknown = new TreeMap<>();
    Set<String> seenFiles = new HashSet<>();
    for (Root root : roots) {
      Analysis analysis = reached(root).orElse(null);
      if (analysis != null) {
        Map<Spot, Span> here = new HashMap<>();
        indexOf(analysis).unresolved(edits.from).forEach(word -> here.put(Spot.of(word), word));
        unknown
            .keySet()
            .removeIf(it -> analysis.file(it.file()).isPresent() && !here.containsKey(it));
        here.keySet().removeIf(spot -> seenFiles.contains(spot.file()));
        unknown.putAll(here);
        analysis.load().sources().forEach(file -> seenFiles.add(file.name()));
      }
    }
    if (!unknown.isEmpty()) {
      throw new Refusal(
          edits.from,
          "what it means at "
              + Refusal.placeOf(unknown.values().iterator().next())
              + " is not known, because that text has an error or is not in use");
    }
  }

  private void check() {
    Map<String, byte[]> texts = edits.texts();
    for (Root root : roots) {
      reached(root).ifPresent(before -> check(before, query.analysisWith(root, texts)));
    }
  }

  private void check(Analysis before, Analysis after) {
    if (before.root().macros().contains(edits.from)
        && Planner.complete(indexOf(before), edits).stream()
            .anyMatch(it -> it.kind() == Declaration.Kind.MACRO)) {
      throw new Refusal(edits.from, "the build defines this macro too");
    }
    Optional<String> fault = Comparison.firstFault(before, after, edits.from, edits.to);
    if (fault.isPresent()) {
      throw new Refusal(edits.from, "as '" + edits.to + "', " + fault.get());
    }
  }

  /** The analysis of a root, if the root includes a file that changes. */
  private Optional<Analysis> reached(Root root) {
    List<SourceFile> files = edits.files();
    return Optional.of(query.analysisOf(root))
        .filter(it -> files.stream().anyMatch(file -> it.file(file.name()).isPresent()));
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
