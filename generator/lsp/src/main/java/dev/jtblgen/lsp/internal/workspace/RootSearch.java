package dev.jtblgen.lsp.internal.workspace;

import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lsp.internal.text.Document;
import dev.jtblgen.lsp.internal.text.FileNames;
import dev.jtblgen.lsp.internal.workspace.Includers.Includer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the roots that include a file, in one snapshot of the sources. Not thread-safe. */
public final class RootSearch {
  private final Workspace workspace;
  private final Sources sources;
  private final Settings settings;
  private final Map<Path, Surroundings> byFolder = new HashMap<>();

  public RootSearch(Workspace workspace, Sources sources) {
    this.workspace = workspace;
    this.sources = sources;
    this.settings = workspace.settings();
  }

  /**
   * The roots that may include a file, the likeliest first. The file itself is always one. Each is
   * worked out when the iterator reaches it.
   *
   * @param inUse the roots of the open documents, which win a tie
   */
  public Iterator<Root> rootsOf(SourceFile file, Collection<Root> inUse) {
    Library library = sources.library();
    List<Supplier<Optional<Root>>> roots = new ArrayList<>();
    Optional<LibraryPart> part =
        file.path().isPresent()
            ? LibraryPart.onDisk(file.path().get().normalize(), library)
            : LibraryPart.ofBundled(file, library);
    if (part.isPresent()) {
      inUse.forEach(root -> roots.add(() -> Optional.of(root)));
      roots.add(() -> Optional.of(part.get().main().asRoot(settings.macros())));
    }
    if (file.path().isPresent()) {
      Path path = file.path().get().normalize();
      Surroundings around = around(path);
      for (Includer includer : around.rankedIncluders(path, inUse)) {
        roots.add(() -> around.rootIncluding(includer.path(), path));
      }
    } else {
      Root alone =
          new Root(
              file.name(),
              Optional.empty(),
              settings.folders(),
              settings.macros(),
              Optional.empty());
      roots.add(() -> Optional.of(part.map(it -> it.asRoot(settings.macros())).orElse(alone)));
    }
    return roots.stream()
        .map(Supplier::get)
        .filter(Optional::isPresent)
        .map(Optional::get)
        .iterator();
  }

  /**
   * The roots that include a file and that a build may load: those that are declared as roots, or
   * that nothing includes.
   */
  public List<Root> buildRootsOf(SourceFile file) {
    List<Root> built =
        file.path().stream().flatMap(path -> buildRootsOf(path.normalize())).toList();
    return built.isEmpty() ? List.of(rootsOf(file, List.of()).next()) : built;
  }

  private Stream<Root> buildRootsOf(Path file) {
    Surroundings around = around(file);
    return around.rankedIncluders(file, List.of()).stream()
        .filter(includer -> around.kindOf(includer) != Kind.PART)
        .flatMap(includer -> around.rootIncluding(includer.path(), file).stream());
  }

  /** The likeliest root of each description in the workspace's folders. */
  public Stream<Root> rootsOfWorkspace() {
    return workspace.descriptions().stream()
        .flatMap(file -> buildRootsOf(file).limit(1))
        .distinct();
  }

  private Surroundings around(Path file) {
    return byFolder.computeIfAbsent(file.resolveSibling(""), unused -> new Surroundings(file));
  }

  /** How surely a file is a root, the surest first. */
  private enum Kind {
    /** A compile command or an annotation names it. */
    DECLARED,
    /** Nothing includes it. */
    TOP,
    /** Another file includes it. */
    PART
  }

  /** The includes, annotations and compile commands that are found around one folder. */
  private final class Surroundings {
    private final List<FolderScan> scans;
    private final List<CompileCommand> commands;
    private final Includers includers;
    private final Map<Path, Optional<List<Path>>> declared = new HashMap<>();
    private final Map<Path, IncludeTree> trees = new HashMap<>();

    Surroundings(Path file) {
      scans = workspace.scansAround(file);
      commands = workspace.commandsAround(file, scans);
      Map<Path, List<String>> includes = new HashMap<>();
      scans.forEach(scan -> includes.putAll(scan.includes()));
      for (Document open : sources.documents()) {
        open.source()
            .path()
            .ifPresent(path -> includes.put(path, Mentions.includes(open.source())));
      }
      includers = new Includers(includes);
    }

