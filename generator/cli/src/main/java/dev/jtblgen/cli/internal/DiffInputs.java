package dev.jtblgen.cli.internal;

import dev.jtblgen.cli.internal.command.Arguments;
import dev.jtblgen.cli.internal.command.CommandException;
import dev.jtblgen.lang.LoadResult;
import dev.jtblgen.lang.TableGen;
import dev.jtblgen.lang.source.IncludeResolver;
import dev.jtblgen.lang.source.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Loads one side of a comparison, from the disk or from git, as its build would. */
final class DiffInputs {
  /** A file that only jtblgen's base library has. */
  private static final String LIBRARY_FILE = "jtblgen/Attributes.td";

  private static final String TARGET_FILE = "llvm/Target/Target.td";

  /** What git's tools pass for the missing side of a new or deleted file. */
  static final Path NO_FILE = Path.of("/dev/null");

  private final Arguments arguments;
  private final Path file;
  private final Path own;
  private final Function<Path, IncludeResolver> folders;
  private final Optional<Path> other;
  private final Optional<SourceFile> root;
  private final BuildLayout layout;

  /** What the build calls the file, if the file is in a project. */
  private final Optional<String> nameInProject;

  /**
   * Finds the file and its project.
   *
   * @param other the other side's file, if two files are compared
   */
  DiffInputs(
      Arguments arguments,
      Path file,
      Function<Path, IncludeResolver> folders,
      Optional<Path> other) {
    this.arguments = arguments;
    this.file = file;
    this.own = file.resolveSibling("");
    this.folders = folders;
    this.other = other;
    try {
      root =
          file.equals(NO_FILE)
              ? Optional.empty()
              : folders.apply(own).find(String.valueOf(file.getFileName()));
      layout = BuildLayout.around(absolute(file), folders);
      nameInProject = layout.nameOf(absolute(file));
    } catch (IOException failure) {
      throw CommandException.io("read", file, failure);
    } catch (InvalidPathException failure) {
      throw new CommandException(
          "the build of '" + file + "' names no folder: " + failure.getMessage());
    }
  }

  boolean exists() {
    return root.isPresent();
  }

  boolean isInProject() {
    return nameInProject.isPresent();
  }

  /** Why the build may search folders that a load does not. */
  List<String> unknownFolders() {
    return layout.unknown;
  }

  /**
   * Loads the file, which must exist.
   *
   * @param widely whether to search also the folders that a build might be given: the file's own,
   *     and the current one. They are searched anyway if an include is found nowhere else.
   */
  LoadResult load(boolean widely) {
    TableGen loader = loader(widely);
    LoadResult loaded;
    if (nameInProject.isPresent() && other.isEmpty()) {
      // The build also looks up the root by name, so a file in an earlier folder may hide it.
      loaded = loader.loadByName(nameInProject.get());
    } else if (root.orElseThrow().path().isPresent()) {
      loaded = loader.load(root.orElseThrow());
    } else {
      loaded = loader.loadByName(absolute(file).toString().replace('\\', '/'));
    }
    boolean lacksFile =
        loaded.diagnostics().stream().anyMatch(each -> each.tag().equals("missing-include"));
    return lacksFile && !widely ? load(true) : loaded;
  }

  /**
   * The empty side of the comparison, if this description is new or deleted. It includes the base
   * library, so that the library's records do not show as changes.
   */
  LoadResult withoutDescription(LoadResult loaded) {
    if (loaded.sources().stream()
        .anyMatch(source -> source.name().replace('\\', '/').endsWith(TARGET_FILE))) {
      LoadResult library = loader(false).loadString("nothing", "include \"" + TARGET_FILE + "\"");
      if (!library.hasErrors()) {
        return library;
      }
    }
    return TableGen.loader().loadString("nothing", "");
  }

  /** Searches as the annotation processor does in a project, and otherwise as jtblgen does. */
  private TableGen loader(boolean widely) {
    List<IncludeResolver> places = new ArrayList<>();
    if (!isInProject() && other.isEmpty() && !widely) {
      places.add(folders.apply(Path.of("")));
    }
    for (String folder : arguments.values(Invocation.INCLUDE)) {
      places.add(folders.apply(onThisSide(Path.of(folder))));
    }
    if (isInProject()) {
      layout.includes.forEach(folder -> places.add(folders.apply(folder)));
      places.add(layout::findResource);
    } else {
      places.add(this::findUnderAlias);
    }
    if (widely) {
      places.add(folders.apply(own));
      places.add(folders.apply(Path.of("")));
    }
    library().ifPresent(places::add);

    TableGen loader = TableGen.loader().withoutCurrentFolder().withImplicitFolders(layout::beside);
    for (IncludeResolver place : places) {
      loader = loader.withResolver(place);
    }
    for (String macro : arguments.values(Invocation.DEFINE)) {
      loader = loader.withMacro(macro);
    }
    return loader;
  }

  /**
   * With {@code old/a/Toy.td new/a/Toy.td -I new/b}, the old side searches {@code old/b}. Otherwise
   * the new side's files would stand in for its own.
   */
  private Path onThisSide(Path folder) {
    if (other.isEmpty() || other.get().equals(NO_FILE)) {
      return folder;
    }
    Path mine = absolute(own);
    Path theirs = absolute(other.get().resolveSibling(""));
    while (mine.getParent() != null
        && theirs.getParent() != null
        && mine.endsWith(theirs.getFileName())) {
      mine = mine.getParent();
      theirs = theirs.getParent();
    }
    Path place = absolute(folder);
    if (!place.startsWith(theirs) || (place.startsWith(mine) && mine.startsWith(theirs))) {
      return folder;
    }
    Path counterpart = mine.resolve(theirs.relativize(place));
    return Files.isDirectory(counterpart) ? counterpart : folder;
  }

  /** PTX/PTX.td may include its neighbour as "PTX/Other.td", wherever it has been copied to. */
  private Optional<SourceFile> findUnderAlias(String wanted) throws IOException {
    for (String alias :
        List.of(
            String.valueOf(file.getFileName()).replaceFirst("\\.td$", ""),
            String.valueOf(absolute(own).getFileName()))) {
      if (wanted.startsWith(alias + "/")) {
        return folders.apply(own).find(wanted.substring(alias.length() + 1));
      }
    }
    return Optional.empty();
  }

  /** The sources of the bundled descriptions, if the file is in a tree that has them. */
  private Optional<IncludeResolver> library() {
    try {
      for (Path above = absolute(own); above != null; above = above.getParent()) {
        for (Path candidate : List.of(above, above.resolve("td"))) {
          if (folders.apply(candidate).find(LIBRARY_FILE).isPresent()) {
            return Optional.of(folders.apply(candidate));
          }
        }
      }
      return Optional.empty();
    } catch (IOException failure) {
      throw CommandException.io("read", file, failure);
    }
  }

  private static Path absolute(Path path) {
    return path.toAbsolutePath().normalize();
  }
}
