package dev.jtblgen.lsp.internal.workspace;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * A top-level file, and the options that it is loaded with.
 *
 * @param name the name of its source file
 * @param path empty for an untitled buffer or a bundled file
 * @param folders as {@code -I} gives them
 * @param macros as {@code -D} gives them
 * @param wrapper for a part of the library, which cannot be loaded alone, a text that includes it
 */
public record Root(
    String name,
    Optional<Path> path,
    List<Path> folders,
    List<String> macros,
    Optional<String> wrapper) {
  public Root {
    folders = List.copyOf(folders);
    macros = List.copyOf(macros);
  }
}
