package dev.jtblgen.outputs.internal;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeSet;

/**
 * Every place in which the processor looked for a file, and what it found. The places that held
 * nothing count too, since a file that appears there hides the one that was used.
 */
public final class Inputs {
  /** Finds a resource as the compiler would. */
  @FunctionalInterface
  public interface Resources {
    /** Its bytes, or empty if there is none. */
    Optional<byte[]> read(String name) throws IOException;
  }

  /** The suffix of a saved record's file. */
  public static final String SUFFIX = ".inputs";

  /** The suffix of the marker file that lies beside a record until its generation succeeds. */
  public static final String UNFINISHED_SUFFIX = ".unfinished";

  /** The file among the records that lists the build's folders, for a compiler that sees none. */
  public static final String FOLDERS = "folders.txt";

  private static final String FILE = "file/";
  private static final String RESOURCE = "resource/";

  private final Properties digests = new Properties();

  /**
   * The folder for the records of a class output. A build tool that wants them creates it. It is
   * beside the output, so that no path of the machine gets into a jar.
   */
  public static Path folderFor(Path classes) {
    return classes.resolveSibling(classes.getFileName() + ".jtblgen");
  }

  /** Notes what a path held. */
  public void addFile(Path file, Optional<byte[]> content) {
    digests.setProperty(FILE + file.toAbsolutePath(), digest(content));
  }

  /** Notes what the class output, the class path and the source path gave for a name. */
  public void addResource(String name, Optional<byte[]> content) {
    digests.setProperty(RESOURCE + name, digest(content));
  }

  /** Writes the record. */
  public void save(Path file) throws IOException {
    Transaction.write(file, out -> digests.store(out, null));
  }

  /** The name of the first file or resource that has changed since a record was saved. */
  public static Optional<String> firstChange(Path record, Resources resources) throws IOException {
    Properties saved = new Properties();
    try (InputStream input = Files.newInputStream(record)) {
      saved.load(input);
    }
    for (String key : new TreeSet<>(saved.stringPropertyNames())) {
      String name = key.substring(key.indexOf('/') + 1);
      Optional<byte[]> now = key.startsWith(FILE) ? read(Path.of(name)) : resources.read(name);
      if (!digest(now).equals(saved.getProperty(key))) {
        return Optional.of(name);
      }
    }
    return Optional.empty();
  }

  /** A file's bytes, or empty if the path is no file. */
  public static Optional<byte[]> read(Path file) throws IOException {
    return Files.isRegularFile(file) ? Optional.of(Files.readAllBytes(file)) : Optional.empty();
  }

  private static String digest(Optional<byte[]> content) {
    try {
      return content.isEmpty()
          ? "absent"
          : HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(content.get()));
    } catch (NoSuchAlgorithmException impossible) {
      throw new AssertionError(impossible);
    }
  }
}
