package dev.jtblgen.lsp.internal.workspace;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/**
 * The options of the command line, which apply to every root.
 *
 * @param folders where else to look for included files
 * @param databases each a {@code tablegen_compile_commands.yml}, which need not exist
 * @param buildFolders gives the folders in which the build around a file looks for descriptions
 */
public record Settings(
    List<Path> folders,
    List<String> macros,
    List<Path> databases,
    Function<Path, List<Path>> buildFolders) {
  public static final Settings NONE =
      new Settings(List.of(), List.of(), List.of(), file -> List.of());
}
