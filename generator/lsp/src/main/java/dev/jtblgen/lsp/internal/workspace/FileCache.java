package dev.jtblgen.lsp.internal.workspace;

import dev.jtblgen.lang.source.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** A short summary of each file, which is made again when the file's date or size changes. */
final class FileCache<T> {
  private record Entry<T>(FileTime date, long size, List<T> summary) {}

  private final Function<SourceFile, List<T>> summarize;
  private final Map<Path, Entry<T>> entries = new ConcurrentHashMap<>();

  FileCache(Function<SourceFile, List<T>> summarize) {
    this.summarize = summarize;
  }

  /** Empty for a file that cannot be read. */
  List<T> get(Path file) {
    try {
      BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
      Entry<T> known = entries.get(file);
      if (known == null
          || known.size() != now.size()
          || !known.date().equals(now.lastModifiedTime())) {
        List<T> summary = now.isRegularFile() ? summarize.apply(SourceFile.read(file)) : List.of();
        known = new Entry<>(now.lastModifiedTime(), now.size(), summary);
        entries.put(file, known);
      }
      return known.summary();
    } catch (IOException unreadable) {
      entries.remove(file);
      return List.of();
    }
  }
}
