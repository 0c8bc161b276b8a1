package dev.jtblgen.cli.internal;

import dev.jtblgen.cli.internal.command.Arguments;
import dev.jtblgen.cli.internal.command.CommandException;
import dev.jtblgen.cli.internal.command.Option;
import dev.jtblgen.cli.internal.command.OutputFile;
import dev.jtblgen.emit.DescriptionDiff;
import dev.jtblgen.lang.LoadResult;
import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.lang.TableGen;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.source.IncludeResolver;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** {@code jtblgen diff}: what a change to a description means. */
final class DiffAction implements Action {
  static final String WORD = "diff";

  private static final Option BASE =
      Option.valued("base", "REV", "Make diff compare with a git revision");
  private static final Option FORMAT =
      Option.valued("format", "FORMAT", "What diff writes: text (the default), markdown or json");
  private static final Option EXIT_CODE =
      Option.flag("exit-code", "Make diff exit with 1 if there is a difference");

  /** A file that only jtblgen's base library has. */
  private static final String LIBRARY_FILE = "jtblgen/Attributes.td";

  @Override
  public List<Option> selectors() {
    return List.of();
  }

  @Override
  public List<Option> settings() {
    return List.of(BASE, FORMAT, EXIT_CODE);
  }

  @Override
  public int run(Invocation invocation) {
    Arguments arguments = invocation.arguments();
    List<String> words = arguments.positional();
    Optional<String> base = arguments.value(BASE);
    if (words.size() != (base.isPresent() ? 2 : 3) || words.contains("-")) {
      throw new CommandException("diff needs OLD.td NEW.td, or --base REV FILE.td");
    } else if (arguments.has(Invocation.DEPENDENCIES)) {
      throw new CommandException(
          "diff and " + Invocation.DEPENDENCIES + " cannot be used together");
    }
    String format = arguments.value(FORMAT).orElse("text");
    Function<DescriptionDiff, String> writer =
        switch (format) {
          case "text" -> DescriptionDiff::toText;
          case "markdown" -> DescriptionDiff::toMarkdown;
          case "json" -> DescriptionDiff::toJson;
          default ->
              throw new CommandException(
                  FORMAT + " takes text, markdown or json, not '" + format + "'");
        };
    Path file = Path.of(words.get(words.size() - 1));
    Optional<RecordSet> before;
    if (base.isPresent()) {
      try (GitRevision revision = new GitRevision(base.get(), file)) {
        before = load(invocation, file, revision::folder, " at " + base.get());
      }
    } else {
      before = load(invocation, Path.of(words.get(1)), IncludeResolver::folder, "");
    }
    Optional<RecordSet> after =
        before.flatMap(unused -> load(invocation, file, IncludeResolver::folder, ""));
    invocation.endPhase("Parse, build records");
    if (before.isEmpty() || after.isEmpty()) {
      return 1;
    }
    invocation.stage("comparing");
    DescriptionDiff diff = DescriptionDiff.between(before.get(), after.get());
    invocation.endPhase("Compare");
    if (invocation.report(diff.diagnostics())) {
      return 1;
    }
    invocation.writeOutput(OutputFile.text(writer.apply(diff)));
    return arguments.has(EXIT_CODE) && !diff.isEmpty() ? 1 : 0;
  }

  /** A side's own folder comes first, so that the other's files cannot stand in for its own. */
  private static Optional<RecordSet> load(
      Invocation invocation, Path file, Function<Path, IncludeResolver> folders, String when) {
    Path own = file.resolveSibling("");
    String name = String.valueOf(file.getFileName());
    try {
      if (folders.apply(own).find(name).isEmpty()) {
        throw new CommandException("cannot read '" + file + "'" + when + ": no such file");
      }
      TableGen loader =
          TableGen.loader()
              .withoutCurrentFolder()
              .withImplicitFolders(folders)
              .withResolver(folders.apply(own));
      // PTX/PTX.td may include its neighbour as "PTX/Other.td", wherever it has been copied to.
      for (String alias :
          List.of(
              name.replaceFirst("\\.td$", ""),
              String.valueOf(own.toAbsolutePath().normalize().getFileName()))) {
        loader =
            loader.withResolver(
                wanted ->
                    wanted.startsWith(alias + "/")
                        ? folders.apply(own).find(wanted.substring(alias.length() + 1))
                        : Optional.empty());
      }
      loader = loader.withResolver(folders.apply(Path.of("")));
      for (String folder : invocation.arguments().values(Invocation.INCLUDE)) {
        loader = loader.withResolver(folders.apply(Path.of(folder)));
      }
      loader = library(own, folders).map(loader::withResolver).orElse(loader);
      for (String macro : invocation.arguments().values(Invocation.DEFINE)) {
        loader = loader.withMacro(macro);
      }
      LoadResult result = loader.loadByName(name);
      boolean hasFailed =
          invocation.report(result.diagnostics().stream().filter(Diagnostic::isError).toList());
      return hasFailed ? Optional.empty() : Optional.of(result.records());
    } catch (IOException failure) {
      throw CommandException.io("read", file, failure);
    }
  }

  /** The sources of the bundled descriptions, if the file is in a tree that has them. */
  private static Optional<IncludeResolver> library(
      Path own, Function<Path, IncludeResolver> folders) throws IOException {
    for (Path above = own.toAbsolutePath().normalize(); above != null; above = above.getParent()) {
      for (Path candidate : List.of(above, above.resolve("td"))) {
        if (folders.apply(candidate).find(LIBRARY_FILE).isPresent()) {
          return Optional.of(folders.apply(candidate));
        }
      }
    }
    return Optional.empty();
  }
}
