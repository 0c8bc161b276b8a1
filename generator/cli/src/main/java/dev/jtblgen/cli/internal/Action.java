package dev.jtblgen.cli.internal;

import dev.jtblgen.cli.internal.command.Option;
import java.util.List;

/** Something that jtblgen can be asked to do. {@link Jtblgen} lists them all. */
interface Action {
  /** The options that choose this action; any one is enough. */
  List<Option> selectors();

  /** Options that only this action reads. */
  default List<Option> settings() {
    return List.of();
  }

  /** Does the work and returns the exit status. */
  int run(Invocation invocation);
}
