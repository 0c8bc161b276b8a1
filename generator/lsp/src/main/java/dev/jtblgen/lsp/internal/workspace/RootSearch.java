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

/** Finds the roots that include a file, at one moment. For one thread at a time. */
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
   * @param inUse those of the open documents, which win a tie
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

  /** The roots that include a file, less those that are only parts of another. */
  public List<Root> builtRootsOf(SourceFile file) {
    List<Root> built =
        file.path().stream().flatMap(path -> builtRootsOf(path.normalize())).toList();
    return built.isEmpty() ? List.of(rootsOf(file, List.of()).next()) : built;
  }

  private Stream<Root> builtRootsOf(Path file) {
    Surroundings around = around(file);
    return around.rankedIncluders(file, List.of()).stream()
        .filter(includer -> around.kindOf(includer) != Kind.PART)
        .flatMap(includer -> around.rootIncluding(includer.path(), file).stream());
  }

  /** The likeliest root of each description in the workspace's folders. */
  public Stream<Root> rootsOfWorkspace() {
    return workspace.descriptions().stream()
        .flatMap(file -> builtRootsOf(file).limit(1))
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
    PART
  }

  /** What the folders around a file say. */
  private final class Surroundings {
    private final List<Survey> surveys;
    private final List<CompileCommand> commands;
    private final Includers includers;
    private final Map<Path, Optional<List<Path>>> declared = new HashMap<>();
    private final Map<Path, IncludeTree> trees = new HashMap<>();

    Surroundings(Path file) {
      surveys = workspace.surveysAround(file);
      commands = workspace.commandsAround(file, surveys);
      Map<Path, List<String>> includes = new HashMap<>();
      surveys.forEach(survey -> includes.putAll(survey.includes()));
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

    /** If no true root turns out to include the file, the farthest part gives the most context. */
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
          .filter(part -> part.standIn().isPresent())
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
      return declared.computeIfAbsent(root, unused -> commanded(root).or(() -> annotated(root)));
    }

    private Optional<List<Path>> commanded(Path root) {
      return commands.stream()
          .filter(command -> Objects.equals(command.root().getFileName(), root.getFileName()))
          .filter(command -> FileNames.isSame(command.root(), root))
          .findFirst()
          .map(CompileCommand::folders);
    }

    private Optional<List<Path>> annotated(Path root) {
      for (Survey survey : surveys) {
        for (Map.Entry<Path, List<String>> java : survey.annotations().entrySet()) {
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

  /** A test often includes a file in order to misuse it. */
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
