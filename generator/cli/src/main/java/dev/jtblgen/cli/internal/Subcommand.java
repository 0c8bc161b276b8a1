package dev.jtblgen.cli.internal;

import dev.jtblgen.cli.internal.command.Option;
import java.util.List;

/** An action that is chosen by the first word of the command line, and has its own help. */
interface Subcommand extends Action {
  /** The synopsis, what it does, and examples. */
  String usage();

  /** Which of {@link Invocation#OPTIONS} its help lists. */
  List<Option> sharedOptions();

  @Override
  default List<Option> selectors() {
    return List.of();
  }
}
