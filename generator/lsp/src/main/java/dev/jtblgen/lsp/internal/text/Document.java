package dev.jtblgen.lsp.internal.text;

import dev.jtblgen.lang.source.SourceFile;
import java.util.List;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;

/**
 * One version of a file that the editor has open.
 *
 * @param uri as the editor spells it
 * @param source the text, as UTF-8. Two sources are the same file if they have the same name
 */
public record Document(String uri, int version, SourceFile source, Positions positions) {
  public Document(String uri, int version, SourceFile source) {
    this(uri, version, source, Positions.ofSent(source));
  }

  /** The name that every {@link SourceFile} of this file has. */
  public String name() {
    return source.name();
  }

  public String text() {
    return source.text(0, source.length());
  }

  /** The text after some changes, each of which applies to the result of those before it. */
  public String textAfter(List<TextDocumentContentChangeEvent> changes) {
    Document changed = this;
    for (TextDocumentContentChangeEvent change : changes) {
      changed = new Document(uri, version, SourceFile.of(uri, changed.textAfter(change)));
    }
    return changed.text();
  }

  /** A change with no range replaces everything. */
  private String textAfter(TextDocumentContentChangeEvent change) {
    Range range = change.getRange();
    if (range == null) {
      return change.getText();
    }
    int start = positions.offsetOf(range.getStart());
    int end = positions.offsetOf(range.getEnd());
    return source.text(0, Math.min(start, end))
        + change.getText()
        + source.text(Math.max(start, end), source.length());
  }
}
