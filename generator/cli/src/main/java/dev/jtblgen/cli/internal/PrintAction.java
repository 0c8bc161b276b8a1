package dev.jtblgen.cli.internal;

import dev.jtblgen.cli.internal.command.Option;
import java.util.List;

/** The actions that print records as llvm-tblgen does. */
@SuppressWarnings("ImmutableEnumChecker") // Option is immutable.
enum PrintAction implements Action {
  NOTHING("null-backend", "Only read the description");

  private final Option selector;

  PrintAction(String name, String help) {
    this.selector = Option.flag(name, help);
  }

  @Override
  public List<Option> selectors() {
    return List.of(selector);
  }

  @Override
  public int run(Invocation invocation) {
    return invocation.load().isPresent() ? 0 : 1;
  }
}
