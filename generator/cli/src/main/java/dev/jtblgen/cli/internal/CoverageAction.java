package dev.jtblgen.cli.internal;

import dev.jtblgen.cli.internal.command.Arguments;
import dev.jtblgen.cli.internal.command.Option;
import java.util.List;

/** {@code --coverage}. The work is in {@link Coverage}, whose classes no other action loads. */
final class CoverageAction implements Action {
  private static final Option SELECTOR =
      Option.flag("coverage", "List which operations are native, expanded or impossible");
  private static final Option PROCESSOR =
      Option.valued("mcpu", "NAME", "The one processor for --coverage");
  private static final Option FEATURES =
      Option.valued("mattr", "+A,-B", "Features to turn on and off for --coverage");

  @Override
  public List<Option> selectors() {
    return List.of(SELECTOR);
  }

  @Override
  public List<Option> settings() {
    return List.of(PROCESSOR, FEATURES);
  }

  @Override
  public int run(Invocation invocation) {
    Arguments arguments = invocation.arguments();
    return Coverage.run(
        invocation, arguments.value(PROCESSOR), String.join(",", arguments.values(FEATURES)));
  }
}
