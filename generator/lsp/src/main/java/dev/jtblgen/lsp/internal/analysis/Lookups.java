package dev.jtblgen.lsp.internal.analysis;

import dev.jtblgen.lang.source.IncludeResolver;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lsp.internal.workspace.Sources;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The paths that a load tried, and the file that each held. The load is current until one of them
 * changes.
 */
final class Lookups {
  private final Map<Path, Optional<SourceFile>> found = new ConcurrentHashMap<>();

  IncludeResolver folder(Path folder, Sources sources) {
    return name -> {
      try {
        return read(folder.resolve(name), sources);
      } catch (InvalidPathException impossibleName) {
        return Optional.empty();
      }
    };
  }

  Optional<SourceFile> read(Path path, Sources sources) throws IOException {
    Optional<SourceFile> file = Optional.empty();
    try {
      file = sources.find(path);
      return file;
    } finally {
      found.putIfAbsent(path, file);
    }
  }

  /** Compares the bytes, since a file's date misses two changes within one tick of the clock. */
  boolean areCurrent(Sources sources) {
    return found.entrySet().stream()
        .allMatch(lookup -> isSame(lookup.getValue(), readable(lookup.getKey(), sources)));
  }

  private static Optional<SourceFile> readable(Path path, Sources sources) {
    try {
      return sources.find(path);
    } catch (IOException unreadable) {
      return Optional.empty();
    }
  }

  private static boolean isSame(Optional<SourceFile> then, Optional<SourceFile> now) {
    if (then.isEmpty() || now.isEmpty()) {
      return then.isEmpty() && now.isEmpty();
    }
    return then.get().name().equals(now.get().name()) && then.get().hasSameText(now.get());
  }
}