    Kind kindOf(Includer includer) {
      if (declaredFolders(includer.path()).isPresent()) {
        return Kind.DECLARED;
      }
      return includer.isTop() ? Kind.TOP : Kind.PART;
    }

    /**
     * The includers of a file, the likeliest root first. Among the files that are themselves
     * included, the farthest comes first, since it gives the most context.
     */
    List<Includer> rankedIncluders(Path file, Collection<Root> inUse) {
      Set<Path> used = new HashSet<>();
      inUse.forEach(root -> root.path().ifPresent(used::add));
      Comparator<Includer> order =
          Comparator.comparing(this::kindOf)
              .thenComparing(each -> kindOf(each) == Kind.PART ? -each.distance() : 0)
              .thenComparing(each -> isTestOf(each.path(), file))
              .thenComparing(each -> -sharedDepth(each.path(), file))
              .thenComparing(each -> !used.contains(each.path()))
              .thenComparing(Includer::distance)
              .thenComparing(Includer::path);
      return includers.of(file).stream().sorted(order).toList();
    }

    Optional<Root> rootIncluding(Path root, Path file) {
      IncludeTree tree = trees.computeIfAbsent(root, this::treeOf);
      if (!tree.contains(file)) {
        return Optional.empty();
      }
      return LibraryPart.onDisk(root, sources.library())
          .map(part -> part.asRoot(settings.macros()))
          .filter(part -> part.wrapper().isPresent())
          .or(
              () ->
                  Optional.of(
                      new Root(
                          FileNames.nameOf(root),
                          Optional.of(root),
                          tree.folders(),
                          settings.macros(),
                          Optional.empty())));
    }

    private IncludeTree treeOf(Path root) {
      Optional<List<Path>> built =
          declaredFolders(root)
              .or(
                  () ->
                      Optional.of(workspace.buildFolders(root))
                          .filter(folders -> folders.stream().anyMatch(root::startsWith)));
      List<Path> known = new ArrayList<>(built.orElse(List.of()));
      known.addAll(settings.folders());
      List<Path> hints =
          commands.stream().flatMap(command -> command.folders().stream()).distinct().toList();
      return new IncludeTree(root, known, hints, built.isEmpty(), workspace, sources);
    }

    /** The include folders of a file that a compile command or an annotation names as a root. */
    private Optional<List<Path>> declaredFolders(Path root) {
      return declared.computeIfAbsent(
          root, unused -> foldersOfCommand(root).or(() -> foldersOfAnnotation(root)));
    }

    private Optional<List<Path>> foldersOfCommand(Path root) {
      return commands.stream()
          .filter(command -> Objects.equals(command.root().getFileName(), root.getFileName()))
          .filter(command -> FileNames.isSame(command.root(), root))
          .findFirst()
          .map(CompileCommand::folders);
    }

    private Optional<List<Path>> foldersOfAnnotation(Path root) {
      for (FolderScan scan : scans) {
        for (Map.Entry<Path, List<String>> java : scan.annotations().entrySet()) {
          for (String name : java.getValue()) {
            List<Path> folders =
                root.endsWith(name) ? workspace.buildFolders(java.getKey()) : List.of();
            Optional<Path> found =
                folders.stream().map(it -> it.resolve(name)).filter(sources::exists).findFirst();
            if (found.isPresent() && FileNames.isSame(found.get(), root)) {
              return Optional.of(folders);
            }
          }
        }
      }
      return Optional.empty();
    }
  }

  /**
   * Whether the root is in a test folder that the file is not in. Such a root ranks lower, because
   * tests often misuse what they include.
   */
  private static boolean isTestOf(Path root, Path file) {
    return IntStream.range(sharedDepth(root, file), root.getNameCount())
        .anyMatch(level -> root.getName(level).toString().matches("(unit)?tests?"));
  }

  private static int sharedDepth(Path first, Path second) {
    int most = Math.min(first.getNameCount(), second.getNameCount()) - 1;
    int depth = 0;
    while (depth < most && first.getName(depth).equals(second.getName(depth))) {
      depth++;
    }
    return depth;
  }
}
