package dev.jtblgen.cli.internal;

import dev.jtblgen.lang.source.IncludeResolver;
import dev.jtblgen.lang.source.SourceFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The folders in which a project's build looks for descriptions. They are read from the build's
 * files, which are never run.
 */
final class BuildLayout {
  /** A folder whose files the compiler sees under {@code prefix}, which is empty or ends in /. */
  record Root(Path folder, String prefix) {
    /** The name of a file or folder as a resource. */
    Optional<String> nameOf(Path file) {
      return Optional.of(file)
          .filter(each -> each.startsWith(folder))
          .map(each -> prefix + folder.relativize(each).toString().replace('\\', '/'));
    }
  }

  /** The folders of {@code -Ajtblgen.include}. */
  final List<Path> includes = new ArrayList<>();

  /**
   * The folders that make up the class output, the class path and the source path, in that order.
   */
  final List<Root> resources = new ArrayList<>();

  /** A message for each folder that cannot be known without running the build. */
  final List<String> unknown = new ArrayList<>();

  private final Function<Path, IncludeResolver> folders;

  private BuildLayout(Function<Path, IncludeResolver> folders) {
    this.folders = folders;
  }

  /** The layout of the nearest project that holds a file, whose path is absolute and normal. */
  static BuildLayout around(Path file, Function<Path, IncludeResolver> folders) throws IOException {
    BuildLayout layout = new BuildLayout(folders);
    for (Path above = file.getParent(); above != null; above = above.getParent()) {
      boolean isTest = file.startsWith(above.resolve("src/test"));
      if (MavenLayout.read(above, isTest, layout) || GradleLayout.read(above, isTest, layout)) {
        break;
      }
    }
    // The conventional folder is recognized without a build file, which may not be understood.
    if (layout.nameOf(file).isEmpty()) {
      for (Path above = file.getParent(); above != null; above = above.getParent()) {
        if (above.endsWith("src/main/resources") || above.endsWith("src/test/resources")) {
          layout.addResources(above, "");
          break;
        }
      }
    }
    return layout;
  }

  void addResources(Path folder, String prefix) {
    resources.add(new Root(folder.normalize(), prefix));
  }

  Optional<SourceFile> read(Path folder, String name) throws IOException {
    return folders.apply(folder).find(name);
  }

  /** The name by which an annotation would ask for a file, if the build can see the file. */
  Optional<String> nameOf(Path file) {
    return Stream.concat(includes.stream().map(folder -> new Root(folder, "")), resources.stream())
        .flatMap(root -> root.nameOf(file).stream())
        .findFirst();
  }

  Optional<SourceFile> findResource(String name) throws IOException {
    for (Root root : resources) {
      if (name.startsWith(root.prefix())) {
        Optional<SourceFile> found = read(root.folder(), name.substring(root.prefix().length()));
        if (found.isPresent()) {
          return found;
        }
      }
    }
    return Optional.empty();
  }

  /** Looks beside a file in {@code folder}. To the compiler, all resources are one tree. */
  IncludeResolver beside(Path folder) {
    Path place = folder.toAbsolutePath().normalize();
    Optional<String> prefix =
        includes.stream().anyMatch(place::startsWith)
            ? Optional.empty()
            : resources.stream().flatMap(root -> root.nameOf(place).stream()).findFirst();
    return name -> {
      Optional<SourceFile> found =
          prefix.isEmpty() || prefix.get().isEmpty()
              ? Optional.empty()
              : findResource(prefix.get().replaceFirst("/?$", "/") + name);
      return found.isPresent() ? found : read(folder, name);
    };
  }
}
