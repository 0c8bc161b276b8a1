package dev.jtblgen.cli.internal;

import dev.jtblgen.cli.internal.command.Arguments;
import dev.jtblgen.cli.internal.command.CommandException;
import dev.jtblgen.cli.internal.command.Option;
import dev.jtblgen.cli.internal.command.Outputs;
import dev.jtblgen.emit.internal.generator.Emitter;
import dev.jtblgen.emit.internal.generator.GeneratedClasses;
import dev.jtblgen.emit.internal.generator.Generator;
import dev.jtblgen.emit.internal.generator.WarningSummary;
import dev.jtblgen.lang.LoadResult;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.diagnostic.DiagnosticRenderer;
import dev.jtblgen.lang.diagnostic.Note;
import dev.jtblgen.loader.internal.JavaCheck;
import dev.jtblgen.outputs.internal.GeneratedFiles;
import dev.jtblgen.outputs.internal.SourceChanges;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** {@code --gen-java}, and the options that name single emitters. */
final class JavaAction implements Action {
  private static final Option ALL =
      Option.flag("gen-java", "Generate a target as Java, with every emitter that applies");
  private static final Option PACKAGE =
      Option.valued("package", "NAME", "The package of the generated Java");
  static final Option CHECK =
      Option.flag("check", "Write nothing, but fail if a file is not what would be written");

  private final Map<Option, Emitter> emitters = new LinkedHashMap<>();

  JavaAction() {
    add("gen-subtarget", "features and processors", Emitter.SUBTARGET);
    add("gen-register-info", "registers", Emitter.REGISTER_INFO);
    add("gen-instr-info", "instructions", Emitter.INSTRUCTION_INFO);
    add("gen-asm-writer", "assembly writers", Emitter.ASM_WRITER);
    // One table serves all three.
    add("gen-emitter", "table for the encoder", Emitter.ASSEMBLY);
    add("gen-disassembler", "table for the decoder", Emitter.ASSEMBLY);
    add("gen-asm-matcher", "table for the assembler", Emitter.ASSEMBLY);
    add("gen-callingconv", "calling conventions", Emitter.CALLING_CONVENTIONS);
    add("gen-dag-isel", "selector and expander", Emitter.SELECTOR);
    add("gen-searchable-tables", "searchable tables and mappings", Emitter.SEARCHABLE_TABLES);
  }

  private void add(String name, String what, Emitter emitter) {
    emitters.put(Option.flag(name, "Generate only the " + what + "; these combine"), emitter);
  }

  @Override
  public List<Option> selectors() {
    return Stream.concat(Stream.of(ALL), emitters.keySet().stream()).toList();
  }

  @Override
  public List<Option> settings() {
    return List.of(PACKAGE, CHECK);
  }

  @Override
  public int run(Invocation invocation) {
    Arguments arguments = invocation.arguments();
    String packageName = arguments.required(PACKAGE, ALL);
    Path folder = invocation.outputFolder(ALL);
    Set<Emitter> named = EnumSet.noneOf(Emitter.class);
    emitters.keySet().stream().filter(arguments::has).map(emitters::get).forEach(named::add);
    LoadResult loaded = invocation.loadSilently(arguments.input(0));
    WarningSummary summary = new WarningSummary(invocation.silenced());
    UnaryOperator<List<Diagnostic>> shown =
        all -> arguments.has(Invocation.ALL_WARNINGS) ? all : summary.fold(all, loaded.records());
    // A warning about the language may explain an error in it.
    if (invocation.report(
        loaded.hasErrors() ? loaded.diagnostics() : shown.apply(loaded.diagnostics()))) {
      return 1;
    }
    invocation.stage("generating Java");
    GeneratedClasses java = Generator.generate(loaded.records(), packageName, named);
    invocation.endPhase("Generate Java");
    invocation.report(shown.apply(java.diagnostics()));
    invocation.report(summary.summary(Invocation.ALL_WARNINGS.toString()));
    if (java.hasErrors()) {
      return 1;
    }
    try {
      SourceChanges changes = compare(folder, java, named.isEmpty());
      // Single emitters make classes that do not compile alone, and LLVM's targets hold no Java.
      if (!changes.isEmpty()
          && named.isEmpty()
          && java.classes().containsKey(java.targetName() + "Selector")) {
        invocation.stage("checking the description's Java");
        if (invocation.report(JavaCheck.of(java))) {
          return 1;
        }
        invocation.endPhase("Check Java");
      }
      if (!arguments.has(CHECK)) {
        try (Outputs outputs = new Outputs(invocation.console())) {
          changes.apply(outputs.transaction(), () -> invocation.addDependencies(outputs));
        }
        invocation.endPhase("Write output");
      } else if (!changes.isEmpty()) {
        reportStale(changes, invocation);
        return 1;
      }
      return 0;
    } catch (IOException failure) {
      throw new CommandException(SourceChanges.explain(folder, failure));
    }
  }

  private void reportStale(SourceChanges changes, Invocation invocation) {
    Diagnostic stale = Diagnostic.error("stale", changes.summary());
    String details = changes.details(updateCommand(invocation.arguments()));
    if (invocation.renderer() == DiagnosticRenderer.JSON) {
      invocation.report(List.of(stale.withNotes(List.of(Note.of(details)))));
    } else {
      invocation.report(List.of(stale));
      invocation.console().err().println(details);
    }
  }

  /** Other targets may share the folder, so an orphan is one from this root file and package. */
  private static SourceChanges compare(Path folder, GeneratedClasses java, boolean isWholeTarget)
      throws IOException {
    Path packageFolder = Path.of("", java.packageName().split("\\.", -1));
    Map<Path, String> files = new TreeMap<>();
    java.classes().forEach((name, text) -> files.put(packageFolder.resolve(name + ".java"), text));
    if (isWholeTarget) {
      String header = files.values().iterator().next().lines().findFirst().orElseThrow();
      List<Path> earlier = GeneratedFiles.withHeader(folder.resolve(packageFolder), header);
      return SourceChanges.of(folder, files, earlier.stream().map(packageFolder::resolve).toList());
    }
    return SourceChanges.of(folder, files, List.of());
  }

  /** This command without {@code --check}. */
  private String updateCommand(Arguments arguments) {
    List<String> words = new ArrayList<>(List.of("jtblgen"));
    selectors().stream().filter(arguments::has).forEach(option -> words.add(option.toString()));
    for (Option option :
        List.of(PACKAGE, Invocation.INCLUDE, Invocation.DEFINE, Invocation.OUTPUT)) {
      arguments.values(option).forEach(value -> words.add(option + " " + quote(value)));
    }
    words.add(quote(arguments.input(0)));
    return String.join(" ", words);
  }

  private static String quote(String word) {
    return word.matches("[\\w./=+:,@-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
