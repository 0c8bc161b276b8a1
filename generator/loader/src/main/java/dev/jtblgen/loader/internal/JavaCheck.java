package dev.jtblgen.loader.internal;

import dev.jtblgen.emit.internal.generator.GeneratedClasses;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import java.util.List;

/** Has the compiler judge the Java that a description holds, before any source is written. */
public final class JavaCheck {
  private JavaCheck() {}

  /** The mistakes, each at its place in the description. A JVM with no compiler finds none. */
  public static List<Diagnostic> of(GeneratedClasses java) {
    return ModuleLayer.boot().findModule("jdk.compiler").isPresent()
        ? Javac.check(java.standalone())
        : List.of();
  }
}
