package dev.jtblgen.lsp.internal.workspace;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The result of scanning a folder for the files that help to find roots.
 *
 * @param includes by description, the names that it includes
 * @param annotations by Java source, the roots that its {@code @TargetDescription}s name
 * @param databases the compile commands
 */
record FolderScan(
    Map<Path, List<String>> includes, Map<Path, List<String>> annotations, List<Path> databases) {
  /** More than LLVM's repository has. It bounds the wait in a workspace such as a home folder. */
  private static final int MOST_ENTRIES = 300_000;

  /** Reads the nearer folders first, down to {@code depth} levels below {@code top}. */
  static FolderScan of(
      Path top, int depth, FileCache<String> includes, FileCache<String> annotations) {
    FolderScan scan = new FolderScan(new HashMap<>(), new HashMap<>(), new ArrayList<>());
    int entries = 0;
    List<Path> level = List.of(top);
    for (int below = 0; below <= depth && !level.isEmpty(); below++) {
      List<Path> next = new ArrayList<>();
      for (Path folder : level) {
        List<Path> children = entries < MOST_ENTRIES ? list(folder) : List.of();
        entries += children.size();
        boolean isBuildFolder = children.contains(folder.resolve("CMakeCache.txt"));
        for (Path child : children) {
          String name = child.getFileName().toString();
          if (name.equals(CompileCommand.FILE_NAME)) {
            scan.databases.add(child);
          } else if (name.endsWith(".td")) {
            scan.includes.put(child, includes.get(child));
          } else if (name.endsWith(".java") && depth > 0) {
            scan.annotations.put(child, annotations.get(child));
          } else if (below < depth && !isBuildFolder && holdsSources(child)) {
            next.add(child);
          }
        }
      }
      level = next;
    }
    scan.annotations.values().removeIf(List::isEmpty);
    return scan;
  }

  private static List<Path> list(Path folder) {
    try (Stream<Path> children = Files.list(folder)) {
      return children.toList();
    } catch (IOException | UncheckedIOException unreadable) {
      return List.of();
    }
  }

  /** A build copies descriptions into its output, where they would pass for roots. */
  private static boolean holdsSources(Path folder) {
    String name = folder.getFileName().toString();
    return !name.startsWith(".")
        && !name.equals("node_modules")
        && Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)
        && !(List.of("target", "build", "bin", "out").contains(name)
            && isProject(requireNonNull(folder.getParent())));
  }

  static boolean isProject(Path folder) {
    return Stream.of("pom.xml", "build.gradle", "build.gradle.kts")
        .anyMatch(name -> Files.exists(folder.resolve(name)));
  }
}
