package dev.jtblgen.loader.internal;

import dev.jtblgen.emit.internal.generator.GeneratedClasses;
import dev.jtblgen.lang.LoadResult;
import dev.jtblgen.lang.TableGen;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.diagnostic.DiagnosticRenderer;
import dev.jtblgen.lang.diagnostic.Note;
import dev.jtblgen.lang.source.IncludeResolver;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lang.source.Span;
import dev.jtblgen.loader.internal.incremental.Build;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;

/** Takes a description to class files, and notes each file that it looked for on the way. */
final class DescriptionCompiler {
  private final Map<String, Input> inputs = new LinkedHashMap<>();
  private final List<Diagnostic> diagnostics = new ArrayList<>();

  private DescriptionCompiler() {}

  /** {@code before} is the build of an earlier version, whose unchanged classes are reused. */
  static CompiledTarget compile(Request request, Build before) {
    WarmUp.start();
    DescriptionCompiler compiler = new DescriptionCompiler();
    GeneratedClasses java = compiler.generate(request);
    Build build = MemoryCompiler.compile(java, before, compiler.diagnostics);
    return new CompiledTarget(
        List.copyOf(compiler.inputs.values()),
        DiagnosticRenderer.PLAIN.render(compiler.diagnostics),
        DiagnosticRenderer.COLOR.render(compiler.diagnostics),
        java.packageName() + "." + java.provider().orElseThrow(),
        build);
  }

  static GeneratedClasses sources(Request request) {
    return new DescriptionCompiler().generate(request);
  }

  private GeneratedClasses generate(Request request) {
    TableGen loader = TableGen.loader().withImplicitFolders(this::watched);
    for (String folder : request.includeFolders()) {
      loader = loader.withResolver(watched(Path.of(folder)));
    }
    for (String macro : request.macros()) {
      loader = loader.withMacro(macro);
    }
    LoadResult loaded = loader.load(request.root());
    report(loaded.diagnostics());
    GeneratedClasses java = WholeTarget.generate(loaded.records());
    report(WholeTarget.problemsOf(java).stream().map(DescriptionCompiler::withAdvice).toList());
    SortedMap<String, Span> hooks = java.hooks();
    if (java.provider().isEmpty()) {
      List<Note> notes = new ArrayList<>();
      hooks.forEach((name, place) -> notes.add(Note.at(place, "this needs " + name)));
      String message =
          "the description needs Java for its hooks ("
              + String.join(", ", hooks.keySet())
              + "); build it with the annotation processor, and use --load";
      report(
          List.of(
              Diagnostic.error(
                      "needs-hooks", loaded.records().derivedFrom("Target").get(0).span(), message)
                  .withNotes(notes)));
    }
    return java;
  }

  private static Diagnostic withAdvice(Diagnostic found) {
    String advice =
        "to assemble for one of LLVM's targets, build it with its hooks and the annotation"
            + " processor, and use --load";
    return found.tag().equals("code-is-not-java")
        ? found.withNotes(List.of(Note.of(advice)))
        : found;
  }

  private void report(List<Diagnostic> found) {
    diagnostics.addAll(found);
    if (found.stream().anyMatch(Diagnostic::isError)) {
      throw new LoadException(diagnostics);
    }
  }

  private IncludeResolver watched(Path folder) {
    return name -> {
      Optional<SourceFile> found = IncludeResolver.folder(folder).find(name);
      try {
        String path = folder.resolve(name).toString();
        inputs.putIfAbsent(path, new Input(path, found.isPresent() ? found.get().bytes() : null));
        return found;
      } catch (InvalidPathException noFileCanAppear) {
        return found;
      }
    };
  }
}
