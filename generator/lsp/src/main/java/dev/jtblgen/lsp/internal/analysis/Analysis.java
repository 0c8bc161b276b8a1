package dev.jtblgen.lsp.internal.analysis;

import dev.jtblgen.lang.LoadResult;
import dev.jtblgen.lang.TableGen;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lsp.internal.workspace.Root;
import dev.jtblgen.lsp.internal.workspace.Sources;
import dev.jtblgen.model.internal.TargetModel;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One load of a root. Immutable; the target is checked when it is first asked for. */
public final class Analysis {
  private static final int MANY_DEFS = 30_000;
  private static final String WRAPPER_NAME = "jtblgen:root";

  private final Root root;
  private final LoadResult load;
  private final Lookups lookups;
  private final Map<String, SourceFile> files = new HashMap<>();
  private volatile @Nullable TargetCheck check;

  private Analysis(Root root, LoadResult load, Lookups lookups) {
    this.root = root;
    this.load = load;
    this.lookups = lookups;
    load.sources().forEach(file -> files.put(file.name(), file));
  }

  /** Loads a root. */
  public static Analysis of(Root root, Sources sources) {
    Lookups lookups = new Lookups();
    TableGen loader =
        TableGen.loader()
            .withoutCurrentFolder()
            .withIndex()
            .withImplicitFolders(folder -> lookups.folder(folder, sources));
    for (Path folder : root.folders()) {
      loader = loader.withResolver(lookups.folder(folder, sources));
    }
    for (String macro : root.macros()) {
      loader = loader.withMacro(macro);
    }
    return new Analysis(root, loader.load(textOf(root, sources, lookups)), lookups);
  }

  /** The root's text. A root that is deleted or unreadable counts as an empty file. */
  private static SourceFile textOf(Root root, Sources sources, Lookups lookups) {
    if (root.wrapper().isPresent()) {
      return SourceFile.of(WRAPPER_NAME, root.wrapper().get());
    }
    Optional<SourceFile> file;
    try {
      file =
          root.path().isPresent()
              ? lookups.read(root.path().get(), sources)
              : sources.find(root.name());
    } catch (IOException unreadable) {
      file = Optional.empty();
    }
    return file.orElseGet(() -> SourceFile.of(root.name(), ""));
  }

  public Root root() {
    return root;
  }

  /** The records and the files, with the diagnostics of the language. */
  public LoadResult load() {
    return load;
  }

  /** A file as it was loaded, if the root includes it. */
  public Optional<SourceFile> file(String name) {
    return Optional.ofNullable(files.get(name));
  }

  /** The checked target, if there is one and nothing has an error. This may take a while. */
  public Optional<TargetModel> target() {
    return check().target();
  }

  /** The diagnostics of the language, and then those of the target. This may take a while. */
  public List<Diagnostic> diagnostics() {
    return Stream.concat(load.diagnostics().stream(), check().diagnostics().stream()).toList();
  }

  /** Whether the target is yet to be checked, and so large that a user would notice the wait. */
  public boolean awaitsLongCheck() {
    return check == null
        && !load.hasErrors()
        && load.records().defsInOrderMade().size() > MANY_DEFS;
  }

  private synchronized TargetCheck check() {
    if (check == null) {
      check = TargetCheck.of(load);
    }
    return check;
  }

  /** Whether every file that the load looked for is unchanged. */
  boolean isCurrent(Sources sources) {
    return (root.path().isPresent()
            || root.wrapper().isPresent()
            || sources.find(root.name()).filter(load.records().rootFile()::hasSameText).isPresent())
        && lookups.areCurrent(sources);
  }
}
