package dev.jtblgen.cli.internal;

import dev.jtblgen.cli.internal.command.Option;
import dev.jtblgen.cli.internal.command.SubtargetOptions;
import java.util.List;

/** {@code --coverage}. The work is in {@link Coverage}, whose classes no other action loads. */
final class CoverageAction implements Action {
  private static final Option SELECTOR =
      Option.flag("coverage", "List which operations are native, expanded or impossible");

  @Override
  public List<Option> selectors() {
    return List.of(SELECTOR);
  }

  @Override
  public List<Option> settings() {
    return List.of(SubtargetOptions.PROCESSOR, SubtargetOptions.FEATURES);
  }

  @Override
  public int run(Invocation invocation) {
    return Coverage.run(invocation);
  }
}
