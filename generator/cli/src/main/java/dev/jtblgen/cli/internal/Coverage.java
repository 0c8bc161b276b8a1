package dev.jtblgen.cli.internal;

import dev.jtblgen.cli.internal.command.Arguments;
import dev.jtblgen.cli.internal.command.CommandException;
import dev.jtblgen.cli.internal.command.SubtargetOptions;
import dev.jtblgen.codegen.CodeGenTarget;
import dev.jtblgen.codegen.MachineOptions;
import dev.jtblgen.codegen.internal.coverage.CoverageReport;
import dev.jtblgen.codegen.internal.coverage.Subject;
import dev.jtblgen.emit.internal.generator.GeneratedClasses;
import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.loader.internal.LoadException;
import dev.jtblgen.loader.internal.StandInTarget;
import dev.jtblgen.loader.internal.WholeTarget;
import dev.jtblgen.mc.InvalidTargetException;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.registry.DescribedTarget;
import dev.jtblgen.outputs.internal.Content;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Compiles a description, and has the code generator examine its subtargets. */
final class Coverage {
  /** How a predicate asks which buffer an access goes through. */
  private static final Pattern RESOURCE_TEST =
      Pattern.compile("resource\\(\\)\\s*\\.is\\(\"([^\"\\\\]*)\"\\)");

  private Coverage() {}

  static int run(Invocation invocation) {
    Arguments arguments = invocation.arguments();
    Optional<String> processor = arguments.value(SubtargetOptions.PROCESSOR);
    String features = SubtargetOptions.features(arguments);
    Optional<RecordSet> records = invocation.load();
    if (records.isEmpty()) {
      return 1;
    }
    try {
      invocation.stage("generating and compiling Java");
      GeneratedClasses java = WholeTarget.generate(records.get()).standalone();
      if (invocation.report(WholeTarget.problemsOf(java))) {
        return 1;
      }
      StandInTarget target = new StandInTarget(java);
      invocation.endPhase("Generate and compile Java");
      if (SubtargetOptions.asksForHelp(arguments)) {
        invocation.writeOutput(Content.of(target.features().help()));
        return 0;
      }
      invocation.stage("trying each operation");
      String report = CoverageReport.of(subjects(java, target, processor, features));
      String hooks = String.join(", ", target.consultedHooks());
      invocation.endPhase("Probe");
      invocation.writeOutput(
          Content.of(
              hooks.isEmpty()
                  ? report
                  : report + "\nPatterns that use these hooks were left out: " + hooks + "\n"));
      return 0;
    } catch (LoadException failure) {
      invocation.report(failure.diagnostics());
      return 1;
    } catch (InvalidTargetException unknown) {
      throw new CommandException(String.valueOf(unknown.getMessage()));
    }
  }

  private static Map<String, Subject> subjects(
      GeneratedClasses java, StandInTarget target, Optional<String> only, String features) {
    List<String> kinds =
        java.classes().values().stream()
            .flatMap(text -> RESOURCE_TEST.matcher(text).results())
            .map(match -> match.group(1))
            .distinct()
            .sorted()
            .toList();
    List<String> processors = only.map(List::of).orElse(target.features().processors());
    Optional<DescribedTarget> described = target.described();
    Map<String, Subject> subjects = new LinkedHashMap<>();
    for (String processor : processors.isEmpty() ? List.of("") : processors) {
      Optional<MachineDescription> machine =
          described.flatMap(it -> it.machine(processor, features));
      MachineOptions options =
          MachineOptions.DEFAULT.withProcessor(processor).withFeatures(features);
      subjects.put(
          (processor.isEmpty() ? java.targetName() : processor)
              + (features.isEmpty() ? "" : " with " + features),
          new Subject(
              target.tables(processor, features),
              machine,
              machine
                  .flatMap(it -> described)
                  .map(it -> CodeGenTarget.of(it).createMachine(options)),
              kinds));
    }
    return subjects;
  }
}
