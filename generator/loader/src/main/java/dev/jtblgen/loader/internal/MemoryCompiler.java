package dev.jtblgen.loader.internal;

import dev.jtblgen.emit.internal.generator.GeneratedClasses;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Compiles generated Java without touching the disk. */
final class MemoryCompiler {
  private MemoryCompiler() {}

  /**
   * The class files, by binary name.
   *
   * @param earlier what a {@link LoadException} lists before the compiler's errors
   */
  static Map<String, byte[]> compile(GeneratedClasses java, List<Diagnostic> earlier) {
    Map<String, byte[]> classes = new TreeMap<>();
    List<Diagnostic> errors = Javac.run(java, classes);
    if (!errors.isEmpty()) {
      throw new LoadException(Stream.concat(earlier.stream(), errors.stream()).toList());
    }
    return classes;
  }
}
