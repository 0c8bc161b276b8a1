package dev.jtblgen.maven.internal;

import dev.jtblgen.outputs.internal.Inputs;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Folders and jars, searched in order. */
final class SearchPath implements Inputs.Resources, Closeable {
  private final List<Path> places;
  private final Map<Path, ZipFile> jars = new HashMap<>();

  SearchPath(List<Path> places) {
    this.places = places;
  }

  @Override
  public Optional<byte[]> read(String name) throws IOException {
    for (Path place : places) {
      Optional<byte[]> found =
          place.toString().endsWith(".jar") && Files.isRegularFile(place)
              ? readFromJar(place, name)
              : Inputs.read(place.resolve(name));
      if (found.isPresent()) {
        return found;
      }
    }
    return Optional.empty();
  }

  private Optional<byte[]> readFromJar(Path place, String name) throws IOException {
    ZipFile jar = jars.get(place);
    if (jar == null) {
      jar = new ZipFile(place.toFile());
      jars.put(place, jar);
    }
    ZipEntry entry = jar.getEntry(name);
    if (entry == null || entry.isDirectory()) {
      return Optional.empty();
    }
    try (InputStream input = jar.getInputStream(entry)) {
      return Optional.of(input.readAllBytes());
    }
  }

  @Override
  public void close() throws IOException {
    for (ZipFile jar : jars.values()) {
      jar.close();
    }
  }
}
