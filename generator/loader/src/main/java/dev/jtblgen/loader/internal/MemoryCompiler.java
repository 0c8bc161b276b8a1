package dev.jtblgen.loader.internal;

import dev.jtblgen.emit.internal.generator.GeneratedClasses;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.loader.internal.baseline.BaselineCompiler;
import dev.jtblgen.loader.internal.baseline.syntax.Declined;
import dev.jtblgen.mc.ValueType;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Compiles generated Java without touching the disk, and without javac if it can. */
final class MemoryCompiler {
  private static final String RUNTIME = ValueType.class.getPackageName() + ".";

  private MemoryCompiler() {}

  /**
   * The class files, by binary name.
   *
   * @param earlier what a {@link LoadException} lists before the compiler's errors
   */
  static Map<String, byte[]> compile(GeneratedClasses java, List<Diagnostic> earlier) {
    try {
      return baseline(java);
    } catch (Declined declined) {
      return withJavac(java, earlier);
    }
  }

  /** Sees the classes that javac would: those of the runtime, and of an extended back end. */
  static Map<String, byte[]> baseline(GeneratedClasses java) {
    String stock = java.stockClass().orElse("");
    String stockPackage = stock.substring(0, Math.max(0, stock.lastIndexOf('.')));
    return BaselineCompiler.compile(
        java.classes().values(),
        MemoryCompiler.class.getClassLoader(),
        type -> type.getName().startsWith(RUNTIME) || type.getPackageName().equals(stockPackage));
  }

  static Map<String, byte[]> withJavac(GeneratedClasses java, List<Diagnostic> earlier) {
    Map<String, byte[]> classes = new TreeMap<>();
    List<Diagnostic> errors = Javac.run(java, classes);
    if (!errors.isEmpty()) {
      throw new LoadException(Stream.concat(earlier.stream(), errors.stream()).toList());
    }
    return classes;
  }
}
