package dev.jtblgen.cli.internal;

import dev.jtblgen.cli.internal.command.Arguments;
import dev.jtblgen.cli.internal.command.CommandException;
import dev.jtblgen.cli.internal.command.Option;
import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.outputs.internal.Content;
import dev.jtblgen.verify.internal.Report;
import dev.jtblgen.verify.internal.Verifier;
import dev.jtblgen.verify.internal.VerifyException;
import java.util.List;
import java.util.Optional;

/** {@code jtblgen verify}: proves the rules of a description, or finds inputs that refute them. */
final class VerifyAction implements Subcommand {
  static final String WORD = "verify";

  private static final Option NO_SOLVER =
      Option.flag("no-solver", "Only try values, even if z3 is on the PATH");
  private static final Option NO_LIBRARY =
      Option.flag("no-library", "Leave out the expansions of the base library");
  private static final Option EFFORT =
      Option.valued("effort", "N", "Work up to N times as hard on each rule");
  private static final Option LIST =
      Option.flag("list-rules", "List every rule, and not only the undecided ones");

  @Override
  public String usage() {
    return """
        Usage: jtblgen verify [OPTION...] [FILE.td]

        Checks each Pat, Expansion and Steps against what its instructions do. With z3 on the PATH
        it proves them, and otherwise it tries edge and random values. A wrong rule is an error.

        Examples:
          jtblgen verify RV32.td
          jtblgen verify --no-library --list-rules -I include Toy.td
        """;
  }

  @Override
  public List<Option> settings() {
    return List.of(NO_SOLVER, NO_LIBRARY, EFFORT, LIST);
  }

  @Override
  public List<Option> sharedOptions() {
    return List.of(Invocation.INCLUDE, Invocation.DEFINE, Invocation.OUTPUT, Invocation.FORMAT);
  }

  @Override
  public int run(Invocation invocation) {
    Arguments arguments = invocation.arguments();
    Verifier.Options options =
        new Verifier.Options(
            arguments.has(NO_SOLVER)
                ? Optional.empty()
                : Verifier.findSolver(System.getenv().getOrDefault("PATH", "")),
            effort(arguments.value(EFFORT).orElse("1")),
            !arguments.has(NO_LIBRARY));
    Optional<RecordSet> records = invocation.load(arguments.input(1));
    if (records.isEmpty()) {
      return 1;
    }
    try {
      invocation.stage("checking the rules");
      Report report = Verifier.verify(records.get(), options);
      invocation.endPhase("Check the rules");
      boolean isWrong = invocation.report(report.errors());
      invocation.writeOutput(Content.of(report.text(arguments.has(LIST))));
      return isWrong ? 1 : 0;
    } catch (VerifyException failure) {
      invocation.report(failure.diagnostics());
      return 1;
    }
  }

  private static int effort(String text) {
    if (!text.matches("[1-9]\\d?|100")) {
      throw new CommandException(EFFORT + " takes a number from 1 to 100, not '" + text + "'");
    }
    return Integer.parseInt(text);
  }
}
