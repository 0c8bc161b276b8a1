package dev.jtblgen.cli.internal;

import dev.jtblgen.cli.internal.command.Arguments;
import dev.jtblgen.cli.internal.command.CommandException;
import dev.jtblgen.cli.internal.command.Option;
import dev.jtblgen.lang.FormatResult;
import dev.jtblgen.lang.Syntax;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lang.source.Span;
import dev.jtblgen.outputs.internal.Transaction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** {@code jtblgen format}: rewrites files in the one style, or checks that they have it. */
final class FormatAction implements Subcommand {
  static final String WORD = "format";

  @Override
  public String usage() {
    return """
        Usage: jtblgen format [--check] FILE.td...

        Rewrites each file in LLVM's usual style. Only white space changes, and tables that are
        aligned by hand stay so. A file with a syntax error is left as it is. With - for a file,
        standard input is formatted to standard output.

        Examples:
          jtblgen format Toy.td ToyInstrInfo.td
          jtblgen format --check *.td
        """;
  }

  @Override
  public List<Option> settings() {
    return List.of(JavaAction.CHECK);
  }

  @Override
  public List<Option> sharedOptions() {
    return List.of(Invocation.FORMAT, Invocation.COLOR);
  }

  @Override
  public int run(Invocation invocation) {
    Arguments arguments = invocation.arguments();
    for (Option option : Invocation.OPTIONS) {
      if (arguments.has(option) && !sharedOptions().contains(option)) {
        throw new CommandException(WORD + " does not take " + option);
      }
    }
    List<String> words = arguments.positional();
    if (words.size() == 1) {
      throw new CommandException(WORD + " needs a file, or - for standard input");
    }
    // Each file stands alone, so one that fails does not hold up the others.
    boolean failed = false;
    for (String name : words.subList(1, words.size())) {
      invocation.stage("formatting " + name);
      try {
        failed |= invocation.report(format(name, invocation));
      } catch (CommandException failure) {
        invocation.report(
            List.of(Diagnostic.error("command", String.valueOf(failure.getMessage()))));
        failed = true;
      }
    }
    return failed ? 1 : 0;
  }

  private static List<Diagnostic> format(String name, Invocation invocation) {
    SourceFile file = invocation.console().read(name);
    FormatResult result = Syntax.format(file);
    if (result.formatted().isEmpty()) {
      return result.diagnostics();
    }
    byte[] formatted = result.formatted().get().bytes();
    if (invocation.arguments().has(JavaAction.CHECK)) {
      return result.isChanged() ? List.of(notFormatted(file, formatted)) : List.of();
    } else if (name.equals("-")) {
      invocation.writeOutput(out -> out.write(formatted));
    } else if (result.isChanged()) {
      replace(Path.of(name), formatted);
    }
    return List.of();
  }

  private static void replace(Path file, byte[] formatted) {
    if (!Files.isRegularFile(file)) {
      throw new CommandException("cannot rewrite '" + file + "': it is no plain file; use -");
    }
    try {
      Transaction.write(file, out -> out.write(formatted));
    } catch (IOException failure) {
      throw CommandException.io("write", file, failure);
    }
  }

  private static Diagnostic notFormatted(SourceFile file, byte[] formatted) {
    int offset = Arrays.mismatch(file.bytes(), formatted);
    return Diagnostic.error(
        "not-formatted",
        new Span(file, offset, offset),
        "this file is not formatted, and first differs here; run 'jtblgen format'");
  }
}
