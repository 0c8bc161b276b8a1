package dev.jtblgen.emit;

import dev.jtblgen.emit.internal.generator.GeneratedClasses;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;

/** What {@link JavaGenerator} made. Immutable. */
public final class GeneratedJava {
  private final GeneratedClasses generated;

  GeneratedJava(GeneratedClasses generated) {
    this.generated = generated;
  }

  /** The package of every class. */
  public String packageName() {
    return generated.packageName();
  }

  /** The source text of each top-level class, by simple name; none after an error. */
  public SortedMap<String, String> classes() {
    return generated.classes();
  }

  /**
   * The simple name of the class to list in the service file of {@code TargetProvider}. There is
   * one if the description has a target that needs no hooks.
   */
  public Optional<String> provider() {
    return generated.provider();
  }

  /** Errors, warnings and notes about the description, in the order found. */
  public List<Diagnostic> diagnostics() {
    return generated.diagnostics();
  }

  /** Whether any diagnostic is an error. */
  public boolean hasErrors() {
    return generated.hasErrors();
  }
}
