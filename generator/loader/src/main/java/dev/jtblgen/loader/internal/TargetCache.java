package dev.jtblgen.loader.internal;

import dev.jtblgen.loader.internal.incremental.Build;
import dev.jtblgen.outputs.internal.Transaction;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.InvalidPathException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * A folder of compiled targets, each in a file of its own. A file is only ever renamed into place
 * or deleted, so processes share the folder without locks. Any failure counts as a cache miss.
 */
final class TargetCache {
  static final int MOST_ENTRIES = 64;
  private static final long MOST_BYTES = 256L << 20;

  private static final String ENTRY = ".target";

  private final File folder;

  TargetCache(File folder) {
    this.folder = folder;
  }

  /**
   * A key has an entry for each state of the included files, so undoing an edit gives a cache hit.
   * The result has classes but no sources.
   */
  Optional<CompiledTarget> find(CacheKey key) {
    String prefix = prefix(key);
    for (File file : newestFirst()) {
      if (file.getName().startsWith(prefix) && file.getName().endsWith(ENTRY)) {
        Optional<CompiledTarget> target =
            EntryFormat.read(key, /* isForEdit= */ false, contentOf(file));
        if (target.isPresent() && target.get().isCurrent()) {
          file.setLastModified(System.currentTimeMillis());
          return target;
        }
      }
    }
    return Optional.empty();
  }

  /**
   * The most recently used build of any version of the description, which is probably the version
   * before the edit.
   */
  Build newestBuild(CacheKey key) {
    String prefix = namePart(key.setting());
    for (File file : newestFirst()) {
      if (file.getName().startsWith(prefix) && file.getName().endsWith(ENTRY)) {
        Optional<CompiledTarget> target =
            EntryFormat.read(key, /* isForEdit= */ true, contentOf(file));
        if (target.isPresent()) {
          return target.get().build();
        }
      }
    }
    return Build.NONE;
  }

  private static byte[] contentOf(File file) {
    try (InputStream input = new FileInputStream(file)) {
      return file.length() > MOST_BYTES ? new byte[0] : input.readAllBytes();
    } catch (IOException prunedOrUnreadable) {
      return new byte[0];
    }
  }

  void store(CacheKey key, CompiledTarget target) {
    try (Transaction transaction = new Transaction(List.of())) {
      byte[] entry = EntryFormat.write(key, target);
      String name = prefix(key) + Integer.toHexString(EntryFormat.checksum(entry, Integer.BYTES));
      // An entry holds code, so nobody else may change it.
      transaction
          .openWithFolders(folder.toPath().resolve(name + ENTRY))
          .writePrivately(out -> out.write(entry));
      transaction.commit();
    } catch (IOException | InvalidPathException unwritable) {
      return;
    }
    prune();
  }

  private void prune() {
    int count = 0;
    long bytes = 0;
    for (File file : newestFirst()) {
      if (file.getName().endsWith(ENTRY)) {
        bytes += file.length();
        if (++count > MOST_ENTRIES || bytes > MOST_BYTES) {
          file.delete();
        }
      }
    }
  }

  /** Each date is read once, since another process may change it during a sort. */
  private List<File> newestFirst() {
    File[] files = folder.listFiles();
    List<Long> dates = new ArrayList<>();
    List<File> sorted = new ArrayList<>();
    for (File file : files == null ? new File[0] : files) {
      long age = -file.lastModified();
      int found = Collections.binarySearch(dates, age);
      int place = found < 0 ? -found - 1 : found;
      dates.add(place, age);
      sorted.add(place, file);
    }
    return sorted;
  }

  private static String prefix(CacheKey key) {
    return namePart(key.setting()) + namePart(key.root());
  }

  private static String namePart(byte[] bytes) {
    return Integer.toHexString(EntryFormat.checksum(bytes, 0)) + "-";
  }
}
