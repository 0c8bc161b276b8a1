package dev.jtblgen.cli.internal;

import dev.jtblgen.cli.internal.command.Arguments;
import dev.jtblgen.cli.internal.command.Command;
import dev.jtblgen.cli.internal.command.CommandException;
import dev.jtblgen.cli.internal.command.Console;
import dev.jtblgen.cli.internal.command.Option;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.diagnostic.DiagnosticRenderer;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The jtblgen command. */
public final class Jtblgen extends Command {
  private static final String USAGE =
      """
      Usage: jtblgen [ACTION] [OPTION...] [FILE.td]
             jtblgen explain RECORD[.FIELD] [OPTION...] [FILE.td]
             jtblgen diff [OPTION...] OLD.td NEW.td
             jtblgen diff [OPTION...] --base REV FILE.td
             jtblgen verify [OPTION...] [FILE.td]
             jtblgen format [--check] FILE.td...
             jtblgen lsp [OPTION...]
             jtblgen new NAME DIR

      Reads a TableGen description, from standard input if FILE.td is - or missing.
      explain, diff, verify, format, lsp and new each have their own --help.

      Examples:
        jtblgen -I include Toy.td
        jtblgen --dump-json -o toy.json Toy.td
        jtblgen --gen-java --package org.example.toy -o generated Toy.td
        jtblgen --template opcodes.h.ftl -o opcodes.h Toy.td
        jtblgen --gen-docs -o reference Toy.td
        jtblgen --coverage -mcpu=generic Toy.td
        jtblgen explain ADD.Size Toy.td
        jtblgen diff --base main Toy.td
        jtblgen verify Toy.td
        jtblgen format Toy.td
        jtblgen new Toy toy
      """;

  private final List<Action> actions;
  private boolean reportsJson;

  private Jtblgen(List<Action> actions) {
    super("jtblgen", USAGE, options(actions));
    this.actions = actions;
  }

  /** Every action. The first is the default. */
  private static List<Action> actions() {
    List<Action> actions = new ArrayList<>();
    actions.addAll(List.of(PrintAction.values()));
    actions.add(new JavaAction());
    actions.add(new TemplateAction());
    actions.add(new DocsAction());
    actions.add(new CoverageAction());
    actions.add(new ClassPathAction());
    return actions;
  }

  /** Runs the command and exits. */
  public static void main(String[] arguments) {
    System.exit(new Jtblgen(actions()).run(arguments, Console.system()));
  }

  /** Runs the command on the given streams and returns its exit status. */
  public static int run(String[] arguments, InputStream in, OutputStream out, OutputStream err) {
    return new Jtblgen(actions()).run(arguments, Console.of(in, out, err));
  }

  private static List<Option> options(List<Action> actions) {
    List<Option> options = new ArrayList<>();
    for (Action action : actions) {
      options.addAll(action.selectors());
      options.addAll(action.settings());
    }
    options.addAll(new DiffAction().settings());
    options.addAll(new VerifyAction().settings());
    options.addAll(new LspAction().settings());
    options.addAll(Invocation.OPTIONS);
    return options;
  }

  @Override
  protected int execute(Arguments arguments, Console console) {
    reportsJson = arguments.value(Invocation.FORMAT).orElse("").equals("json");
    Invocation invocation = new Invocation(arguments, console);
    int status = choose(arguments).run(invocation);
    invocation.reportTimes();
    return status;
  }

  @Override
  protected void report(Diagnostic error, Console console) {
    if (reportsJson) {
      console.err().print(DiagnosticRenderer.JSON.render(error));
    } else {
      super.report(error, console);
    }
  }

  @Override
  protected String help(Arguments arguments) {
    Subcommand named = subcommand(arguments);
    return named == null
        ? super.help(arguments)
        : help(
            named.usage(),
            Stream.concat(named.settings().stream(), named.sharedOptions().stream()).toList());
  }

  private static @Nullable Subcommand subcommand(Arguments arguments) {
    return switch (word(arguments)) {
      case ExplainAction.WORD -> new ExplainAction();
      case DiffAction.WORD -> new DiffAction();
      case VerifyAction.WORD -> new VerifyAction();
      case FormatAction.WORD -> new FormatAction();
      case NewAction.WORD -> new NewAction();
      case LspAction.WORD -> new LspAction();
      default -> null;
    };
  }

  private static String word(Arguments arguments) {
    if (arguments.positional().isEmpty()) {
      return LspAction.isImplied(arguments) ? LspAction.WORD : "";
    }
    return arguments.positional().get(0);
  }

  private Action choose(Arguments arguments) {
    Subcommand named = subcommand(arguments);
    Action chosen = named == null ? actions.get(0) : named;
    Object chosenBy = named == null ? null : word(arguments);
    for (Action action : actions) {
      for (Option selector : action.selectors()) {
        if (arguments.has(selector)) {
          if (chosenBy != null && !action.equals(chosen)) {
            throw new CommandException(chosenBy + " and " + selector + " cannot be used together");
          }
          chosen = action;
          chosenBy = selector;
        }
      }
    }
    for (Action action : actions) {
      refuseSettings(action, action.selectors().get(0), chosen, arguments);
    }
    refuseSettings(new DiffAction(), DiffAction.WORD, chosen, arguments);
    refuseSettings(new VerifyAction(), VerifyAction.WORD, chosen, arguments);
    refuseSettings(new LspAction(), LspAction.WORD, chosen, arguments);
    return chosen;
  }

  /**
   * Refuses the options of another action. If {@code --check} were ignored, that action would write
   * files and succeed.
   */
  private static void refuseSettings(
      Action owner, Object name, Action chosen, Arguments arguments) {
    for (Option setting : owner.settings()) {
      if (arguments.has(setting) && !chosen.settings().contains(setting)) {
        String other = setting.equals(JavaAction.CHECK) ? " and " + FormatAction.WORD : "";
        throw new CommandException(setting + " is only for " + name + other);
      }
    }
  }
}
