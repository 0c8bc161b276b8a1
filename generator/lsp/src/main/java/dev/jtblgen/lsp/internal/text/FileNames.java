package dev.jtblgen.lsp.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** URIs, paths, and the one name that a file has however it was reached. */
public final class FileNames {
  private FileNames() {}

  /** The local file that a URI names. An untitled buffer or a revision in Git has none. */
  public static Optional<Path> pathOf(String uri) {
    try {
      URI parsed = new URI(escape(uri));
      if (!"file".equalsIgnoreCase(parsed.getScheme()) || parsed.getPath() == null) {
        return Optional.empty();
      }
      String host = "localhost".equals(parsed.getAuthority()) ? null : parsed.getAuthority();
      // The URI is rebuilt, since Path.of is strict, and VS Code escapes the colon of a drive.
      URI plain = new URI("file", requireNonNullElse(host, ""), parsed.getPath(), null, null);
      return Optional.of(Path.of(URI.create(escape(plain.toString()))).normalize());
    } catch (URISyntaxException | IllegalArgumentException notLocal) {
      return Optional.empty();
    }
  }

  /**
   * Escapes what a URI may not hold, since some editors leave spaces and brackets as they are. It
   * also stands in for {@link URI#toASCIIString}, which would compose a letter and its accent, and
   * so name another file.
   */
  private static String escape(String uri) {
    StringBuilder escaped = new StringBuilder();
    for (byte next : uri.replaceAll("%(?!\\p{XDigit}{2})", "%25").getBytes(UTF_8)) {
      // The bytes beyond ASCII are negative.
      if (next <= ' ' || "\"<>[\\]^`{|}".indexOf(next) >= 0) {
        escaped.append('%').append(HexFormat.of().withUpperCase().toHexDigits(next));
      } else {
        escaped.append((char) next);
      }
    }
    return escaped.toString();
  }

  public static String uriOf(Path file) {
    return escape(file.toAbsolutePath().normalize().toUri().toString());
  }

  /** Empty if no file can have this name. */
  public static Optional<Path> parse(String name) {
    try {
      return Optional.of(Path.of(name));
    } catch (InvalidPathException impossible) {
      return Optional.empty();
    }
  }

  /** The nearest comes first. */
  public static List<Path> foldersAbove(Path file) {
    return Stream.iterate(file.getParent(), Objects::nonNull, Path::getParent).toList();
  }

  /** The name by which a file below {@code folder} is included. */
  public static String relative(Path folder, Path file) {
    return folder.relativize(file).toString().replace(File.separatorChar, '/');
  }

  public static boolean isSame(Path first, Path second) {
    return nameOf(first).equals(nameOf(second));
  }

  /** The absolute path with no links. The file need not exist. */
  public static String nameOf(Path file) {
    return real(file.toAbsolutePath()).toString();
  }

  private static Path real(Path file) {
    Path existing = file;
    while (existing != null && !Files.exists(existing)) {
      existing = existing.getParent();
    }
    try {
      return existing == null
          ? file.normalize()
          : existing.toRealPath().resolve(existing.relativize(file)).normalize();
    } catch (IOException removed) {
      return file.normalize();
    }
  }
}
