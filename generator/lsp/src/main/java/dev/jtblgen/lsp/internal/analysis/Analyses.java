package dev.jtblgen.lsp.internal.analysis;

import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lsp.internal.text.Document;
import dev.jtblgen.lsp.internal.workspace.Root;
import dev.jtblgen.lsp.internal.workspace.RootSearch;
import dev.jtblgen.lsp.internal.workspace.Sources;
import dev.jtblgen.lsp.internal.workspace.Workspace;
import java.lang.ref.SoftReference;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Caches the newest analysis of each root in use. Thread-safe; a load runs for the thread that asks
 * for it.
 */
public final class Analyses {
  /** The cache entry of one root. It is locked during a load, so that threads share one load. */
  private static final class Slot {
    private volatile SoftReference<@Nullable Analysis> newest = new SoftReference<>(null);

    synchronized Analysis current(Root root, Sources sources) {
      Analysis known = newest.get();
      if (known == null || !known.isCurrent(sources)) {
        known = Analysis.of(root, sources);
        newest = new SoftReference<>(known);
      }
      return known;
    }
  }

  private static final int MOST_UNOPENED = 4;

  private final Workspace workspace;
  private final Map<Root, Slot> slots = new ConcurrentHashMap<>();

  /** By the name of an open document, the root that it was last analysed in. */
  private final Map<String, Root> chosen = new ConcurrentHashMap<>();

  public Analyses(Workspace workspace) {
    this.workspace = workspace;
  }

  public View at(Sources sources) {
    return new View(sources);
  }

  /** The analyses of one snapshot of the sources. Not thread-safe. */
  public final class View {
    private final Sources sources;
    private final RootSearch search;
    private final Map<Root, Analysis> seen = new HashMap<>();

    private View(Sources sources) {
      this.sources = sources;
      this.search = new RootSearch(workspace, sources);
    }

    public Sources sources() {
      return sources;
    }

    /** The analysis of a document's present text, in the likeliest root that includes it. */
    public Analysis current(Document document) {
      Iterator<Root> roots = search.rootsOf(document.source(), rootsOfOthers(document));
      Analysis found;
      do {
        found = seen.computeIfAbsent(roots.next(), this::load);
      } while (found.file(document.name()).isEmpty() && roots.hasNext());
      chosen.put(document.name(), found.root());
      return found;
    }

    /**
     * The last analysis of a document, which may be of older text. This waits only if the document
     * has no analysis yet.
     */
    Analysis newest(Document document) {
      return Optional.ofNullable(chosen.get(document.name()))
          .map(slots::get)
          .map(slot -> slot.newest.get())
          .orElseGet(() -> current(document));
    }

    /** The analyses of the open documents, or with none open, of the workspace's first roots. */
    public List<Analysis> all() {
      return sources.documents().isEmpty()
          ? search.rootsOfWorkspace().limit(MOST_UNOPENED).map(this::load).toList()
          : sources.documents().stream().map(this::current).distinct().toList();
    }

    List<Root> rootsIncluding(SourceFile file) {
      return search.buildRootsOf(file);
    }

    private List<Root> rootsOfOthers(Document document) {
      return sources.documents().stream()
          .filter(other -> !other.name().equals(document.name()))
          .flatMap(other -> Stream.ofNullable(chosen.get(other.name())))
          .distinct()
          .toList();
    }

    Analysis load(Root root) {
      return slots.computeIfAbsent(root, unused -> new Slot()).current(root, sources);
    }

    /** Forgets the closed documents, and the roots that this view has not needed. */
    public void releaseOthers() {
      slots.keySet().retainAll(seen.keySet());
      chosen.keySet().retainAll(sources.documents().stream().map(Document::name).toList());
    }
  }
}
