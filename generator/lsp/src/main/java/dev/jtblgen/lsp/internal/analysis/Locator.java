package dev.jtblgen.lsp.internal.analysis;

import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lang.source.Span;
import dev.jtblgen.lsp.internal.text.Document;
import dev.jtblgen.lsp.internal.text.FileNames;
import dev.jtblgen.lsp.internal.text.Positions;
import dev.jtblgen.lsp.internal.workspace.Sources;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Range;
import org.jspecify.annotations.Nullable;

/**
 * Converts the files and spans of an analysis to the protocol's URIs and ranges. Not thread-safe.
 */
public final class Locator {
  private record Place(String uri, Positions positions) {}

  private final Sources sources;
  private final Map<SourceFile, Place> places = new HashMap<>();

  public Locator(Sources sources) {
    this.sources = sources;
  }

  /** The URI of a file. A bundled file has the URI of its read-only copy. */
  public String uriOf(SourceFile file) {
    return placeOf(file).uri();
  }

  public Range rangeOf(Span span) {
    return placeOf(span.file()).positions().rangeOf(span.start(), span.end());
  }

  public Location locationOf(Span span) {
    return new Location(uriOf(span.file()), rangeOf(span));
  }

  /** The editor's version of the file; null if it is not open, as the protocol's edits expect. */
  public @Nullable Integer versionOf(SourceFile file) {
    return sources.documentOf(file).map(Document::version).orElse(null);
  }

  public boolean isOpen(SourceFile file) {
    return sources.documentOf(file).isPresent();
  }

  /** Whether the file is part of the bundled library, which no edit may change. */
  public boolean isBundled(SourceFile file) {
    return file.path().isEmpty() && sources.library().find(file.name()).isPresent();
  }

  private Place placeOf(SourceFile file) {
    return places.computeIfAbsent(file, this::newPlace);
  }

  private Place newPlace(SourceFile file) {
    Optional<Document> open = sources.documentOf(file);
    if (open.isPresent()) {
      return new Place(open.get().uri(), Positions.ofSent(file));
    }
    Optional<Path> path =
        isBundled(file) ? Optional.of(sources.library().copyOf(file)) : file.path();
    return new Place(path.map(FileNames::uriOf).orElse(file.name()), Positions.ofSaved(file));
  }
}
