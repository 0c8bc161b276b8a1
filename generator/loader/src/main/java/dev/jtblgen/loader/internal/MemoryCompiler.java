package dev.jtblgen.loader.internal;

import dev.jtblgen.emit.internal.generator.GeneratedClasses;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.loader.internal.incremental.Build;
import dev.jtblgen.loader.internal.incremental.Recompilation;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Compiles generated Java without touching the disk. */
final class MemoryCompiler {
  private MemoryCompiler() {}

  /**
   * Compiles what {@code before} does not already hold.
   *
   * @param earlier what a {@link LoadException} lists before the compiler's errors
   */
  static Build compile(GeneratedClasses java, Build before, List<Diagnostic> earlier) {
    Recompilation plan = new Recompilation(before, java.packageName(), java.classes());
    Map<String, byte[]> classes = new TreeMap<>();
    List<Diagnostic> errors = plan.work().isEmpty() ? List.of() : Javac.run(java, plan, classes);
    if (!errors.isEmpty()) {
      throw new LoadException(Stream.concat(earlier.stream(), errors.stream()).toList());
    }
    return plan.finish(classes);
  }
}
