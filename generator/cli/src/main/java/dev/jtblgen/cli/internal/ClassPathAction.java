package dev.jtblgen.cli.internal;

import dev.jtblgen.cli.internal.command.CommandException;
import dev.jtblgen.cli.internal.command.Option;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.outputs.internal.Content;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Path;
import java.util.List;

/** {@code --print-classpath}. */
final class ClassPathAction implements Action {
  private static final Option SELECTOR =
      Option.flag("print-classpath", "Print the jars that generated Java compiles against");

  @Override
  public List<Option> selectors() {
    return List.of(SELECTOR);
  }

  @Override
  public int run(Invocation invocation) {
    URL runtime = ValueType.class.getProtectionDomain().getCodeSource().getLocation();
    try {
      invocation.writeOutput(Content.of(Path.of(runtime.toURI()) + "\n"));
    } catch (URISyntaxException failure) {
      throw new CommandException("the runtime is not in a file: " + runtime);
    }
    return 0;
  }
}
