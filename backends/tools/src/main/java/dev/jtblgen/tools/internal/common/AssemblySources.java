package dev.jtblgen.tools.internal.common;

import dev.jtblgen.cli.internal.command.Console;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lang.source.Span;
import dev.jtblgen.mc.assembler.IncludeResolver;
import dev.jtblgen.mc.assembler.IncludedFile;
import dev.jtblgen.mc.assembler.Program;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Finds the files that an assembly source includes, and turns the assembler's problems into
 * diagnostics in those files.
 */
public final class AssemblySources implements IncludeResolver {
  private final SourceFile source;
  private final Console console;
  private final IncludeResolver search;
  private final Map<String, SourceFile> shown = new ConcurrentHashMap<>();

  /** Looks in the working directory, in the folders of {@code -I}, and beside the includer. */
  public AssemblySources(SourceFile source, List<String> folders, Console console) {
    List<Path> all = new ArrayList<>(List.of(Path.of("")));
    folders.forEach(folder -> all.add(Path.of(folder)));
    this.source = source;
    this.console = console;
    this.search = IncludeResolver.searching(all);
  }

  @Override
  public Optional<IncludedFile> find(String name, Optional<String> includer) throws IOException {
    Optional<IncludedFile> found =
        search.find(name, includer.or(() -> source.path().map(Path::toString)));
    found.ifPresent(file -> console.inputs().add(Path.of(file.name())));
    return found;
  }

  public Diagnostic diagnostic(Program.Problem problem) {
    Span span = span(problem);
    Diagnostic diagnostic =
        problem.isError()
            ? Diagnostic.error("assembly", span, problem.message())
            : Diagnostic.warning("assembly", span, problem.message());
    for (Program.Problem note : problem.notes()) {
      diagnostic = diagnostic.withNote(span(note), note.message());
    }
    return diagnostic;
  }

  private Span span(Program.Problem problem) {
    SourceFile file =
        problem
            .file()
            .map(it -> shown.computeIfAbsent(it.name(), name -> SourceFile.of(name, it.bytes())))
            .orElse(source);
    return new Span(file, problem.start(), problem.end());
  }
}
