package dev.jtblgen.loader.internal;

import dev.jtblgen.emit.Emitter;
import dev.jtblgen.emit.GeneratedJava;
import dev.jtblgen.emit.JavaGenerator;
import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.lang.source.SourceFile;
import java.util.Set;

/** Generates all that a target needs in order to run. */
public final class WholeTarget {
  private static final String PACKAGE = "jtblgen.loaded";

  private WholeTarget() {}

  /**
   * Every emitter that applies; or an error, if the description's code is not Java.
   *
   * @throws LoadException if this JVM could not compile the result
   */
  public static GeneratedJava generate(RecordSet records, SourceFile root) {
    // Asked first, since a JVM with no compiler may also lack classes that the generator needs.
    if (ModuleLayer.boot().findModule("jdk.compiler").isEmpty()) {
      throw new LoadException(
          "no-compiler",
          "loading a description needs a Java compiler, and "
              + System.getProperty("java.home")
              + " has none; set JAVA_HOME to a JDK");
    }
    GeneratedJava java = JavaGenerator.generate(records, root, PACKAGE);
    // Asked for by name, the selector says why it was left out.
    return java.hasErrors() || java.classes().containsKey(java.targetName() + "Selector")
        ? java
        : JavaGenerator.generate(records, root, PACKAGE, Set.of(Emitter.SELECTOR));
  }
}
