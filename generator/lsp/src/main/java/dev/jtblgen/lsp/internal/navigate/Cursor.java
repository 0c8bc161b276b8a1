package dev.jtblgen.lsp.internal.navigate;

import dev.jtblgen.lang.index.Index;
import dev.jtblgen.lang.index.Occurrence;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lsp.internal.analysis.Query;
import java.util.List;
import java.util.Optional;
import org.eclipse.lsp4j.Position;

/** The place that a request is about, in the analysis of the present text. */
public record Cursor(Index index, SourceFile file, int offset) {
  /** Empty if the load left no index. */
  public static Optional<Cursor> of(Query query, Position position) {
    int offset = query.document().positions().offsetOf(position);
    return query.analysis().load().index().map(index -> new Cursor(index, query.file(), offset));
  }

  /** The occurrences under the cursor, which all have the same span. */
  public List<Occurrence> occurrences() {
    return index.at(file, offset);
  }

  /** The file whose quoted name stands here. */
  public Optional<SourceFile> includedFile() {
    return index.includes(file).stream()
        .filter(
            included ->
                included
                    .includedFrom()
                    .filter(name -> name.start() <= offset && offset <= name.end())
                    .isPresent())
        .findFirst();
  }
}
