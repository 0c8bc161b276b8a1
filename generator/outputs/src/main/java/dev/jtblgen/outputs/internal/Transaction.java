package dev.jtblgen.outputs.internal;

import static java.util.Objects.requireNonNull;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The one way in which jtblgen writes files. No file changes before {@link #commit}, and then all
 * change or none. An output that is an input or another output is refused. A run that is asked to
 * stop removes its temporary files, and those of a killed run go when their folder is next used.
 */
public final class Transaction implements AutoCloseable {
  private static final int MOST_LINKS = 40;

  /**
   * These names may link to a plain file that the shell has opened. Such a file is appended to, and
   * never replaced.
   */
  private static final List<String> STREAMS =
      List.of("/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd");

  /** Renames the replacement to the file, or without a replacement deletes the file. */
  private record FileChange(Path file, @Nullable Path replacement) {}

  /** A file that only this output may change. A link stands for the file that it leads to. */
  public final class Output {
    private final Path file;
    private final boolean isStream;

    private Output(Path file, boolean isStream) {
      this.file = file;
      this.isStream = isStream;
    }

    /** Prepares the file's new content. A device or a pipe is written at once. */
    public void write(Content content) throws IOException {
      write(content, false);
    }

    /** With {@code onlyIfChanged}, a file that already has these bytes keeps its date. */
    public void write(Content content, boolean onlyIfChanged) throws IOException {
      if (isStream) {
        fill(file, content);
        return;
      }
      requireWritable();
      Path replacement = temporaryBeside(file);
      boolean exists = Files.exists(file);
      if (exists && hasPermissions()) {
        Files.setPosixFilePermissions(replacement, Files.getPosixFilePermissions(file));
      }
      fill(replacement, content);
      if (!exists || !onlyIfChanged || Files.mismatch(replacement, file) >= 0) {
        add(new FileChange(file, replacement));
      }
    }

    /** Prepares content that only the file's owner may read or change. */
    public void writePrivately(Content content) throws IOException {
      Path replacement =
          hasPermissions()
              ? temporaryBeside(
                  file,
                  PosixFilePermissions.asFileAttribute(
                      PosixFilePermissions.fromString("rw-------")))
              : temporaryBeside(file);
      fill(replacement, content);
      add(new FileChange(file, replacement));
    }

    /** Prepares to delete the file. */
    public void delete() throws IOException {
      requireWritable();
      add(new FileChange(file, null));
    }

    private boolean hasPermissions() {
      return file.getFileSystem().supportedFileAttributeViews().contains("posix");
    }

    private void requireWritable() throws IOException {
      if (Files.exists(file) && !Files.isWritable(file)) {
        throw new AccessDeniedException(file.toString());
      }
    }
  }

  private final Claims claims;
  private final List<FileChange> changes = new ArrayList<>();
  private final Set<Path> swept = new HashSet<>();
  private final Map<Path, Temporaries> temporaries = new HashMap<>();
  private final Deque<Path> newFolders = new ArrayDeque<>();
  private @Nullable Thread shutdownHook;
  private boolean isClosed;

  /** A transaction that will change none of {@code inputs}. */
  public Transaction(Collection<Path> inputs) {
    this.claims = new Claims(inputs);
  }

  /** Replaces one file that is no input of the run. */
  public static void write(Path file, Content content) throws IOException {
    try (Transaction transaction = new Transaction(List.of())) {
      transaction.open(file).write(content);
      transaction.commit();
    }
  }

  /** Takes a file in an existing folder as an output. */
  public Output open(Path name) throws IOException {
    Path file = name.toAbsolutePath();
    for (int links = 0; !namesStream(file) && Files.isSymbolicLink(file); links++) {
      if (links == MOST_LINKS) {
        throw new FileSystemException(name.toString(), null, "too many levels of symbolic links");
      }
      file = file.resolveSibling(Files.readSymbolicLink(file));
    }
    boolean isStream = namesStream(file) || (Files.exists(file) && !Files.isRegularFile(file));
    claims.add(name, file, isStream);
    if (!isStream && swept.add(folderOf(file))) {
      Temporaries.sweep(folderOf(file));
    }
    return new Output(file, isStream);
  }

  /** As {@link #open}, but makes the missing folders. Those that stay empty are removed again. */
  public Output openWithFolders(Path name) throws IOException {
    createFolder(name.toAbsolutePath().getParent());
    return open(name);
  }

  private static boolean namesStream(Path file) {
    Path plain = file.normalize();
    for (String stream : STREAMS) {
      if (plain.startsWith(stream)) {
        return true;
      }
    }
    return false;
  }

  private static Path folderOf(Path file) {
    return requireNonNull(file.getParent());
  }

  private static void fill(Path file, Content content) throws IOException {
    try (OutputStream out =
        new BufferedOutputStream(Files.newOutputStream(file, StandardOpenOption.APPEND), 1 << 16)) {
      content.writeTo(out);
    }
  }

  private synchronized void createFolder(@Nullable Path folder) throws IOException {
    if (folder != null && !Files.isDirectory(folder)) {
      createFolder(folder.getParent());
      begin();
      newFolders.push(Files.createDirectories(folder));
    }
  }

  private synchronized Path temporaryBeside(Path file, FileAttribute<?>... attributes)
      throws IOException {
    begin();
    Temporaries beside = temporaries.get(folderOf(file));
    if (beside == null) {
      beside = Temporaries.in(folderOf(file));
      temporaries.put(folderOf(file), beside);
    }
    return beside.create(attributes);
  }

  private synchronized void add(FileChange change) {
    changes.add(change);
  }

  /**
   * Called before each change on disk. It installs the shutdown hook, and fails once the hook has
   * run, so that no temporary file is made after the clean-up.
   */
  private void begin() throws IOException {
    if (shutdownHook == null) {
      shutdownHook = new Thread(this::close, "jtblgen-clean-up");
      try {
        Runtime.getRuntime().addShutdownHook(shutdownHook);
      } catch (IllegalStateException stopping) {
        isClosed = true;
      }
    }
    if (isClosed) {
      throw new InterruptedIOException("the run was interrupted");
    }
  }

  /** Makes all the changes, or none. A JVM that is asked to stop waits for this. */
  public synchronized void commit() throws IOException {
    if (changes.isEmpty()) {
      return;
    }
    begin();
    List<FileChange> rollback = new ArrayList<>();
    // Nothing can fail after the last change, so that needs no backup.
    for (FileChange change : changes.subList(0, changes.size() - 1)) {
      rollback.add(new FileChange(change.file(), backupOf(change.file())));
    }
    int done = 0;
    try {
      for (; done < changes.size(); done++) {
        apply(changes.get(done));
      }
    } catch (IOException failure) {
      for (FileChange undo : rollback.subList(0, done)) {
        try {
          apply(undo);
        } catch (IOException second) {
          failure.addSuppressed(second);
        }
      }
      throw failure;
    }
  }

  private @Nullable Path backupOf(Path file) throws IOException {
    return Files.isRegularFile(file)
        ? Files.copy(
            file,
            temporaryBeside(file),
            StandardCopyOption.COPY_ATTRIBUTES,
            StandardCopyOption.REPLACE_EXISTING)
        : null;
  }

  private static void apply(FileChange change) throws IOException {
    if (change.replacement() == null) {
      Files.deleteIfExists(change.file());
      return;
    }
    try {
      Files.move(change.replacement(), change.file(), StandardCopyOption.ATOMIC_MOVE);
    } catch (FileSystemException failure) {
      throw new FileSystemException(change.file().toString(), null, FileErrors.reason(failure));
    }
  }

  /** Removes the temporary files, and the new folders that hold nothing. */
  @Override
  public synchronized void close() {
    isClosed = true;
    for (Temporaries each : temporaries.values()) {
      each.delete();
    }
    temporaries.clear();
    while (!newFolders.isEmpty()) {
      newFolders.pop().toFile().delete();
    }
    try {
      if (shutdownHook != null) {
        Runtime.getRuntime().removeShutdownHook(shutdownHook);
      }
    } catch (IllegalStateException stopping) {
      // The hook is running, or has nothing left to do.
    }
  }
}
