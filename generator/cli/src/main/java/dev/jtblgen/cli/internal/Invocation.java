package dev.jtblgen.cli.internal;

import dev.jtblgen.cli.internal.command.Arguments;
import dev.jtblgen.cli.internal.command.CommandException;
import dev.jtblgen.cli.internal.command.Console;
import dev.jtblgen.cli.internal.command.Option;
import dev.jtblgen.cli.internal.command.OutputFile;
import dev.jtblgen.cli.internal.command.Outputs;
import dev.jtblgen.lang.LoadResult;
import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.lang.TableGen;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.diagnostic.DiagnosticRenderer;
import dev.jtblgen.lang.diagnostic.Severity;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.outputs.internal.Content;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** One run of jtblgen: its arguments and streams, and the steps that its actions share. */
final class Invocation {
  static final Option INCLUDE = Option.joinable("I", "DIR", "Look for included files in DIR");
  static final Option DEFINE = Option.joinable("D", "NAME", "Define a preprocessor macro");
  static final Option OUTPUT = Option.valued("o", "FILE", "Write to FILE, not to standard output");
  static final Option DEPENDENCIES =
      Option.valued("d", "FILE", "Write a Makefile rule that lists the included files");
  static final Option IF_CHANGED =
      Option.flag("write-if-changed", "Leave an output alone if its bytes would not change");
  static final Option NO_UNUSED =
      Option.flag("no-warn-on-unused-template-args", "Do not warn about unused template arguments");
  static final Option NO_WARN =
      Option.valued("no-warn", "TAG,...", "Do not show the warnings with these tags");
  static final Option TIME = Option.flag("time-phases", "Report the time that each phase took");
  static final Option FORMAT =
      Option.valued(
          "diagnostics", "FORMAT", "Show diagnostics as text (the default), plain, color or json");
  static final Option COLOR = Option.flag("color", "The same as --diagnostics=color");

  static final Option ALL_WARNINGS =
      Option.flag(
          "all-warnings", "Under LLVM's Target.td, list the warnings rather than count them");
  static final Option CLASS = Option.valued("class", "CLASS", "The class for --print-enums");

  /** What any action accepts. As in llvm-tblgen, that includes {@code --class}. */
  static final List<Option> OPTIONS =
      List.of(
          INCLUDE,
          DEFINE,
          OUTPUT,
          DEPENDENCIES,
          IF_CHANGED,
          CLASS,
          NO_UNUSED,
          NO_WARN,
          ALL_WARNINGS,
          TIME,
          FORMAT,
          COLOR);

  private final Arguments arguments;
  private final Console console;
  private final DiagnosticRenderer renderer;
  private final Set<String> silenced = new HashSet<>();
  private final PhaseTimer timer = new PhaseTimer();
  private final Set<String> otherInputs = new TreeSet<>();
  private List<SourceFile> sources = List.of();

  Invocation(Arguments arguments, Console console) {
    this.arguments = arguments;
    this.console = console;
    String format = arguments.value(FORMAT).orElse(arguments.has(COLOR) ? "color" : "text");
    this.renderer =
        switch (format) {
          case "text" -> console.renderer();
          case "plain" -> DiagnosticRenderer.PLAIN;
          case "color" -> DiagnosticRenderer.COLOR;
          case "json" -> DiagnosticRenderer.JSON;
          default ->
              throw new CommandException(
                  FORMAT + " takes text, plain, color or json, not '" + format + "'");
        };
    for (String tags : arguments.values(NO_WARN)) {
      silenced.addAll(Arrays.asList(tags.split(",", -1)));
    }
    if (arguments.has(NO_UNUSED)) {
      silenced.add("unused-template-argument");
    }
    if (arguments.has(DEPENDENCIES) && arguments.value(OUTPUT).orElse("-").equals("-")) {
      throw new CommandException("the option -d must be used together with -o");
    }
  }

  Arguments arguments() {
    return arguments;
  }

  Console console() {
    return console;
  }

  DiagnosticRenderer renderer() {
    return renderer;
  }

