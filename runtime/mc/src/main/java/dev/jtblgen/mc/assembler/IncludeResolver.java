package dev.jtblgen.mc.assembler;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Supplies the files that {@code .include} and {@code .incbin} name. */
@FunctionalInterface
public interface IncludeResolver {
  /**
   * The file that a directive names, or empty if there is none.
   *
   * @param includer the name of the file in which the directive is written; empty for the source
   *     that the assembler was given
   */
  Optional<IncludedFile> find(String name, Optional<String> includer) throws IOException;

  /**
   * Looks in each folder in turn, and then beside the including file. {@code Path.of("")} is the
   * working directory. A file may have up to 128 MiB.
   */
  static IncludeResolver searching(List<Path> folders) {
    List<Path> fixed = List.copyOf(folders);
    return (name, includer) -> {
      List<Path> paths = new ArrayList<>();
      try {
        fixed.forEach(folder -> paths.add(folder.resolve(name)));
        includer.ifPresent(file -> paths.add(Path.of(file).resolveSibling(name)));
      } catch (InvalidPathException impossible) {
        return Optional.empty();
      }
      for (Path path : paths) {
        if (Files.isRegularFile(path)) {
          return Optional.of(IncludedFile.read(path));
        }
      }
      return Optional.empty();
    };
  }
}
