package dev.jtblgen.lsp.internal.workspace;

import dev.jtblgen.lsp.internal.text.FileNames;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** What is known of the folders around the open files. Thread-safe. */
public final class Workspace {
  /**
   * A scan that took longer than this is not repeated on each save, but only after {@link
   * #BACKOFF_FACTOR} times its duration.
   */
  private static final Duration QUICK_WALK = Duration.ofMillis(200);

  private static final int BACKOFF_FACTOR = 20;

  private record Walk(FolderScan scan, long epoch, long reusedUntil) {}

  private final Settings settings;
  private final Set<Path> folders = ConcurrentHashMap.newKeySet();
  private final FileCache<String> includes = new FileCache<>(Mentions::includes);
  private final FileCache<String> annotations = new FileCache<>(Mentions::annotations);
  private final FileCache<CompileCommand> commands = new FileCache<>(CompileCommand::read);
  private final Map<Map.Entry<Path, Integer>, Walk> walks = new ConcurrentHashMap<>();
  private final Map<Path, List<Path>> buildFolders = new ConcurrentHashMap<>();
  private final AtomicLong epoch = new AtomicLong();

  public Workspace(Settings settings) {
    this.settings = settings;
  }

  public void addFolder(Path folder) {
    folders.add(folder);
  }

  public void removeFolder(Path folder) {
    folders.remove(folder);
  }

  /** Notes that files may have been created or deleted, or that a build file may have changed. */
  public void refresh() {
    epoch.incrementAndGet();
    buildFolders.clear();
  }

  Settings settings() {
    return settings;
  }

  /** The descriptions in the workspace's folders, the least deep first. */
  List<Path> descriptions() {
    return folders.stream()
        .flatMap(top -> walk(top, Integer.MAX_VALUE).includes().keySet().stream())
        .sorted(Comparator.comparing(Path::getNameCount).thenComparing(Comparator.naturalOrder()))
        .toList();
  }

  /** Where a file's includers are looked for. The folders above it are always read anew. */
  List<FolderScan> scansAround(Path file) {
    Set<Path> tops = new TreeSet<>(folders);
    if (tops.stream().noneMatch(file::startsWith)) {
      FileNames.foldersAbove(file).stream()
          .filter(folder -> FolderScan.isProject(folder) || Files.exists(folder.resolve(".git")))
          .filter(folder -> !folder.toString().equals(System.getProperty("user.home")))
          .findFirst()
          .ifPresent(tops::add);
    }
    List<FolderScan> scans = new ArrayList<>();
    tops.forEach(top -> scans.add(walk(top, Integer.MAX_VALUE)));
    List<Path> above = FileNames.foldersAbove(file);
    if (tops.stream().noneMatch(file::startsWith) && above.size() > 1) {
      scans.add(walk(above.get(1), 1));
    }
    commandsAround(file, scans).stream()
        .flatMap(command -> Stream.ofNullable(command.root().getParent()))
        .distinct()
        .forEach(folder -> scans.add(walk(folder, 0)));
    above.forEach(folder -> scans.add(FolderScan.of(folder, 0, includes, annotations)));
    return scans;
  }

  private FolderScan walk(Path top, int depth) {
    return walks
        .compute(
            Map.entry(top, depth),
            (key, known) -> {
              long now = epoch.get();
              long start = System.nanoTime();
              if (known != null && (known.epoch() == now || start - known.reusedUntil() < 0)) {
                return known;
              }
              FolderScan scan = FolderScan.of(top, depth, includes, annotations);
              long took = System.nanoTime() - start;
              return new Walk(
                  scan, now, start + (took < QUICK_WALK.toNanos() ? 0 : BACKOFF_FACTOR * took));
            })
        .scan();
  }

  /** The compile commands that may apply to a file. Those of the command line come first. */
  List<CompileCommand> commandsAround(Path file, List<FolderScan> scans) {
    Set<Path> databases = new LinkedHashSet<>(settings.databases());
    for (Path folder : FileNames.foldersAbove(file)) {
      databases.add(folder.resolve(CompileCommand.FILE_NAME));
      databases.add(folder.resolve("build").resolve(CompileCommand.FILE_NAME));
    }
    scans.forEach(scan -> databases.addAll(scan.databases()));
    return databases.stream().flatMap(database -> commands.get(database).stream()).toList();
  }

  /** The names that a file includes, as the editor has the file. */
  List<String> includesOf(Path file, Sources sources) {
    return sources.unsaved(file).map(Mentions::includes).orElseGet(() -> includes.get(file));
  }

  List<Path> buildFolders(Path file) {
    return buildFolders.computeIfAbsent(file, settings.buildFolders());
  }
}
