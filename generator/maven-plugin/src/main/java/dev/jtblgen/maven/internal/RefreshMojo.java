package dev.jtblgen.maven.internal;

import java.nio.file.Files;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Stream;
import java.util.TreeSet;
import java.io.UncheckedIOException;
import dev.jtblgen.outputs.internal.Inputs;
import java.io.File;
import java.nio.file.FileVisitOption;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.Resource;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;

/** {@code jtblgen:refresh}. The compiler plugin watches only Java, so this watches the rest. */
@SuppressWarnings("NullAway.Init")
public final class RefreshMojo extends AbstractMojo {
  File classes;
  File jar;
  List<String> classPath;
  List<String> sourceRoots;
  List<Resource> resources;
  List<Plugin> plugins;

  @Override
  public void execute() throws MojoExecutionException {
    try {
      Path state = Files.createDirectories(Inputs.folderFor(classes.toPath()));
      removeDeletedResources(state.resolve("resources.txt"));
      Path savedSettings = state.resolve("compiler.txt");
      String settings = compilerSettings();
      List<Path> records =
          filesIn(state).stream().map(state::resolve).filter(file -> file.toString().endsWith(Inputs.SUFFIX)).toList();
      Optional<String> change =
          Files.exists(savedSettings) && Files.readString(savedSettings).equals(settings)
              ? firstChange(records)
              : Optional.of("the compiler's configuration");
      if (change.isPresent()) {
        if (!records.isEmpty()) {
          getLog().info("Generating again, because " + change.get() + " has changed");
        }
        // In this order, an interrupted build is still stale the next time.
        removeClasses();
        for (Path record : records) {
          Files.delete(record);
        }
        Files.writeString(savedSettings, settings);
      }
    } catch (IOException | UncheckedIOException failure) {
      throw new MojoExecutionException("cannot tell whether a description has changed: " + failure, failure);
    }
  }

  /** Maven leaves the copy of a deleted resource in the class output, where it would be found. */
  private void removeDeletedResources(Path list) throws IOException {
    Set<String> copies = new TreeSet<>();
    for (Resource resource : resources) {
      Path target = classes.toPath().resolve(Objects.requireNonNullElse(resource.getTargetPath(), ""));
      for (Path file : filesIn(Path.of(resource.getDirectory()))) {
        if (Files.exists(target.resolve(file))) {
          copies.add(classes.toPath().relativize(target.resolve(file)).toString());
        }
      }
    }
    for (String copy : Files.exists(list) ? Files.readAllLines(list) : List.<String>of()) {
      Path file = classes.toPath().resolve(copy).normalize();
      if (!copies.contains(copy) && file.startsWith(classes.toPath()) && Files.isRegularFile(file)) {
        // Nor does it make a jar again because a file has gone.
        Files.deleteIfExists(jar.toPath());
        Files.delete(file);
      }
    }
    Files.write(list, copies);
  }

  /** These hold the processor's version and its options. */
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
        Stream.concat(Stream.of(classes.toPath()), Stream.concat(classPath.stream(), sourceRoots.stream()).map(Path::of)).distinct().toList();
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
          Files.deleteIfExists(classes.toPath().resolve(source.toString().replaceFirst("java$", "class")));
        }
      }
    }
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
