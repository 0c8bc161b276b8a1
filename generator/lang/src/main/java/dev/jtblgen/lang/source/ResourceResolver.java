package dev.jtblgen.lang.source;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLConnection;
import java.util.Optional;

/** Finds files among a class loader's resources. */
record ResourceResolver(ClassLoader loader, String prefix) implements IncludeResolver {
  @Override
  public Optional<SourceFile> find(String name) throws IOException {
    URL resource = name.isEmpty() || name.endsWith("/") ? null : loader.getResource(prefix + name);
    if (resource == null) {
      return Optional.empty();
    }
    URLConnection connection = resource.openConnection();
    // A cached jar would stay open, and stale, for the life of a build daemon.
    connection.setUseCaches(false);
    try (InputStream input = connection.getInputStream()) {
      return Optional.of(SourceFile.read(name, input));
    }
  }
}
