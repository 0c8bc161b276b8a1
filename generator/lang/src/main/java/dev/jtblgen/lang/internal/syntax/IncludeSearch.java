package dev.jtblgen.lang.internal.syntax;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.internal.base.Suggestions;
import dev.jtblgen.lang.source.IncludeResolver;
import dev.jtblgen.lang.source.SourceFile;
import java.io.File;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds included files, and remembers them so that each is read once in a load. */
public final class IncludeSearch {
  /** A file, with the resolver that supplied it and the name that it was asked for. */
  public record Found(SourceFile file, @Nullable IncludeResolver resolver, String name) {}

  private static final String BUNDLED = "dev/jtblgen/td/";

  private final List<IncludeResolver> resolvers;
  private final @Nullable Function<Path, IncludeResolver> folders;
  private final IncludeResolver bundled = IncludeResolver.resources(ownClassLoader(), BUNDLED);
  private final Map<String, Found> known = new HashMap<>();

  public IncludeSearch(
      List<IncludeResolver> resolvers,
      boolean searchesCurrentFolder,
      @Nullable Function<Path, IncludeResolver> folders) {
    this.folders = folders;
    this.resolvers = new ArrayList<>(resolvers);
    if (searchesCurrentFolder) {
      this.resolvers.add(0, folder(Path.of("")));
    }
  }

  private IncludeResolver folder(Path path) {
    return folders == null ? IncludeResolver.folder(path) : folders.apply(path);
  }

  private static ClassLoader ownClassLoader() {
    return Objects.requireNonNullElse(
        IncludeSearch.class.getClassLoader(), ClassLoader.getSystemClassLoader());
  }

  public @Nullable Found find(String name, @Nullable Found includer) throws IOException {
    String key = includer == null ? name : includer.file().name() + '\0' + name;
    Found found = known.get(key);
    for (int i = 0; found == null && i < resolvers.size(); i++) {
      found = ask(resolvers.get(i), name);
    }
    if (found == null && includer != null) {
      found = beside(includer, name);
    }
    if (found == null && includer != null) {
      found = inCopiedFolder(includer, name);
    }
    if (found == null) {
      found = ask(bundled, name);
    }
    if (found != null) {
      known.put(key, found);
    }
    return found;
  }

  @SuppressWarnings("ReferenceEquality") // A record's equals is slow to link at start-up.
  boolean isBundled(Found found) {
    return found.resolver() == bundled;
  }

  private @Nullable Found beside(Found includer, String name) throws IOException {
    Optional<Path> path = includer.file().path();
    if (path.isPresent()) {
      return ask(folder(path.get().resolveSibling("")), name);
    }
    String folder = includer.name().substring(0, includer.name().lastIndexOf('/') + 1);
    return includer.resolver() == null
        ? null
        : ask(includer.resolver(), withoutDots(folder + name));
  }

  /**
   * A copy of the bundled {@code A/x.td} finds {@code A/y.td} in its own folder, whatever that is
   * called. Otherwise a copied description would be mixed with the files of a later release.
   */
  private @Nullable Found inCopiedFolder(Found includer, String name) throws IOException {
    int rest = name.indexOf('/') + 1;
    if (rest == 0 || isBundled(includer)) {
      return null;
    }
    String own = includer.file().name().replace('\\', '/');
    String original = name.substring(0, rest) + own.substring(own.lastIndexOf('/') + 1);
    return bundled.find(original).isPresent() ? beside(includer, name.substring(rest)) : null;
  }

  /** Jars and Filers do not understand {@code ..}. */
  private static String withoutDots(String name) {
    Deque<String> parts = new ArrayDeque<>();
    for (String part : name.split("/", -1)) {
      if (part.equals("..") && !parts.isEmpty() && !parts.getLast().equals("..")) {
        parts.removeLast();
      } else if (!part.equals(".")) {
        parts.addLast(part);
      }
    }
    return String.join("/", parts);
  }

  private static @Nullable Found ask(IncludeResolver resolver, String name) throws IOException {
    Optional<SourceFile> file = resolver.find(name);
    return file.isPresent() ? new Found(file.get(), resolver, name) : null;
  }

  /** Suggests a file beside the including one. */
  static Diagnostic withAdvice(Diagnostic error, String name, Found includer) {
    Optional<Path> path = includer.file().path();
    if (path.isEmpty()) {
      return error;
    }
    String folder = name.substring(0, name.lastIndexOf('/') + 1);
    String[] files = new File(path.get().toAbsolutePath().toFile().getParentFile(), folder).list();
    List<String> near =
        files == null
            ? List.of()
            : Suggestions.nearest(name.substring(folder.length()), Arrays.asList(files), 1);
    return near.isEmpty() ? error : error.suggesting(name, List.of(folder + near.get(0)));
  }

  public static String cannotRead(String name, IOException failure) {
    String reason =
        failure instanceof NoSuchFileException
            ? "no such file"
            : failure instanceof AccessDeniedException ? "permission denied" : failure.getMessage();
    return "cannot read '" + name + "': " + reason;
  }
}
