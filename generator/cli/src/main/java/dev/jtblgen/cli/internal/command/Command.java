package dev.jtblgen.cli.internal.command;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.lang.internal.base.DeepStack;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.util.ArrayList;
import java.util.List;

/**
 * The frame of a command-line tool. It parses the options, answers {@code --help} and {@code
 * --version}, runs the tool on a large stack, and turns whatever is thrown into one message.
 */
public abstract class Command {
  private static final Option HELP = Option.flag("help", "Print this text");
  private static final Option VERSION = Option.flag("version", "Print the version");

  private final String name;
  private final String usage;
  private final List<Option> options;

  /**
   * Describes the tool.
   *
   * @param usage the text above the list of options in {@code --help}
   */
  protected Command(String name, String usage, List<Option> options) {
    this.name = name;
    this.usage = usage;
    this.options = new ArrayList<>(options);
    this.options.add(HELP);
    this.options.add(VERSION);
  }

  /** Does the work and returns the exit status. It may throw {@link CommandException}. */
  protected abstract int execute(Arguments arguments, Console console);

  /** Shows an error that ended the command. */
  protected void report(Diagnostic error, Console console) {
    console
        .err()
        .print(
            error.span().isPresent()
                ? console.renderer().render(error)
                : name + ": error: " + error.message() + "\n");
  }

  /** Runs the tool and returns its exit status. Nothing is thrown. */
  public final int run(String[] words, Console console) {
    int[] status = {1};
    Thread thread =
        DeepStack.thread(
            new Runnable() {
              @Override
              public void run() {
                status[0] = guarded(words, console);
              }
            });
    thread.setName(name);
    thread.start();
    try {
      console.progress().follow(thread);
    } catch (InterruptedException interruption) {
      Thread.currentThread().interrupt();
      return 1;
    }
    return status[0];
  }

  private int guarded(String[] words, Console console) {
    try {
      try {
        return dispatch(Arguments.parse(options, words), console);
      } finally {
        console.out().flush();
      }
    } catch (IOException | RuntimeException | Error failure) {
      if (System.getenv("JTBLGEN_DEBUG") != null) {
        failure.printStackTrace(console.err());
      }
      // A reader such as `head` that has seen enough needs no message.
      if (!String.valueOf(failure.getMessage()).endsWith("Broken pipe")) {
        report(describe(failure), console);
      }
      return 1;
    }
  }

  private static Diagnostic describe(Throwable failure) {
    if (failure instanceof DiagnosticException located) {
      return located.diagnostic();
    } else if (failure instanceof CommandException || failure instanceof InvalidPathException) {
      return Diagnostic.error("command", String.valueOf(failure.getMessage()));
    } else if (failure instanceof IOException || failure instanceof UncheckedIOException) {
      return Diagnostic.error("command", "input or output failed: " + failure.getMessage());
    } else if (failure instanceof OutOfMemoryError) {
      return Diagnostic.error(
          "out-of-memory", "out of memory; allow more with JTBLGEN_JAVA_OPTS=-Xmx8g");
    } else if (failure instanceof StackOverflowError) {
      return Diagnostic.error("too-deep", "the input is nested too deeply");
    }
    return Diagnostic.error(
        "internal",
        "internal error: " + failure + "; please report it, with JTBLGEN_DEBUG=1 set for details");
  }

  private int dispatch(Arguments arguments, Console console) {
    if (arguments.has(HELP)) {
      console.print(help(arguments));
      return 0;
    }
    if (arguments.has(VERSION)) {
      String version = Command.class.getPackage().getImplementationVersion();
      console.print(name + " " + (version == null ? "(development build)" : version) + "\n");
      return 0;
    }
    return execute(arguments, console);
  }

  /** The text for {@code --help}. A tool that has subcommands looks for one in the arguments. */
  protected String help(Arguments arguments) {
    return help(usage, options);
  }

  /** A usage, and a line for each option. */
  protected static String help(String usage, List<Option> options) {
    int column = 26;
    StringBuilder text =
        new StringBuilder(usage.stripTrailing())
            .append(options.isEmpty() ? "\n" : "\n\nOptions take one dash or two:\n");
    for (Option option : options) {
      String synopsis = "  " + option.synopsis();
      text.append(synopsis)
          .append(
              synopsis.length() < column
                  ? " ".repeat(column - synopsis.length())
                  : "\n" + " ".repeat(column))
          .append(option.help)
          .append('\n');
    }
    return text.toString();
  }
}
