package dev.jtblgen.outputs.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Changes several files together: if one cannot be changed, the others are put back. */
public final class Transaction implements AutoCloseable {
  /**
   * To go from one state to the other, a spare is renamed to the file; with none, it is deleted.
   */
  private record Step(Path file, @Nullable Path replacement, @Nullable Path backup) {}

  private final Path root;
  private final List<Step> steps = new ArrayList<>();
  private final List<Path> spares = new ArrayList<>();
  private final Deque<Path> newFolders = new ArrayDeque<>();

  /**
   * Changes below {@code root}, which is made if need be. Nothing changes before {@link #commit}.
   */
  public Transaction(Path root) {
    this.root = root.toAbsolutePath();
  }

  /** Prepares to give a file this text, as UTF-8, or to delete it if that is null. */
  public void prepare(Path path, @Nullable String text) throws IOException {
    Path file = path.toAbsolutePath();
    createFolder(file.getParent());
    Path backup = null;
    if (Files.isRegularFile(file)) {
      if (!Files.isWritable(file)) {
        throw new AccessDeniedException(path.toString());
      }
      backup = Files.copy(file, spareBeside(file), StandardCopyOption.COPY_ATTRIBUTES);
    }
    Path replacement =
        text == null
            ? null
            : Files.write(spareBeside(file), text.getBytes(UTF_8), StandardOpenOption.CREATE_NEW);
    steps.add(new Step(file, replacement, backup));
  }

  private void createFolder(@Nullable Path folder) throws IOException {
    if (folder != null && !Files.isDirectory(folder)) {
      createFolder(folder.getParent());
      newFolders.push(Files.createDirectory(folder));
    }
  }

  private Path spareBeside(Path file) {
    Path spare = file.resolveSibling(".jtblgen-" + UUID.randomUUID() + ".tmp");
    spares.add(spare);
    return spare;
  }

  /** Makes all the changes, or none. */
  public void commit() throws IOException {
    Deque<Step> done = new ArrayDeque<>();
    try {
      for (Step step : steps) {
        replace(step.file(), step.replacement());
        done.push(step);
      }
    } catch (IOException failure) {
      for (Step step : done) {
        try {
          replace(step.file(), step.backup());
        } catch (IOException second) {
          failure.addSuppressed(second);
        }
      }
      throw failure;
    }
  }

  private static void replace(Path file, @Nullable Path spare) throws IOException {
    if (spare == null) {
      Files.deleteIfExists(file);
    } else {
      Files.move(spare, file, StandardCopyOption.ATOMIC_MOVE);
    }
  }

  /** Removes the spares, and the folders that this made or emptied and that hold nothing. */
  @Override
  public void close() {
    spares.forEach(spare -> spare.toFile().delete());
    newFolders.forEach(folder -> folder.toFile().delete());
    for (Step step : steps) {
      Path folder = step.replacement() == null ? step.file().getParent() : null;
      while (folder != null
          && !folder.equals(root)
          && !Files.isSymbolicLink(folder)
          && folder.toFile().delete()) {
        folder = folder.getParent();
      }
    }
  }
}
