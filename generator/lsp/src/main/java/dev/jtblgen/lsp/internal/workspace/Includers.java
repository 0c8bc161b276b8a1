package dev.jtblgen.lsp.internal.workspace;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.lsp.internal.text.FileNames;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The reversed include graph. It may have too many edges, because the file that an include finds
 * depends on the root's include folders, which are not known yet.
 */
final class Includers {
  /**
   * A file that includes the given file, directly or not.
   *
   * @param distance the least number of includes between the two
   * @param isTop whether nothing includes it in turn
   */
  record Includer(Path path, int distance, boolean isTop) {}

  private record Include(Path from, Path written) {}

  /** By the last part of the name. */
  private final Map<Path, List<Include>> includes = new HashMap<>();

  Includers(Map<Path, List<String>> includesByFile) {
    includesByFile.forEach(
        (from, names) -> {
          for (String name : names) {
            Path written = Path.of(name).normalize();
            includes
                .computeIfAbsent(written.getFileName(), unused -> new ArrayList<>())
                .add(new Include(from, written));
          }
        });
  }

  /** The file itself, and then every file that includes it directly or not, the nearest first. */
  List<Includer> of(Path file) {
    List<Includer> found = new ArrayList<>();
    Map<Path, Integer> distances = new HashMap<>(Map.of(file, 0));
    Deque<Path> pending = new ArrayDeque<>(List.of(file));
    while (!pending.isEmpty()) {
      Path next = pending.remove();
      int distance = requireNonNull(distances.get(next));
      List<Path> direct =
          includes.getOrDefault(next.getFileName(), List.of()).stream()
              .filter(include -> mayFind(include, next))
              .map(Include::from)
              .toList();
      found.add(new Includer(next, distance, direct.isEmpty()));
      for (Path includer : direct) {
        if (distances.putIfAbsent(includer, distance + 1) == null) {
          pending.add(includer);
        }
      }
    }
    return found;
  }

  private static boolean mayFind(Include include, Path file) {
    Path beside = include.from().resolveSibling(include.written());
    return beside.normalize().equals(file)
        || (Files.exists(beside)
            ? FileNames.isSame(beside, file)
            : file.endsWith(include.written()) || include.written().startsWith(".."));
  }
}
