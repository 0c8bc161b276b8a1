package dev.jtblgen.cli.internal;

import dev.jtblgen.cli.internal.command.Arguments;
import dev.jtblgen.cli.internal.command.CommandException;
import dev.jtblgen.cli.internal.command.Option;
import dev.jtblgen.emit.DescriptionDiff;
import dev.jtblgen.lang.LoadResult;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.internal.base.DeepStack;
import dev.jtblgen.lang.source.IncludeResolver;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.outputs.internal.Content;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** {@code jtblgen diff}: what a change to a description means. */
final class DiffAction implements Subcommand {
  static final String WORD = "diff";

  private static final Option BASE =
      Option.valued("base", "REV", "Make diff compare with a git revision");
  private static final Option FORMAT =
      Option.valued("format", "FORMAT", "What diff writes: text (the default), markdown or json");
  private static final Option EXIT_CODE =
      Option.flag("exit-code", "Make diff exit with 1 if there is a difference");

  @Override
  public String usage() {
    return """
        Usage: jtblgen diff [OPTION...] OLD.td NEW.td
               jtblgen diff [OPTION...] --base REV FILE.td
        Says what a change to a description means, once both sides are expanded.

        Examples:
          jtblgen diff old/Toy.td new/Toy.td
          jtblgen diff --base main --format=markdown Toy.td
          jtblgen diff --base HEAD --exit-code --format=json -o changes.json Toy.td
        """;
  }

  @Override
  public List<Option> sharedOptions() {
    return List.of(Invocation.INCLUDE, Invocation.DEFINE, Invocation.OUTPUT, Invocation.FORMAT);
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
    invocation.stage("reading both descriptions");
    Optional<DescriptionDiff> diff =
        base.isPresent()
            ? sinceRevision(invocation, file, base.get())
            : between(invocation, Path.of(words.get(1)), file);
    if (diff.isEmpty()) {
      return 1;
    }
    invocation.writeOutput(Content.of(writer.apply(diff.get())));
    return arguments.has(EXIT_CODE) && !diff.get().isEmpty() ? 1 : 0;
  }

  private static Optional<DescriptionDiff> between(Invocation invocation, Path old, Path fresh) {
    DiffInputs before = oneOf(invocation, old, fresh);
    DiffInputs after = oneOf(invocation, fresh, old);
    if (!before.exists() && !after.exists()) {
      throw new CommandException("diff needs a description on at least one side");
    }
    return compare(invocation, before, after);
  }

  private static DiffInputs oneOf(Invocation invocation, Path file, Path other) {
    DiffInputs side =
        new DiffInputs(invocation.arguments(), file, onDisk(invocation), Optional.of(other));
    if (!side.exists() && !file.equals(DiffInputs.NO_FILE)) {
      throw new CommandException("cannot read '" + file + "': no such file");
    }
    return side;
  }

  private static Optional<DescriptionDiff> sinceRevision(
      Invocation invocation, Path file, String name) {
    Arguments arguments = invocation.arguments();
    DiffInputs after = new DiffInputs(arguments, file, onDisk(invocation), Optional.empty());
    try (GitRevision revision = new GitRevision(name, file)) {
      DiffInputs before = new DiffInputs(arguments, file, revision::folder, Optional.empty());
      if (!before.exists() && !after.exists()) {
        throw new CommandException(
            "cannot read '" + file + "', now or at " + name + ": no such file");
      }
      Optional<Path> former = before.exists() ? Optional.empty() : revision.formerPath(file);
      if (former.isPresent()) {
        before = new DiffInputs(arguments, former.get(), revision::folder, Optional.empty());
      }
      return compare(invocation, before, after);
    }
  }

  /** Every file that is found counts as an input, build files too. */
  private static Function<Path, IncludeResolver> onDisk(Invocation invocation) {
    return folder ->
        name -> {
          Optional<SourceFile> found = IncludeResolver.folder(folder).find(name);
          invocation.console().addInputs(found.stream().toList());
          return found;
        };
  }

  /** Empty if there was an error. */
  private static Optional<DescriptionDiff> compare(
      Invocation invocation, DiffInputs before, DiffInputs after) {
    Loads loads = Loads.of(before, after, false);
    Optional<DescriptionDiff> diff = compare(invocation, loads);
    if (diff.isEmpty() || !diff.get().isEmpty()) {
      return diff;
    }
    // "No differences" must hold for any build that the description may have.
    if (!before.isInProject() || !after.isInProject()) {
      Loads wider = Loads.of(before, after, true);
      if (!wider.before().hasErrors()
          && !wider.after().hasErrors()
          && !wider.files().equals(loads.files())) {
        diff = compare(invocation, wider);
      }
    }
    Optional<String> doubt =
        Stream.concat(after.unknownFolders().stream(), before.unknownFolders().stream())
            .findFirst();
    if (doubt.isPresent()
        && diff.filter(DescriptionDiff::isEmpty).isPresent()
        && !invocation.arguments().has(Invocation.INCLUDE)) {
      throw new CommandException(
          "the files that were read do not differ, but the build may read others: "
              + doubt.get()
              + ". Name the build's folders with -I");
    }
    return diff;
  }

  private static Optional<DescriptionDiff> compare(Invocation invocation, Loads loads) {
    invocation.endPhase("Parse, build records");
    if (reportErrors(loads.before(), invocation) || reportErrors(loads.after(), invocation)) {
      return Optional.empty();
    }
    invocation.console().addInputs(loads.before().sources());
    invocation.console().addInputs(loads.after().sources());
    invocation.stage("comparing");
    DescriptionDiff diff =
        DescriptionDiff.between(loads.before().records(), loads.after().records());
    invocation.endPhase("Compare");
    return invocation.report(diff.diagnostics()) ? Optional.empty() : Optional.of(diff);
  }

  private record Loads(LoadResult before, LoadResult after) {
    static Loads of(DiffInputs before, DiffInputs after, boolean widely) {
      if (!before.exists()) {
        LoadResult added = after.load(widely);
        return new Loads(after.withoutDescription(added), added);
      } else if (!after.exists()) {
        LoadResult deleted = before.load(widely);
        return new Loads(deleted, before.withoutDescription(deleted));
      }
      Supplier<LoadResult> reading = DeepStack.start(() -> after.load(widely));
      return new Loads(before.load(widely), reading.get());
    }

    List<String> files() {
      return Stream.concat(before.sources().stream(), after.sources().stream())
          .map(SourceFile::name)
          .toList();
    }
  }

  private static boolean reportErrors(LoadResult side, Invocation invocation) {
    return invocation.report(side.diagnostics().stream().filter(Diagnostic::isError).toList());
  }
}
