package dev.jtblgen.lang.source;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;

/** Finds files below a folder on disk. */
record FolderResolver(Path folder) implements IncludeResolver {
  @Override
  public Optional<SourceFile> find(String name) throws IOException {
    Path file;
    try {
      file = folder.resolve(name);
    } catch (InvalidPathException impossibleName) {
      return Optional.empty();
    }
    return Files.exists(file) && !Files.isDirectory(file)
        ? Optional.of(SourceFile.read(file))
        : Optional.empty();
  }
}
