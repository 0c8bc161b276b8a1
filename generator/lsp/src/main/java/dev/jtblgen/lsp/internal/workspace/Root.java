package dev.jtblgen.lsp.internal.workspace;

import dev.jtblgen.lang.source.SourceFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * A file that is loaded by itself, and how.
 *
 * @param name that of its {@link SourceFile}
 * @param path empty for an untitled buffer or a bundled file
 * @param folders as {@code -I} gives them
 * @param macros as {@code -D} gives them
 */
public record Root(String name, Optional<Path> path, List<Path> folders, List<String> macros) {
  public Root {
    folders = List.copyOf(folders);
    macros = List.copyOf(macros);
  }

  public static Root of(SourceFile file, List<Path> folders, List<String> macros) {
    return new Root(file.name(), file.path(), folders, macros);
  }
}
