package dev.jtblgen.lang.source;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** A place in which included files are looked for. */
@FunctionalInterface
public interface IncludeResolver {
  /**
   * Looks for a file. This runs on the load's own thread while the caller waits.
   *
   * <p>To search beside an including file that has no {@link SourceFile#path()}, the loader asks
   * the resolver that supplied it, for the folder part of the name it was found under plus the new
   * name.
   *
   * @param name a relative name with forward slashes, such as {@code PTX/PTXInstrInfo.td}
   * @return the file, or empty if it is not here
   * @throws IOException if it is here but cannot be read
   */
  Optional<SourceFile> find(String name) throws IOException;

  /** Looks in a folder on disk. */
  static IncludeResolver folder(Path folder) {
    return new FolderResolver(folder);
  }

  /**
   * Looks among a class loader's resources.
   *
   * @param prefix put before each name: empty, or a folder that ends in a slash
   */
  static IncludeResolver resources(ClassLoader loader, String prefix) {
    return new ResourceResolver(loader, prefix);
  }
}