  /** Loads the input file and shows its diagnostics. Empty if there was an error. */
  Optional<RecordSet> load() {
    return load(arguments.input(0));
  }

  /** Loads a file with this run's folders and macros. Empty if there was an error. */
  Optional<RecordSet> load(String file) {
    LoadResult result = loadSilently(file);
    return report(result.diagnostics()) ? Optional.empty() : Optional.of(result.records());
  }

  /** The tags of the warnings that are not wanted. */
  Set<String> silenced() {
    return Set.copyOf(silenced);
  }

  /** Loads a file, and leaves its diagnostics to the caller. */
  LoadResult loadSilently(String file) {
    TableGen loader = TableGen.loader();
    for (String folder : arguments.values(INCLUDE)) {
      loader = loader.withIncludeFolder(Path.of(folder));
    }
    for (String macro : arguments.values(DEFINE)) {
      loader = loader.withMacro(macro);
    }
    stage("reading " + file);
    LoadResult result = loader.load(console.read(file));
    sources = result.sources();
    console.addInputs(sources);
    endPhase("Parse, build records");
    stage("working on the records");
    return result;
  }

  /** Lists more files in the rule of {@code -d}. */
  void dependOn(List<SourceFile> files) {
    console.addInputs(files);
    files.stream()
        .filter(file -> file.path().isPresent())
        .forEach(file -> otherInputs.add(file.name()));
  }

  /** Shows diagnostics, and says whether any is an error. */
  boolean report(List<Diagnostic> diagnostics) {
    boolean failed = false;
    for (Diagnostic diagnostic : diagnostics) {
      failed |= diagnostic.isError();
      if (diagnostic.severity() != Severity.WARNING || !silenced.contains(diagnostic.tag())) {
        console.err().print(renderer.render(diagnostic));
      }
    }
    return failed;
  }

  /** Writes the one output of an action to {@code -o} or standard output, and then {@code -d}. */
  void writeOutput(Content content) {
    stage("writing");
    try (Outputs outputs = new Outputs(console)) {
      OutputFile output = outputs.open(arguments.value(OUTPUT).orElse("-"));
      Optional<OutputFile> rule = arguments.value(DEPENDENCIES).map(outputs::open);
      output.write(content, arguments.has(IF_CHANGED));
      if (rule.isPresent()) {
        rule.get().write(dependencies());
      }
      outputs.commit();
    }
    endPhase("Write output");
  }

  /** The folder that {@code -o} names, for an action that writes several files. */
  Path outputFolder(Option action) {
    String output = arguments.required(OUTPUT, action);
    if (output.equals("-")) {
      throw new CommandException(action + " writes several files, so -o must name a folder");
    }
    return Path.of(output);
  }

  /** Adds the file of {@code -d}, if asked for, to the outputs of an action that fills a folder. */
  void addDependencies(Outputs outputs) {
    arguments.value(DEPENDENCIES).ifPresent(file -> outputs.open(file).write(dependencies()));
  }

  private Content dependencies() {
    Set<String> included = new TreeSet<>(otherInputs);
    for (SourceFile source : sources) {
      if (source.includedFrom().isPresent() && source.path().isPresent()) {
        included.add(source.name());
      }
    }
    StringBuilder rule =
        new StringBuilder(escapeForMake(arguments.required(OUTPUT, DEPENDENCIES))).append(':');
    for (String file : included) {
      rule.append(' ').append(escapeForMake(file));
    }
    return Content.of(rule.append('\n').toString());
  }

  private static String escapeForMake(String file) {
    return file.replace(" ", "\\ ").replace("#", "\\#").replace("$", "$$");
  }

  /** Tells the terminal what a long run does from now on. */
  void stage(String text) {
    console.progress().stage(text);
  }

  /** Names the time since the previous phase ended, for {@code --time-phases}. */
  void endPhase(String name) {
    timer.endPhase(name);
  }

  void reportTimes() {
    if (arguments.has(TIME)) {
      console.err().print(timer.report());
    }
  }
}
