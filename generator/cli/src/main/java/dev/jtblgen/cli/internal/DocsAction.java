package dev.jtblgen.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.cli.internal.command.CommandException;
import dev.jtblgen.cli.internal.command.Option;
import dev.jtblgen.cli.internal.command.OutputFile;
import dev.jtblgen.emit.internal.site.ReferenceSite;
import dev.jtblgen.lang.RecordSet;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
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
    String output = invocation.arguments().required(Invocation.OUTPUT, SELECTOR);
    if (output.equals("-")) {
      throw new CommandException(SELECTOR + " writes several files, so -o must name a folder");
    }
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
    Path folder = Path.of(output);
    List<OutputFile> prepared = new ArrayList<>();
    try {
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      for (Map.Entry<String, String> file : site.files().entrySet()) {
        Path path = folder.resolve(file.getKey());
        requireOurs(path);
        prepared.add(OutputFile.prepare(path, OutputFile.text(file.getValue())));
      }
      invocation.writeDependencies();
      prepared.forEach(file -> file.commit(invocation.arguments().has(Invocation.IF_CHANGED)));
    } catch (IOException failure) {
      throw CommandException.io("write", folder, failure);
    } finally {
      prepared.forEach(OutputFile::close);
    }
    invocation.endPhase("Write output");
    return 0;
  }

  private static void requireOurs(Path file) throws IOException {
    if (Files.exists(file)) {
      try (InputStream in = Files.newInputStream(file)) {
        if (!new String(in.readNBytes(100), UTF_8).contains(ReferenceSite.MARK)) {
          throw new CommandException(
              "'" + file + "' is in the way, and " + SELECTOR + " did not write it");
        }
      }
    }
  }
}
