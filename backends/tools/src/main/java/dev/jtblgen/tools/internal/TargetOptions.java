package dev.jtblgen.tools.internal;

import static java.util.stream.Collectors.joining;

import dev.jtblgen.cli.internal.command.Arguments;
import dev.jtblgen.cli.internal.command.CommandException;
import dev.jtblgen.cli.internal.command.Console;
import dev.jtblgen.cli.internal.command.Option;
import dev.jtblgen.cli.internal.command.SubtargetOptions;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.loader.internal.CodeFailure;
import dev.jtblgen.loader.internal.DescriptionLoader;
import dev.jtblgen.loader.internal.JarLoader;
import dev.jtblgen.loader.internal.LoadException;
import dev.jtblgen.loader.internal.Request;
import dev.jtblgen.mc.registry.Target;
import dev.jtblgen.mc.registry.TargetRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The flags by which the commands choose a subtarget, or load a target that is not built in. */
final class TargetOptions {

  private static final Option DESCRIPTION =
      Option.valued("td", "FILE.td", "Generate, compile and use the target that this describes");
  static final Option INCLUDE = Option.joinable("I", "DIR", "Look for included files in DIR");
  private static final Option DEFINE =
      Option.joinable("D", "NAME", "Define a preprocessor macro for --td");
  private static final Option JAR =
      Option.valued("load", "JAR", "Use a target that was built with the annotation processor");

  private TargetOptions() {}

  /**
   * Refuses {@code -I} without {@code --td}, for a command in which only a description includes
   * files.
   */
  static void requireDescriptionForIncludes(Arguments arguments) {
    if (arguments.has(INCLUDE)) {
      arguments.required(DESCRIPTION, INCLUDE);
    }
  }

  /** Whether {@code --td} or {@code --load} is given. */
  static boolean loadsTarget(Arguments arguments) {
    return arguments.has(DESCRIPTION) || arguments.has(JAR);
  }

  /** Returns a command's own options, followed by the shared ones. */
  static List<Option> after(Option... own) {
    List<Option> options = new ArrayList<>(List.of(own));
    options.addAll(
        List.of(
            SubtargetOptions.PROCESSOR,
            SubtargetOptions.FEATURES,
            DESCRIPTION,
            INCLUDE,
            DEFINE,
            JAR));
    return options;
  }

  /**
   * The targets of {@code --td} or {@code --load}; none if neither is given. Warnings are printed
   * here, and {@code Command} prints the exception that an error throws.
   */
  static List<Target> load(Arguments arguments, Console console) {
    if (arguments.has(DEFINE)) {
      arguments.required(DESCRIPTION, DEFINE);
    }
    try {
      console.inputs().addAll(JarLoader.files(arguments.values(JAR)));
      if (arguments.has(DESCRIPTION)) {
        return described(arguments, console);
      }
      return arguments.has(JAR) ? JarLoader.load(arguments.values(JAR)) : List.of();
    } catch (LoadException failure) {
      List<Diagnostic> all = new ArrayList<>(failure.diagnostics());
      int last = all.size() - 1;
      while (!all.get(last).isError()) {
        last--;
      }
      DiagnosticException end = new DiagnosticException(all.remove(last));
      console.err().print(console.renderer().render(all));
      throw end;
    }
  }

  /** Lists the loaded targets of a kind, or the built-in ones if no target is loaded. */
  static String list(List<Target> loaded, Class<? extends Target> kind) {
    return (loaded.isEmpty() ? TargetRegistry.load().targets() : loaded)
        .stream()
            .filter(kind::isInstance)
            .map(target -> "  %-9s %s\n".formatted(flagFor(target, loaded), target.description()))
            .collect(joining());
  }

  private static boolean readsStandardInput(Arguments arguments) {
    return arguments.value(DESCRIPTION).orElse("").equals("-");
  }

  /** The failure as an error in the description of {@code --td}, if the Java there caused it. */
  static RuntimeException blame(RuntimeException failure, Arguments arguments, Console console) {
    Optional<CodeFailure> inCode = CodeFailure.of(failure);
    return inCode.isEmpty() || !arguments.has(DESCRIPTION) || readsStandardInput(arguments)
        ? failure
        : new DiagnosticException(inCode.get().locate(request(arguments, console)));
  }

  private static Request request(Arguments arguments, Console console) {
    return new Request(
        console.read(arguments.value(DESCRIPTION).orElseThrow()),
        arguments.values(INCLUDE),
        arguments.values(DEFINE));
  }

  private static List<Target> described(Arguments arguments, Console console) {
    Request request = request(arguments, console);
    console.progress().stage("generating and compiling the target");
    DescriptionLoader.Loaded loaded =
        new DescriptionLoader(DescriptionLoader.cacheFolder(System.getenv()))
            .load(request, JarLoader.classes(arguments.values(JAR)));
    console.err().print(console.colored() ? loaded.coloredWarnings() : loaded.plainWarnings());
    console.inputs().addAll(loaded.included());
    return loaded.targets();
  }

  /** The only one of the loaded targets, or else the one that a name or triple stands for. */
  static Target choose(List<Target> loaded, Optional<String> nameOrTriple) {
    if (loaded.size() == 1) {
      return loaded.get(0);
    }
    String name = nameOrTriple.orElse("");
    String architecture = name.split("-", -1)[0];
    List<Target> fitting = new ArrayList<>();
    for (Target target : loaded) {
      if (name.equals(target.name())) {
        return target;
      } else if (architecture.equals(target.architecture())) {
        fitting.add(target);
      }
    }
    if (fitting.size() == 1) {
      return fitting.get(0);
    }
    throw new CommandException(
        (name.isEmpty() || !fitting.isEmpty()
                ? "several targets are loaded"
                : "no loaded target is '" + name + "'")
            + "; choose with -march from "
            + (fitting.isEmpty() ? loaded : fitting)
                .stream().map(target -> flagFor(target, loaded)).collect(joining(", ")));
  }

  /**
   * The value of {@code -march} for a target: its architecture, or its name if several loaded
   * targets share that architecture.
   */
  private static String flagFor(Target target, List<Target> loaded) {
    long alike =
        loaded.stream().filter(it -> it.architecture().equals(target.architecture())).count();
    return alike == 1 ? target.architecture() : target.name();
  }
}
