package dev.jtblgen.lsp.internal.workspace;

import dev.jtblgen.lang.source.SourceFile;
import java.util.List;

/** Finds the roots that include a file. */
public final class Workspace {
  /** The roots that may include a file, the likeliest first. The last is the file itself. */
  public List<Root> rootsOf(SourceFile file, Sources sources) {
    return List.of(Root.of(file, List.of(), List.of()));
  }
}
