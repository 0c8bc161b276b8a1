package dev.jtblgen.outputs.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/** The files that a run reads and writes. Files are told apart by identity, never by spelling. */
final class Claims {
  private record Claim(String role, boolean isAppending) {}

  private final Collection<Path> inputs;
  private final Map<Object, Claim> claims = new HashMap<>();
  private boolean knowsInputs;

  Claims(Collection<Path> inputs) {
    this.inputs = inputs;
  }

  /**
   * Takes a file as an output. Several outputs may append to one stream.
   *
   * @param name the file as the user wrote it
   * @throws IOException if the file is an input or another output
   */
  void add(Path name, Path file, boolean isAppending) throws IOException {
    if (isAppending && !Files.isRegularFile(file)) {
      return;
    }
    if (!knowsInputs) {
      knowsInputs = true;
      for (Path input : inputs) {
        if (Files.isRegularFile(input)) {
          claims.putIfAbsent(identity(input), new Claim("the input '" + input + "'", false));
        }
      }
    }
    Claim other =
        claims.putIfAbsent(identity(file), new Claim("the output '" + name + "'", isAppending));
    if (other != null && !(other.isAppending() && isAppending)) {
      throw new FileSystemException(name.toString(), null, "it is also " + other.role());
    }
  }

  private static Object identity(Path file) throws IOException {
    if (!Files.exists(file)) {
      Path folder = requireNonNull(file.toAbsolutePath().getParent());
      return folder.toRealPath().resolve(file.getFileName());
    }
    Object key = Files.readAttributes(file, BasicFileAttributes.class).fileKey();
    return key != null ? key : file.toRealPath();
  }
}
