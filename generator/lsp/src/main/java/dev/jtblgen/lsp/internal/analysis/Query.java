package dev.jtblgen.lsp.internal.analysis;

import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lsp.internal.text.Document;
import dev.jtblgen.lsp.internal.workspace.Root;
import dev.jtblgen.lsp.internal.workspace.Sources;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The document of one request, and access to its analyses. A method that needs a load blocks. */
public final class Query {
  private final Document document;
  private final Sources sources;
  private final Analyses.View analyses;
  private final Locator locator;
  private @Nullable Analysis current;

  public Query(Document document, Analyses.View analyses) {
    this.document = document;
    this.sources = analyses.sources();
    this.analyses = analyses;
    this.locator = new Locator(sources);
  }

  /** The text as it was when the request came. */
  public Document document() {
    return document;
  }

  public Locator locator() {
    return locator;
  }

  /** The names by which the bundled files are included. */
  public List<String> bundledNames() {
    return sources.library().names();
  }

  /** The analysis of exactly this text. */
  public Analysis analysis() {
    if (current == null) {
      current = analyses.current(document);
    }
    return current;
  }

  /** The document as a file of {@link #analysis()}. The offsets in the two are the same. */
  public SourceFile file() {
    return analysis().file(document.name()).orElseThrow();
  }

  /**
   * The last analysis, which may be of older text. Requests that must keep up with typing use it.
   */
  public Analysis newestAnalysis() {
    return analyses.newest(document);
  }

  /** The roots that a build may load and that may include a file. None is loaded to find out. */
  public List<Root> rootsIncluding(SourceFile file) {
    return analyses.rootsIncluding(file);
  }

  /** The current analysis of any root. It is kept until the next change, if memory allows. */
  public Analysis analysisOf(Root root) {
    return analyses.load(root);
  }

  /** Analyses a root as if the files with these names had these bytes. Nothing is kept or shown. */
  public Analysis analysisWith(Root root, Map<String, byte[]> texts) {
    return Analysis.of(root, sources.replacing(texts));
  }
}
