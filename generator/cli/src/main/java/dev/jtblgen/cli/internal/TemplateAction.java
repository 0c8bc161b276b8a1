package dev.jtblgen.cli.internal;

import dev.jtblgen.cli.internal.command.CommandException;
import dev.jtblgen.cli.internal.command.Option;
import dev.jtblgen.emit.TemplateRenderer;
import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.outputs.internal.Content;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** {@code --template}. */
final class TemplateAction implements Action {
  private static final Option SELECTOR =
      Option.valued("template", "FILE.ftl", "Render a FreeMarker template from the description");

  @Override
  public List<Option> selectors() {
    return List.of(SELECTOR);
  }

  @Override
  public int run(Invocation invocation) {
    List<String> names = invocation.arguments().values(SELECTOR);
    if (names.size() > 1) {
      throw new CommandException(SELECTOR + " renders one template at a time");
    } else if (names.get(0).equals("-") && invocation.arguments().input(0).equals("-")) {
      throw new CommandException("the template and the description cannot both be standard input");
    }
    SourceFile template = invocation.console().read(names.get(0));
    Optional<RecordSet> records = invocation.load();
    if (records.isEmpty()) {
      return 1;
    }
    List<Path> folders = new ArrayList<>();
    template.path().ifPresent(path -> folders.add(path.resolveSibling("")));
    invocation
        .arguments()
        .values(Invocation.INCLUDE)
        .forEach(folder -> folders.add(Path.of(folder)));
    invocation.stage("rendering " + template.name());
    TemplateRenderer.Result result =
        new TemplateRenderer(records.get()).render(template, name -> find(name, folders));
    invocation.endPhase("Render the template");
    if (invocation.report(result.diagnostics())) {
      return 1;
    }
    invocation.dependOn(result.sources());
    invocation.writeOutput(Content.of(result.text()));
    return 0;
  }

  /** A symbolic link does not lead out of the folders. */
  private static Optional<SourceFile> find(String name, List<Path> folders) throws IOException {
    for (Path folder : folders) {
      Path file = folder.resolve(name);
      if (Files.isRegularFile(file)) {
        for (Path allowed : folders) {
          if (Files.isDirectory(allowed) && file.toRealPath().startsWith(allowed.toRealPath())) {
            return Optional.of(SourceFile.read(file));
          }
        }
        throw new IOException("it is a link out of the template's folder and the include folders");
      }
    }
    return Optional.empty();
  }
}
