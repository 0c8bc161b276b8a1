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
  private final List<Path> unchanged;

  private SourceChanges(Path folder, List<Change> changes, List<Path> unchanged) {
    this.unchanged = unchanged;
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
   * @param earlier the files to delete, unless {@code files} has them
   * @throws IOException also if a file that was not generated is in the way
   */
  public static SourceChanges of(Path folder, Map<Path, String> files, List<Path> earlier)
      throws IOException {
    SortedSet<Path> names = new TreeSet<>(files.keySet());
    names.addAll(earlier);
    List<Change> changes = new ArrayList<>();
    List<Path> unchanged = new ArrayList<>();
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
      } else if (after != null) {
        unchanged.add(file);
      }
    }
    return new SourceChanges(folder, changes, unchanged);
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
    apply(new Transaction(List.of()), () -> {});
  }

  /**
   * Makes the changes in a transaction, and then commits and closes the transaction.
   *
   * @param whenReady runs before any file changes; it may add other outputs, or throw
   */
  public void apply(Transaction transaction, Runnable whenReady) throws IOException {
    try (transaction) {
      for (Path file : unchanged) {
        // No other output may take its place.
        transaction.open(file);
      }
      for (Change change : changes) {
        Transaction.Output output = transaction.openWithFolders(change.file());
        if (change.after() == null) {
          output.delete();
        } else {
          output.write(Content.of(change.after()));
        }
      }
      whenReady.run();
      transaction.commit();
    }
    changes.stream().filter(it -> it.after() == null).forEach(this::removeEmptiedFolders);
  }

  private void removeEmptiedFolders(Change deletion) {
    Path above = deletion.file().getParent();
    while (above != null
        && !above.equals(folder)
        && !Files.isSymbolicLink(above)
        && above.toFile().delete()) {
      above = above.getParent();
    }
  }

  /** A failure of this class's methods, as a message. */
  public static String explain(Path folder, IOException failure) {
    Object file = failure instanceof FileSystemException system ? system.getFile() : folder;
    return "cannot update '" + file + "': " + FileErrors.reason(failure);
  }
}
