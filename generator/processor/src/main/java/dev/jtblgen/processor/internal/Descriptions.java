package dev.jtblgen.processor.internal;

import dev.jtblgen.lang.TableGen;
import dev.jtblgen.lang.source.IncludeResolver;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.outputs.internal.Inputs;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.TypeElement;

/** Finds descriptions and templates for one annotation, and notes each place that it looked in. */
final class Descriptions {
  static final String INCLUDE_OPTION = "jtblgen.include";
  private static final String BUNDLED = "dev/jtblgen/td/";

  private final ClassOutput output;
  private final List<IncludeResolver> places = new ArrayList<>();
  private final Inputs inputs = new Inputs();

  Descriptions(ProcessingEnvironment environment, ClassOutput output) throws IOException {
    this.output = output;
    String folders = Objects.requireNonNullElse(environment.getOptions().get(INCLUDE_OPTION), "");
    for (String folder : folders.split(File.pathSeparator, -1)) {
      if (!folder.isEmpty()) {
        places.add(folder(Path.of(folder)));
      }
    }
    // Eclipse shows a processor only the class output, and copies resources there afterwards.
    Optional<Path> buildFolders = stateFile(Inputs.FOLDERS).filter(Files::exists);
    if (output.isInEclipse() && buildFolders.isPresent()) {
      Files.readAllLines(buildFolders.get()).forEach(each -> places.add(folder(Path.of(each))));
    }
    places.add(this::resource);
  }

  TableGen loader() {
    TableGen loader = TableGen.loader().withoutCurrentFolder().withImplicitFolders(this::folder);
    for (IncludeResolver place : places) {
      loader = loader.withResolver(place);
    }
    return loader;
  }

  /** Looks in the folders, and then among the resources. */
  Optional<SourceFile> find(String name) throws IOException {
    for (IncludeResolver place : places) {
      Optional<SourceFile> found = place.find(name);
      if (found.isPresent()) {
        return found;
      }
    }
    return Optional.empty();
  }

  private IncludeResolver folder(Path folder) {
    return name -> {
      Optional<SourceFile> found = IncludeResolver.folder(folder).find(name);
      if (isPath(name)) {
        inputs.addFile(folder.resolve(name), found.map(SourceFile::bytes));
      }
      return found;
    };
  }

  private Optional<SourceFile> resource(String name) throws IOException {
    Optional<SourceFile> found = new FilerResolver(output).find(name);
    // No resource can have any other name, though a folder on the class path might lead to one.
    if (isPath(name) && !name.startsWith("/") && !List.of(name.split("/", -1)).contains("..")) {
      inputs.addResource(name, found.map(SourceFile::bytes));
    }
    return found;
  }

  private static boolean isPath(String name) {
    try {
      return Path.of(name).getNameCount() > 0;
    } catch (InvalidPathException impossible) {
      return false;
    }
  }

  /** A file for the Maven plugin, if the plugin has made a folder for such files. */
  private Optional<Path> stateFile(String name) {
    return output
        .folder()
        .map(Inputs::folderFor)
        .filter(Files::isDirectory)
        .map(folder -> folder.resolve(name));
  }

  /** Tells the Maven plugin what was looked for, and whether the generation succeeded. */
  void recordInputs(TypeElement type, List<SourceFile> sources, boolean succeeded)
      throws IOException {
    Optional<Path> record = stateFile(type.getQualifiedName() + Inputs.SUFFIX);
    if (record.isEmpty()) {
      return;
    }
    Path marker = record.get().resolveSibling(type.getQualifiedName() + Inputs.UNFINISHED_SUFFIX);
    if (succeeded) {
      Files.deleteIfExists(marker);
    } else {
      Files.writeString(marker, "");
    }
    // The bundled descriptions change with this processor's jar, or with a module of the same
    // build.
    for (SourceFile source : output.isInEclipse() ? List.<SourceFile>of() : sources) {
      resource(BUNDLED + source.name());
    }
    CodeSource code = getClass().getProtectionDomain().getCodeSource();
    if (code != null && code.getLocation().toString().matches("file:.*\\.jar")) {
      Path jar = Path.of(URI.create(code.getLocation().toString()));
      inputs.addFile(jar, Inputs.read(jar));
    }
    inputs.save(record.get());
  }
}
