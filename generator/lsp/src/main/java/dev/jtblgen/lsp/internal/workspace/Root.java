package dev.jtblgen.lsp.internal.workspace;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * A file that is loaded by itself, and how.
 *
 * @param name that of its source
 * @param path empty for an untitled buffer or a bundled file
 * @param folders as {@code -I} gives them
 * @param macros as {@code -D} gives them
 * @param standIn for a part of the library, which cannot be loaded alone, a text that includes it
 */
public record Root(
    String name,
    Optional<Path> path,
    List<Path> folders,
    List<String> macros,
    Optional<String> standIn) {
  public Root {
    folders = List.copyOf(folders);
    macros = List.copyOf(macros);
  }
}
