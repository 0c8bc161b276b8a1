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

/** The jtblgen command. */
public final class Jtblgen extends Command {
  private static final String USAGE =
      """
      Usage: jtblgen [ACTION] [OPTION...] [FILE.td]
             jtblgen explain RECORD[.FIELD] [OPTION...] [FILE.td]
             jtblgen diff [OPTION...] OLD.td NEW.td
             jtblgen diff [OPTION...] --base REV FILE.td
             jtblgen new NAME DIR

      Reads a TableGen description, from standard input if FILE.td is - or missing.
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

  private Action choose(Arguments arguments) {
    String word = arguments.positional().stream().findFirst().orElse("");
    Action named =
        switch (word) {
          case ExplainAction.WORD -> new ExplainAction();
          case DiffAction.WORD -> new DiffAction();
          case NewAction.WORD -> new NewAction();
          default -> null;
        };
    Action chosen = named == null ? actions.get(0) : named;
    Object chosenBy = named == null ? null : word;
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
    return chosen;
  }
}
