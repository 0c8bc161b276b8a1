package dev.jtblgen.maven.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.jtblgen.outputs.internal.Content;
import dev.jtblgen.outputs.internal.Inputs;
import dev.jtblgen.outputs.internal.Transaction;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.Resource;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.sonatype.plexus.build.incremental.BuildContext;

/** {@code jtblgen:refresh}. The compiler plugin watches only Java, so this watches the rest. */
@SuppressWarnings("NullAway.Init")
public final class RefreshMojo extends AbstractMojo {
  File classes;
  File jar;
  List<String> classPath;
  List<String> sourceRoots;
  List<Resource> resources;
  List<Plugin> plugins;
  BuildContext buildContext;

  @Override
  public void execute() throws MojoExecutionException {
    try {
      Path state = Files.createDirectories(Inputs.folderFor(classes.toPath()));
      mendResources(state.resolve("resources.txt"));
      Transaction.write(state.resolve(Inputs.FOLDERS), Content.of(String.join("\n", folders())));
      Path savedSettings = state.resolve("compiler.txt");
      String settings = compilerSettings();
      List<Path> records = filesEndingIn(Inputs.SUFFIX, state);
      List<Path> unfinished = filesEndingIn(Inputs.UNFINISHED_SUFFIX, state);
      Optional<String> change =
          Files.exists(savedSettings) && Files.readString(savedSettings).equals(settings)
              ? firstChange(records)
              : Optional.of("the compiler's configuration");
      // An IDE keeps its errors. ECJ under Maven leaves classes that look like a finished build.
      if (change.isEmpty() && (unfinished.isEmpty() || isInIde())) {
        return;
      }
      if (change.isPresent() && !records.isEmpty()) {
        getLog().info("Generating again, because " + change.get() + " has changed");
      }
      // In this order, an interrupted build is still stale the next time.
      if (isInIde()) {
        touchAnnotatedSources();
      } else {
        removeClasses();
        for (Path marker : unfinished) {
          Files.delete(marker);
        }
      }
      for (Path record : records) {
        Files.delete(record);
      }
      Transaction.write(savedSettings, Content.of(settings));
    } catch (IOException | UncheckedIOException failure) {
      throw new MojoExecutionException(
          "cannot tell whether a description has changed: " + failure, failure);
    }
  }

  /** m2e, in Eclipse and VS Code, supplies a context of its own. */
  private boolean isInIde() {
    return buildContext.getClass().getName().matches(".*(\\.m2e\\.|ThreadBuildContext).*");
  }

  /** Where the descriptions are before any has been copied. */
  private List<String> folders() {
    return Stream.of(
            resources.stream()
                .filter(resource -> resource.getTargetPath() == null && !resource.isFiltering())
                .map(Resource::getDirectory),
            classPath.stream().filter(place -> !place.endsWith(".jar")),
            sourceRoots.stream())
        .flatMap(places -> places)
        .toList();
  }

  /** Eclipse does not notice a deleted class, but it does compile a source that has a new date. */
  private void touchAnnotatedSources() throws IOException {
    for (String root : sourceRoots) {
      for (Path source : filesEndingIn(".java", Path.of(root))) {
        if (Files.readString(source, ISO_8859_1).contains("TargetDescription")) {
          Files.setLastModifiedTime(source, FileTime.from(Instant.now()));
          buildContext.refresh(source.toFile());
        }
      }
    }
  }

  /** The processor reads the copies of resources in the class output, so they must be current. */
  private void mendResources(Path list) throws IOException {
    Map<Path, List<Path>> originals = new TreeMap<>();
    Set<Path> filtered = new HashSet<>();
    for (Resource resource : resources) {
      Path from = Path.of(resource.getDirectory());
      Path to = classes.toPath().resolve(Objects.requireNonNullElse(resource.getTargetPath(), ""));
      for (Path file : filesIn(from)) {
        Path copy = to.resolve(file);
        if (Files.exists(copy)) {
          originals.computeIfAbsent(copy, key -> new ArrayList<>()).add(from.resolve(file));
          if (resource.isFiltering()) {
            filtered.add(copy);
          }
        }
      }
    }
    Set<String> copies = new TreeSet<>();
    for (Map.Entry<Path, List<Path>> entry : originals.entrySet()) {
      Path copy = entry.getKey();
      Path original = entry.getValue().get(0);
      copies.add(classes.toPath().relativize(copy).toString());
      // Older versions of the resources plugin go by dates, and miss a file that was put back.
      if (copy.toString().matches(".*\\.(td|ftl)")
          && entry.getValue().size() == 1
          && !filtered.contains(copy)
          && Files.mismatch(original, copy) >= 0) {
        Transaction.write(copy, out -> Files.copy(original, out));
      }
    }
    removeDeletedResources(list, copies);
  }

  /** Maven leaves the copy of a deleted resource in the class output, where it would be found. */
  private void removeDeletedResources(Path list, Set<String> copies) throws IOException {
    for (String copy : Files.exists(list) ? Files.readAllLines(list) : List.<String>of()) {
      Path file = classes.toPath().resolve(copy).normalize();
      if (!copies.contains(copy)
          && file.startsWith(classes.toPath())
          && Files.isRegularFile(file)) {
        // Maven would not rebuild the jar only because a file was deleted.
        Files.deleteIfExists(jar.toPath());
        Files.delete(file);
      }
    }
    Transaction.write(list, Content.of(String.join("\n", copies)));
  }

  /** The compiler plugin's configuration, which holds the processor's version and options. */
  private String compilerSettings() {
    StringBuilder settings = new StringBuilder();
    for (Plugin plugin : plugins) {
      if (plugin.getArtifactId().equals("maven-compiler-plugin")) {
        settings.append(plugin.getConfiguration());
        plugin.getExecutions().forEach(execution -> settings.append(execution.getConfiguration()));
      }
    }
    return settings.toString();
  }

  private Optional<String> firstChange(List<Path> records) throws IOException {
    List<Path> places =
        Stream.concat(
                Stream.of(classes.toPath()),
                Stream.concat(classPath.stream(), sourceRoots.stream()).map(Path::of))
            .distinct()
            .toList();
    try (SearchPath path = new SearchPath(places)) {
      for (Path record : records) {
        Optional<String> change = Inputs.firstChange(record, path);
        if (change.isPresent()) {
          return change;
        }
      }
    }
    return Optional.empty();
  }

  /** The compiler runs when a source has no class. Classes from elsewhere are left alone. */
  private void removeClasses() throws IOException {
    for (String root : sourceRoots) {
      for (Path source : filesIn(Path.of(root))) {
        if (source.toString().endsWith(".java")) {
          Files.deleteIfExists(
              classes.toPath().resolve(source.toString().replaceFirst("java$", "class")));
        }
      }
    }
  }

  private static List<Path> filesEndingIn(String suffix, Path folder) throws IOException {
    return filesIn(folder).stream()
        .map(folder::resolve)
        .filter(file -> file.toString().endsWith(suffix))
        .toList();
  }

  private static List<Path> filesIn(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      return files.filter(Files::isRegularFile).map(folder::relativize).toList();
    }
  }
}
