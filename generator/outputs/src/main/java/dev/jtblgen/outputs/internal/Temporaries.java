package dev.jtblgen.outputs.internal;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The temporary files of one transaction in one folder: {@code .jtblgen-OWNER.N.tmp}. The owner
 * holds a lock on {@code .jtblgen-OWNER.tmp}. The system frees that lock however the process ends,
 * so a later run can tell which files were abandoned, even from another container.
 */
final class Temporaries {
  private static final String PREFIX = ".jtblgen-";
  private static final String SUFFIX = ".tmp";

  /** Closing any channel to a file frees this process's lock, so these are never probed. */
  private static final Set<String> OWNERS_IN_THIS_PROCESS = ConcurrentHashMap.newKeySet();

  private final Path folder;
  private final String owner;
  private final FileChannel lock;
  private final List<Path> files = new ArrayList<>();

  private Temporaries(Path folder) throws IOException {
    this.folder = folder;
    this.owner = PREFIX + Long.toHexString(new Random().nextLong());
    OWNERS_IN_THIS_PROCESS.add(owner);
    this.lock = FileChannel.open(folder.resolve(owner + SUFFIX), CREATE_NEW, WRITE);
    try {
      lock.lock();
    } catch (IOException fileSystemHasNoLocks) {
      // Then nobody else can take the lock either, and so the files are left alone.
    }
  }

  static Temporaries in(Path folder) throws IOException {
    while (true) {
      Temporaries made = new Temporaries(folder);
      // Another run may have swept the file away in the moment before it was locked.
      if (Files.exists(folder.resolve(made.owner + SUFFIX))) {
        return made;
      }
      made.delete();
    }
  }

  /** Makes an empty file. */
  Path create(FileAttribute<?>... attributes) throws IOException {
    Path file = folder.resolve(owner + "." + files.size() + SUFFIX);
    files.add(file);
    return Files.createFile(file, attributes);
  }

  void delete() {
    for (Path file : files) {
      file.toFile().delete();
    }
    try {
      lock.close();
    } catch (IOException nothingWasWritten) {
      // The file can go all the same.
    }
    folder.resolve(owner + SUFFIX).toFile().delete();
    OWNERS_IN_THIS_PROCESS.remove(owner);
  }

  /** Deletes what killed runs have left in a folder. */
  static void sweep(Path folder) {
    String[] names = folder.toFile().list();
    for (String name : names == null ? new String[0] : names) {
      if (name.startsWith(PREFIX) && name.endsWith(SUFFIX)) {
        String owner = name.substring(0, name.indexOf('.', 1));
        if (!OWNERS_IN_THIS_PROCESS.contains(owner)) {
          deleteIfAbandoned(folder.resolve(name), folder.resolve(owner + SUFFIX));
        }
      }
    }
  }

  private static void deleteIfAbandoned(Path file, Path lockFile) {
    try (FileChannel channel = FileChannel.open(lockFile, WRITE, NOFOLLOW_LINKS)) {
      if (channel.tryLock() != null) {
        file.toFile().delete();
      }
    } catch (NoSuchFileException ownerIsGone) {
      file.toFile().delete();
    } catch (IOException | OverlappingFileLockException notOurs) {
      // Another user's file, or one that is in use.
    }
  }
}
