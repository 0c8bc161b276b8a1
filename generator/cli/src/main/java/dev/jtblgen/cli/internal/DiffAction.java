package dev.jtblgen.cli.internal;

import dev.jtblgen.cli.internal.command.Arguments;
import dev.jtblgen.cli.internal.command.CommandException;
import dev.jtblgen.cli.internal.command.Option;
import dev.jtblgen.cli.internal.command.OutputFile;
import dev.jtblgen.emit.DescriptionDiff;
import dev.jtblgen.lang.LoadResult;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.internal.base.DeepStack;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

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
    Supplier<LoadResult> reading = DeepStack.start(() -> DiffInputs.current(arguments, file));
    LoadResult before =
        base.isPresent()
            ? DiffInputs.atRevision(arguments, file, base.get())
            : DiffInputs.current(arguments, Path.of(words.get(1)));
    if (reportErrors(before, invocation)) {
      return 1;
    }
    LoadResult after = reading.get();
    invocation.endPhase("Parse, build records");
    if (reportErrors(after, invocation)) {
      return 1;
    }
    invocation.console().addInputs(before.sources());
    invocation.console().addInputs(after.sources());
    invocation.stage("comparing");
    DescriptionDiff diff = DescriptionDiff.between(before.records(), after.records());
    invocation.endPhase("Compare");
    if (invocation.report(diff.diagnostics())) {
      return 1;
    }
    invocation.writeOutput(OutputFile.text(writer.apply(diff)));
    return arguments.has(EXIT_CODE) && !diff.isEmpty() ? 1 : 0;
  }

  private static boolean reportErrors(LoadResult side, Invocation invocation) {
    return invocation.report(side.diagnostics().stream().filter(Diagnostic::isError).toList());
  }
}
