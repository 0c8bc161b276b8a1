package dev.jtblgen.processor.internal;

import dev.jtblgen.lang.source.IncludeResolver;
import dev.jtblgen.lang.source.SourceFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import javax.tools.StandardLocation;

/** Finds descriptions among a compilation's resources, dependencies and sources. */
final class FilerResolver implements IncludeResolver {
  // Maven has copied a module's own resources to its class output by the time that javac runs.
  private static final List<StandardLocation> LOCATIONS =
      List.of(
          StandardLocation.CLASS_OUTPUT, StandardLocation.CLASS_PATH, StandardLocation.SOURCE_PATH);

  private final ClassOutput output;

  FilerResolver(ClassOutput output) {
    this.output = output;
  }

  @Override
  public Optional<SourceFile> find(String name) throws IOException {
    for (StandardLocation location : LOCATIONS) {
      try (InputStream input = output.open(location, name).orElse(null)) {
        if (input != null) {
          return Optional.of(SourceFile.read(name, input));
        }
      }
    }
    return Optional.empty();
  }
}
