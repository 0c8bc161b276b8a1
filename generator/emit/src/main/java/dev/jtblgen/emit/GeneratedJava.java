package dev.jtblgen.emit;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What the generator made.
 *
 * @param packageName the package of every class
 * @param classes the source text of each top-level class, by simple name; none after an error
 * @param diagnostics errors and warnings about the target, in the order found
 */
public record GeneratedJava(
    String packageName, SortedMap<String, String> classes, List<Diagnostic> diagnostics) {
  /** Copies the collections. */
  public GeneratedJava {
    classes = Collections.unmodifiableSortedMap(new TreeMap<>(classes));
    diagnostics = List.copyOf(diagnostics);
  }

  /** Whether any diagnostic is an error. */
  public boolean hasErrors() {
    return diagnostics.stream().anyMatch(Diagnostic::isError);
  }
}
