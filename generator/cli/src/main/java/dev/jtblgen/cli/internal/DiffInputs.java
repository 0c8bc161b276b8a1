package dev.jtblgen.cli.internal;

import dev.jtblgen.cli.internal.command.Arguments;
import dev.jtblgen.cli.internal.command.CommandException;
import dev.jtblgen.lang.LoadResult;
import dev.jtblgen.lang.TableGen;
import dev.jtblgen.lang.source.IncludeResolver;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Loads one side of a comparison, from the disk or from git. */
final class DiffInputs {
  /** A file that only jtblgen's base library has. */
  private static final String LIBRARY_FILE = "jtblgen/Attributes.td";

  private DiffInputs() {}

  static LoadResult current(Arguments arguments, Path file) {
    return load(arguments, file, IncludeResolver::folder, "");
  }

  static LoadResult atRevision(Arguments arguments, Path file, String name) {
    try (GitRevision revision = new GitRevision(name, file)) {
      return load(arguments, file, revision::folder, " at " + name);
    }
  }

  /** A side's own folder comes first, so that the other's files cannot stand in for its own. */
  private static LoadResult load(
      Arguments arguments, Path file, Function<Path, IncludeResolver> folders, String when) {
    Path own = file.resolveSibling("");
    String name = String.valueOf(file.getFileName());
    try {
      if (folders.apply(own).find(name).isEmpty()) {
        throw new CommandException("cannot read '" + file + "'" + when + ": no such file");
      }
      TableGen loader =
          TableGen.loader()
              .withoutCurrentFolder()
              .withImplicitFolders(folders)
              .withResolver(folders.apply(own));
      // PTX/PTX.td may include its neighbour as "PTX/Other.td", wherever it has been copied to.
      for (String alias :
          List.of(
              name.replaceFirst("\\.td$", ""),
              String.valueOf(own.toAbsolutePath().normalize().getFileName()))) {
        loader =
            loader.withResolver(
                wanted ->
                    wanted.startsWith(alias + "/")
                        ? folders.apply(own).find(wanted.substring(alias.length() + 1))
                        : Optional.empty());
      }
      loader = loader.withResolver(folders.apply(Path.of("")));
      for (String folder : arguments.values(Invocation.INCLUDE)) {
        loader = loader.withResolver(folders.apply(Path.of(folder)));
      }
      loader = library(own, folders).map(loader::withResolver).orElse(loader);
      for (String macro : arguments.values(Invocation.DEFINE)) {
        loader = loader.withMacro(macro);
      }
      return loader.loadByName(name);
    } catch (IOException failure) {
      throw CommandException.io("read", file, failure);
    }
  }

  /** The sources of the bundled descriptions, if the file is in a tree that has them. */
  private static Optional<IncludeResolver> library(
      Path own, Function<Path, IncludeResolver> folders) throws IOException {
    for (Path above = own.toAbsolutePath().normalize(); above != null; above = above.getParent()) {
      for (Path candidate : List.of(above, above.resolve("td"))) {
        if (folders.apply(candidate).find(LIBRARY_FILE).isPresent()) {
          return Optional.of(folders.apply(candidate));
        }
      }
    }
    return Optional.empty();
  }
}
