package dev.jtblgen.loader.internal;

import dev.jtblgen.emit.internal.generator.GeneratedClasses;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import java.util.Optional;

/**
 * Traces an exception that was thrown by the Java in a loaded description to its place in the
 * description.
 */
public final class CodeFailure {
  private static final String PREFIX = WholeTarget.PACKAGE + ".";

  private final Throwable failure;
  private final StackTraceElement frame;

  private CodeFailure(Throwable failure, StackTraceElement frame) {
    this.failure = failure;
    this.frame = frame;
  }

  /**
   * Returns empty unless the exception came from generated code, or from the JDK or the runtime
   * when generated code called them.
   */
  public static Optional<CodeFailure> of(Throwable failure) {
    for (StackTraceElement frame : failure.getStackTrace()) {
      String name = frame.getClassName();
      if (name.startsWith(PREFIX)) {
        return Optional.of(new CodeFailure(failure, frame));
      } else if (!name.matches("(java|jdk|dev\\.jtblgen\\.mc)\\..*|.*\\.GraphNode")) {
        break;
      }
    }
    return Optional.ofNullable(failure.getCause()).flatMap(CodeFailure::of);
  }

  /**
   * Generates the target's Java again, since the cache does not map that Java to the description.
   */
  public Diagnostic locate(Request request) {
    String message = "the description's Java threw " + failure;
    GeneratedClasses java = DescriptionCompiler.sources(request);
    String name = frame.getClassName().substring(PREFIX.length()).replaceFirst("\\$.*", "");
    int lineStart =
        java.classes()
            .getOrDefault(name, "")
            .lines()
            .limit(Math.max(0, frame.getLineNumber() - 1))
            .mapToInt(line -> line.length() + 1)
            .sum();
    return java.origin(name, lineStart)
        .map(origin -> origin.error("java", message))
        .orElseGet(() -> Diagnostic.error("java", message));
  }
}
