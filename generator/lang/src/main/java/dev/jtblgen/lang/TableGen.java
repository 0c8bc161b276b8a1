package dev.jtblgen.lang;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.internal.base.DeepStack;
import dev.jtblgen.lang.internal.elaborate.Load;
import dev.jtblgen.lang.internal.syntax.IncludeSearch;
import dev.jtblgen.lang.source.IncludeResolver;
import dev.jtblgen.lang.source.SourceFile;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Loads descriptions. An instance is an immutable set of options, and any number of threads may
 * load through it at once. A load reports bad input in its result and never throws for it.
 *
 * <pre>{@code
 * RecordSet records =
 *     TableGen.loader().withIncludeFolder(include).load(Path.of("Toy.td")).recordsOrThrow();
 * for (Definition register : records.derivedFrom("Register")) {
 *   System.out.println(register.getString("AsmName"));
 * }
 * }</pre>
 *
 * <p>An include is looked for in the current folder, then in each folder and resolver in the order
 * added, then beside the including file, and last in the bundled descriptions: the resources under
 * {@code dev/jtblgen/td/}, if this library's class loader has them.
 */
public final class TableGen {
  private final List<IncludeResolver> resolvers;
  private final List<String> macros;
  private final boolean searchesCurrentFolder;
  private final @Nullable Function<Path, IncludeResolver> folders;
  private final boolean isIndexed;

  private TableGen(
      List<IncludeResolver> resolvers,
      List<String> macros,
      boolean searchesCurrentFolder,
      @Nullable Function<Path, IncludeResolver> folders,
      boolean isIndexed) {
    this.folders = folders;
    this.isIndexed = isIndexed;
    this.resolvers = resolvers;
    this.macros = macros;
    this.searchesCurrentFolder = searchesCurrentFolder;
  }

  /** A loader with no include folders and no macros. */
  public static TableGen loader() {
    return new TableGen(List.of(), List.of(), true, null, false);
  }

  /** Also looks for includes in a folder, as {@code -I} does. */
  public TableGen withIncludeFolder(Path folder) {
    return withResolver(IncludeResolver.folder(folder));
  }

  /** Also asks a resolver for includes. */
  public TableGen withResolver(IncludeResolver resolver) {
    return new TableGen(
        plus(resolvers, resolver), macros, searchesCurrentFolder, folders, isIndexed);
  }

  /** Defines a preprocessor macro, as {@code -D} does. */
  public TableGen withMacro(String name) {
    return new TableGen(resolvers, plus(macros, name), searchesCurrentFolder, folders, isIndexed);
  }

  /** Leaves out the current folder, for a build whose result must not depend on where it runs. */
  public TableGen withoutCurrentFolder() {
    return new TableGen(resolvers, macros, false, folders, isIndexed);
  }

  /**
   * Uses {@code folders} to read the two folders that are searched without an option: the current
   * folder, and the folder of the including file. This lets a cache see every file that was looked
   * for.
   */
  public TableGen withImplicitFolders(Function<Path, IncludeResolver> folders) {
    return new TableGen(resolvers, macros, searchesCurrentFolder, folders, isIndexed);
  }

  /** Also records what each name stands for, as {@link LoadResult#index()}. That takes longer. */
  public TableGen withIndex() {
    return new TableGen(resolvers, macros, searchesCurrentFolder, folders, true);
  }

  /** Loads a file. */
  public LoadResult load(Path file) {
    try {
      return load(SourceFile.read(file));
    } catch (IOException failure) {
      return unreadable(file.toString(), failure);
    }
  }

  /** Loads a source that is already in memory. */
  public LoadResult load(SourceFile source) {
    return read(new IncludeSearch.Found(source, null, source.name()), newSearch());
  }

  /** Loads a string. Messages call it {@code name}. */
  public LoadResult loadString(String name, String text) {
    return load(SourceFile.of(name, text));
  }

  /** Loads a class-path resource, such as {@code toy/Toy.td}. Its includes may be resources too. */
  public LoadResult loadResource(ClassLoader loader, String name) {
    return withResolver(IncludeResolver.resources(loader, "")).loadByName(name);
  }

  /** Loads the file that {@code include "name"} would find. */
  public LoadResult loadByName(String name) {
    IncludeSearch search = newSearch();
    try {
      IncludeSearch.Found root = search.find(name, null);
      return root == null ? unreadable(name, new NoSuchFileException(name)) : read(root, search);
    } catch (IOException failure) {
      return unreadable(name, failure);
    }
  }

  private IncludeSearch newSearch() {
    return new IncludeSearch(resolvers, searchesCurrentFolder, folders);
  }

  private LoadResult read(IncludeSearch.Found root, IncludeSearch search) {
    return resultOf(DeepStack.call(() -> Load.of(root, search, macros, isIndexed)), root.file());
  }

  private static LoadResult unreadable(String name, IOException failure) {
    return resultOf(
        Load.failed(Diagnostic.error("unreadable-file", IncludeSearch.cannotRead(name, failure))),
        SourceFile.of(name, ""));
  }

  private static LoadResult resultOf(Load load, SourceFile root) {
    return new LoadResult(
        new RecordSet(load, root),
        load.diagnostics(),
        load.sources().distinctFiles(),
        load.index());
  }

  private static <T> List<T> plus(List<T> list, T element) {
    List<T> longer = new ArrayList<>(list);
    longer.add(element);
    return List.copyOf(longer);
  }
}
