package dev.jtblgen.loader.internal;

import dev.jtblgen.emit.internal.generator.GeneratedClasses;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import java.util.Optional;

/** Traces an exception that a loaded description's own Java threw back to that code. */
public final class CodeFailure {
  private static final String PREFIX = WholeTarget.PACKAGE + ".";

  private final Throwable failure;
  private final StackTraceElement frame;

  private CodeFailure(Throwable failure, StackTraceElement frame) {
    this.failure = failure;
    this.frame = frame;
  }

  /** Empty unless generated code threw, or something that a description's code may call. */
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

  /** Generates the target again, since the cache keeps no places. */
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
