package dev.jtblgen.lsp.internal.analysis;

import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lsp.internal.text.Document;
import dev.jtblgen.lsp.internal.workspace.Root;
import dev.jtblgen.lsp.internal.workspace.Sources;
import dev.jtblgen.lsp.internal.workspace.Workspace;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The newest analysis of each root in use. Any thread may ask, and does the work itself. */
public final class Analyses {
  /** Its lock is held during a load, so that those who want the same root share the work. */
  private static final class Slot {
    private volatile @Nullable Analysis newest;

    synchronized Analysis current(Root root, Sources sources) {
      Analysis known = newest;
      if (known == null || !known.isCurrent(sources)) {
        known = Analysis.of(root, sources);
        newest = known;
      }
      return known;
    }
  }

  private final Workspace workspace;
  private final Map<Root, Slot> slots = new ConcurrentHashMap<>();

  /** By the name of an open document, the root that it was last analysed in. */
  private final Map<String, Root> chosen = new ConcurrentHashMap<>();

  public Analyses(Workspace workspace) {
    this.workspace = workspace;
  }

  /** The analysis of a document's present text, in the likeliest root that includes it. */
  public Analysis current(Document document, Sources sources) {
    Analysis found = including(document.source(), sources).findFirst().orElseThrow();
    chosen.put(document.name(), found.root());
    return found;
  }

  /** The last analysis of a document, which may be of older text. Only the first is waited for. */
  public Analysis newest(Document document, Sources sources) {
    return Optional.ofNullable(chosen.get(document.name()))
        .map(slots::get)
        .map(slot -> slot.newest)
        .orElseGet(() -> current(document, sources));
  }

  /** The current analysis of each root that includes a file, each made when it is reached. */
  Stream<Analysis> including(SourceFile file, Sources sources) {
    return workspace.rootsOf(file, sources).stream()
        .map(root -> slots.computeIfAbsent(root, unused -> new Slot()).current(root, sources))
        .filter(analysis -> analysis.file(file.name()).isPresent());
  }
}
