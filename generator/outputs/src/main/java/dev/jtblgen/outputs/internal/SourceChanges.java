package dev.jtblgen.outputs.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What must change for a folder to hold exactly the sources that are generated now. */
public final class SourceChanges {
  private static final int MOST_LINES = 200;
  private static final int MOST_LINES_OF_A_FILE = 60;

  /** A null text stands for no file. */
  record Change(Path file, @Nullable String before, @Nullable String after) {}

  private final Path folder;
  private final List<Change> changes;

  private SourceChanges(Path folder, List<Change> changes) {
    this.folder = folder;
    this.changes = changes;
  }

  /** Compares a committed folder with the one that a compiler generated sources into. */
  public static SourceChanges between(Path generated, Path committed) throws IOException {
    Map<Path, String> files = new TreeMap<>();
    for (Path file : GeneratedFiles.below(generated)) {
      files.put(file, read(generated.resolve(file)));
    }
    return of(committed, files, GeneratedFiles.below(committed));
  }

  /**
   * Compares a folder with the texts that it should hold. Paths are relative to it.
   *
   * @param earlier the files that are to go unless {@code files} has them
   * @throws IOException also if a file that was not generated is in the way
   */
  public static SourceChanges of(Path folder, Map<Path, String> files, List<Path> earlier)
      throws IOException {
    SortedSet<Path> names = new TreeSet<>(files.keySet());
    names.addAll(earlier);
    List<Change> changes = new ArrayList<>();
    for (Path name : names) {
      Path file = folder.resolve(name);
      String before = Files.isRegularFile(file) ? read(file) : null;
      String after = files.get(name);
      if (!Objects.equals(before, after)) {
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS) && !GeneratedFiles.isGenerated(file)) {
          throw new FileSystemException(
              file.toString(), null, "jtblgen did not generate it; move it out of the way");
        }
        changes.add(new Change(file, before, after));
      }
    }
    return new SourceChanges(folder, changes);
  }

  private static String read(Path file) throws IOException {
    return new String(Files.readAllBytes(file), UTF_8);
  }

  /** Whether the folder is current. */
  public boolean isEmpty() {
    return changes.isEmpty();
  }

  /** One line on how stale the folder is. */
  public String summary() {
    return count(changes.size())
        + " in '"
        + folder
        + "' "
        + (changes.size() == 1 ? "is" : "are")
        + " out of date";
  }

  private static String count(int files) {
    return files + " generated file" + (files == 1 ? "" : "s");
  }

  /** A unified diff of bounded length, and then the command that applies it. */
  public String details(String updateCommand) {
    List<String> lines = new ArrayList<>();
    int shown = 0;
    for (; shown < changes.size() && lines.size() < MOST_LINES; shown++) {
      lines.addAll(BoundedDiff.of(changes.get(shown), MOST_LINES_OF_A_FILE));
    }
    if (shown < changes.size()) {
      lines.add("... and " + count(changes.size() - shown) + " more");
    }
    lines.add("To update, run: " + updateCommand);
    return String.join("\n", lines);
  }

  /** Makes all the changes, or none. */
  public void apply() throws IOException {
    apply(() -> {});
  }

  /** As {@link #apply()}; {@code whenReady} runs before any file changes, and may throw. */
  public void apply(Runnable whenReady) throws IOException {
    try (Transaction transaction = new Transaction(folder)) {
      for (Change change : changes) {
        transaction.prepare(change.file(), change.after());
      }
      whenReady.run();
      transaction.commit();
    }
  }

  /** A failure of this class's methods, as a message. */
  public static String explain(Path folder, IOException failure) {
    Object file = failure instanceof FileSystemException system ? system.getFile() : folder;
    return "cannot update '" + file + "': " + FileErrors.reason(failure);
  }
}
