package dev.jtblgen.cli.internal;

import dev.jtblgen.cli.internal.command.CommandException;
import dev.jtblgen.cli.internal.command.Option;
import dev.jtblgen.cli.internal.command.Outputs;
import dev.jtblgen.emit.internal.site.ReferenceSite;
import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.outputs.internal.Content;
import dev.jtblgen.outputs.internal.GeneratedFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** {@code --gen-docs}. */
final class DocsAction implements Action {
  private static final Option SELECTOR =
      Option.flag("gen-docs", "Write a target's reference as HTML into the -o folder");

  @Override
  public List<Option> selectors() {
    return List.of(SELECTOR);
  }

  @Override
  public int run(Invocation invocation) {
    Path folder = invocation.outputFolder(SELECTOR);
    Optional<RecordSet> records = invocation.load();
    if (records.isEmpty()) {
      return 1;
    }
    invocation.stage("rendering the reference");
    ReferenceSite site = ReferenceSite.of(records.get());
    invocation.endPhase("Render the reference");
    if (invocation.report(site.diagnostics())) {
      return 1;
    }
    boolean leavesUnchanged = invocation.arguments().has(Invocation.IF_CHANGED);
    try (Outputs outputs = new Outputs(invocation.console())) {
      for (Map.Entry<String, String> file : site.files().entrySet()) {
        Path path = folder.resolve(file.getKey());
        requireOurs(path);
        outputs
            .transaction()
            .openWithFolders(path)
            .write(Content.of(file.getValue()), leavesUnchanged);
      }
      invocation.addDependencies(outputs);
      outputs.commit();
    } catch (IOException failure) {
      throw CommandException.io("write", folder, failure);
    }
    invocation.endPhase("Write output");
    return 0;
  }

  private static void requireOurs(Path file) throws IOException {
    if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)
        && !GeneratedFiles.firstLine(file).contains(ReferenceSite.MARK)) {
      throw new CommandException(
          "'" + file + "' is in the way, and " + SELECTOR + " did not write it");
    }
  }
}
