package dev.jtblgen.loader.internal;

import dev.jtblgen.emit.internal.generator.Emitter;
import dev.jtblgen.emit.internal.generator.GeneratedClasses;
import dev.jtblgen.emit.internal.generator.Generator;
import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import java.util.List;
import java.util.Set;

/** Generates all that a target needs in order to run. */
public final class WholeTarget {
  static final String PACKAGE = Generator.LOADED_PACKAGE;

  private WholeTarget() {}

  /**
   * Runs every emitter that applies. The result has an error if the description's code is not Java.
   *
   * @throws LoadException if this JVM could not compile the result
   */
  public static GeneratedClasses generate(RecordSet records) {
    // This is checked first, since a JVM with no compiler may also lack classes that the generator
    // needs.
    if (!JavaCheck.hasCompiler()) {
      throw new LoadException(
          "no-compiler",
          "loading a description needs a Java compiler, and "
              + System.getProperty("java.home")
              + " has none; set JAVA_HOME to a JDK");
    }
    GeneratedClasses java = Generator.generate(records, PACKAGE, Set.of());
    // If the selector was left out, asking for it explicitly gives an error that says why.
    return java.hasErrors() || java.classes().containsKey(java.targetName() + "Selector")
        ? java
        : Generator.generate(records, PACKAGE, Set.of(Emitter.SELECTOR));
  }

  /**
   * The diagnostics, without the note about generated sources, which the user of a loaded target
   * never sees.
   */
  public static List<Diagnostic> problemsOf(GeneratedClasses java) {
    return java.diagnostics().stream()
        .filter(each -> !each.tag().equals(GeneratedClasses.WHOLE_COPY))
        .toList();
  }
}
