package dev.jtblgen.processor.internal;

import dev.jtblgen.lang.source.IncludeResolver;
import dev.jtblgen.lang.source.SourceFile;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Optional;
import javax.annotation.processing.Filer;
import javax.tools.FileObject;
import javax.tools.StandardLocation;

/** Finds descriptions among a compilation's resources, dependencies and sources. */
final class FilerResolver implements IncludeResolver {
  // Maven has copied a module's own resources to its class output by the time that javac runs.
  private static final List<StandardLocation> LOCATIONS =
      List.of(
          StandardLocation.CLASS_OUTPUT, StandardLocation.CLASS_PATH, StandardLocation.SOURCE_PATH);

  private final Filer filer;

  FilerResolver(Filer filer) {
    this.filer = filer;
  }

  @Override
  public Optional<SourceFile> find(String name) throws IOException {
    for (StandardLocation location : LOCATIONS) {
      Optional<SourceFile> found = find(location, name);
      if (found.isPresent()) {
        return found;
      }
    }
    return Optional.empty();
  }

  private Optional<SourceFile> find(StandardLocation location, String name) throws IOException {
    try {
      FileObject resource = filer.getResource(location, "", name);
      try (InputStream input = resource.openInputStream()) {
        return Optional.of(SourceFile.read(name, input));
      }
    } catch (FileNotFoundException | NoSuchFileException | IllegalArgumentException absent) {
      // The last is javac's answer to a name that no resource can have, such as an absolute one.
      return Optional.empty();
    }
  }
}
