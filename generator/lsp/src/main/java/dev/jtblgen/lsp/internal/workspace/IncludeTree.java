package dev.jtblgen.lsp.internal.workspace;

import dev.jtblgen.lsp.internal.text.FileNames;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Follows the includes of a root, and guesses a folder for each that would not be found. So a tree
 * that is laid out as LLVM's needs no compile commands.
 */
final class IncludeTree {
  private final Sources sources;
  private final List<Path> folders;
  private final List<Path> guesses = new ArrayList<>();
  private final List<Path> above;
  private final boolean mayReplaceLibrary;
  private final Set<String> files = new HashSet<>();

  /**
   * Reads the tree.
   *
   * @param known the folders that the root is sure to have
   * @param hints the folders of other roots, which are tried after those above the root
   * @param mayReplaceLibrary whether to guess even for a name that the bundled library has
   */
  IncludeTree(
      Path root,
      List<Path> known,
      List<Path> hints,
      boolean mayReplaceLibrary,
      Workspace workspace,
      Sources sources) {
    this.sources = sources;
    this.folders = new ArrayList<>(known);
    this.above = FileNames.foldersAbove(root);
    this.mayReplaceLibrary = mayReplaceLibrary;
    above.forEach(folder -> guesses.addAll(List.of(folder, folder.resolve("include"))));
    guesses.addAll(hints);
    Deque<Path> pending = new ArrayDeque<>(List.of(root));
    while (!pending.isEmpty()) {
      Path file = pending.remove();
      if (files.add(FileNames.nameOf(file))) {
        workspace
            .includesOf(file, sources)
            .forEach(name -> find(name, file).ifPresent(pending::add));
      }
    }
  }

  /** The known folders, and then the guessed ones. */
  List<Path> folders() {
    return folders;
  }

  boolean contains(Path file) {
    return files.contains(FileNames.nameOf(file));
  }

  private Optional<Path> find(String name, Path includer) {
    return Stream.concat(folders.stream(), Stream.of(includer.resolveSibling("")))
        .map(folder -> folder.resolve(name))
        .filter(sources::exists)
        .findFirst()
        .or(() -> guess(name));
  }

  private Optional<Path> guess(String name) {
    boolean isBundled = sources.library().find(name).isPresent();
    if (isBundled && !mayReplaceLibrary) {
      return Optional.empty();
    }
    // In LLVM's repository, "mlir/IR/OpBase.td" is below mlir/include.
    Stream<Path> siblings =
        isBundled || !name.contains("/")
            ? Stream.empty()
            : above.stream().map(it -> it.resolve(name.split("/", 2)[0]).resolve("include"));
    Optional<Path> found =
        Stream.concat(guesses.stream(), siblings)
            .filter(folder -> Files.isRegularFile(folder.resolve(name)))
            .findFirst();
    found.ifPresent(folders::add);
    return found.map(folder -> folder.resolve(name));
  }
}
