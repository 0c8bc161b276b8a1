package dev.jtblgen.verify.internal;

import dev.jtblgen.emit.internal.generator.GeneratedClasses;
import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.source.Span;
import dev.jtblgen.loader.internal.JavaCheck;
import dev.jtblgen.loader.internal.LoadException;
import dev.jtblgen.loader.internal.StandInTarget;
import dev.jtblgen.loader.internal.WholeTarget;
import dev.jtblgen.mc.registry.TargetTables;
import dev.jtblgen.model.internal.TargetModel;
import dev.jtblgen.model.internal.TargetReader;
import dev.jtblgen.verify.internal.machine.Processor;
import dev.jtblgen.verify.internal.machine.Target;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Takes records to the checked target, and compiles its behaviours if it has any. */
final class Targets {
  private Targets() {}

  static Target read(RecordSet records) {
    if (!JavaCheck.hasCompiler()) {
      String message =
          "verify needs a Java compiler, and "
              + System.getProperty("java.home")
              + " has none; set JAVA_HOME to a JDK";
      throw new VerifyException(List.of(Diagnostic.error("no-compiler", message)));
    }
    Span start = new Span(records.rootFile(), 0, 0);
    TargetReader.Outcome outcome =
        TargetReader.read(records, start, Set.of(TargetReader.Part.EVERYTHING));
    TargetModel model = outcome.target().orElseThrow(() -> new VerifyException(outcome.problems()));
    if (!model.codeIsJava()) {
      String message =
          "the patterns of this description have C++ in them, so they cannot be checked";
      throw new VerifyException(List.of(Diagnostic.error("code-is-not-java", start, message)));
    }

    return new Target(
        records, model, model.behaviours().isPresent() ? compile(records) : Optional.empty());
  }

  private static Optional<Processor> compile(RecordSet records) {
    try {
      GeneratedClasses java = WholeTarget.generate(records);
      if (java.hasErrors()) {
        throw new VerifyException(WholeTarget.problemsOf(java));
      }
      TargetTables tables = new StandInTarget(java).tables("", "");
      return tables.behaviours().map(behaviours -> new Processor(tables, behaviours));
    } catch (LoadException failure) {
      throw new VerifyException(failure.diagnostics());
    }
  }
}
