package dev.jtblgen.loader.internal;

import dev.jtblgen.emit.internal.generator.GeneratedClasses;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import java.util.List;

/** Checks the Java in a description with javac, before any source is written. */
public final class JavaCheck {
  private JavaCheck() {}

  /** The mistakes, each at its place in the description. A JVM with no compiler finds none. */
  public static List<Diagnostic> of(GeneratedClasses java) {
    return hasCompiler() ? Javac.check(java.standalone()) : List.of();
  }

  /** Whether this JVM has javac. Asking loads none of the compiler's classes. */
  public static boolean hasCompiler() {
    return ModuleLayer.boot().findModule("jdk.compiler").isPresent();
  }
}
