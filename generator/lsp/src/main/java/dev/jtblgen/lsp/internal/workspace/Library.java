package dev.jtblgen.lsp.internal.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lsp.internal.text.FileNames;
import dev.jtblgen.outputs.internal.Transaction;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/**
 * The bundled descriptions. An editor cannot open a resource, so they are copied to read-only files
 * when the editor first needs the URI of one. A load still reads the resources, as a build does.
 */
public final class Library {
  private static final String RESOURCES = "dev/jtblgen/td/";

  /** The file that includes most of the base library. */
  static final String BASE = "llvm/Target/Target.td";

  private final SortedMap<String, SourceFile> files = new TreeMap<>();
  private final String folderName;
  private Path folder;

  /** The copies go below {@code cache}, in a folder that is named after their content. */
  public Library(Path cache) {
    CRC32 checksum = new CRC32();
    try {
      readResources();
    } catch (IOException | URISyntaxException failure) {
      throw new IllegalStateException("cannot read the bundled descriptions", failure);
    }
    for (SourceFile file : files.values()) {
      checksum.update(file.name().getBytes(UTF_8));
      checksum.update(file.bytes());
    }
    folderName = "library-" + Long.toHexString(checksum.getValue());
    folder = cache.toAbsolutePath().resolve(folderName);
  }

  private void readResources() throws IOException, URISyntaxException {
    URL known = requireNonNull(Library.class.getClassLoader().getResource(RESOURCES + BASE));
    if (known.openConnection() instanceof JarURLConnection jar) {
      try (FileSystem zip = FileSystems.newFileSystem(Path.of(jar.getJarFileURL().toURI()))) {
        readFolder(zip.getPath(RESOURCES));
      }
    } else {
      readFolder(Path.of(known.toURI()).resolveSibling("../..").normalize().toRealPath());
    }
  }

  private void readFolder(Path top) throws IOException {
    try (Stream<Path> paths = Files.walk(top)) {
      for (Path path : paths.filter(each -> each.toString().endsWith(".td")).toList()) {
        String name = FileNames.relative(top, path);
        files.put(name, SourceFile.of(name, Files.readAllBytes(path)));
      }
    }
  }

  /** The names by which the files are included, in order. */
  public List<String> names() {
    return List.copyOf(files.keySet());
  }

  public Optional<SourceFile> find(String name) {
    return Optional.ofNullable(files.get(name));
  }

  /** The bundled file of which {@code path} is the copy. */
  synchronized Optional<SourceFile> original(Path path) {
    Path real = Path.of(FileNames.nameOf(path));
    Path top = Path.of(FileNames.nameOf(folder));
    return real.startsWith(top) ? find(FileNames.relative(top, real)) : Optional.empty();
  }

  /** The copy of a bundled file. It is written if it is missing or was changed. */
  public synchronized Path copyOf(SourceFile file) {
    try {
      if (!isCopied(file)) {
        try {
          copyAll();
        } catch (IOException unwritableCache) {
          folder = Files.createTempDirectory("jtblgen").resolve(folderName);
          copyAll();
        }
      }
      return folder.resolve(file.name());
    } catch (IOException failure) {
      throw new UncheckedIOException("cannot copy the bundled descriptions", failure);
    }
  }

  private boolean isCopied(SourceFile file) {
    try {
      return SourceFile.read(folder.resolve(file.name())).hasSameText(file);
    } catch (IOException missing) {
      return false;
    }
  }

  private void copyAll() throws IOException {
    List<SourceFile> missing = files.values().stream().filter(file -> !isCopied(file)).toList();
    try (Transaction transaction = new Transaction(List.of())) {
      for (SourceFile file : missing) {
        Path copy = folder.resolve(file.name());
        copy.toFile().setWritable(true);
        transaction.openWithFolders(copy).write(out -> out.write(file.bytes()));
      }
      transaction.commit();
    }
    missing.forEach(file -> folder.resolve(file.name()).toFile().setReadOnly());
  }
}
