package dev.jtblgen.loader.internal;

import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Has javac compile a sample on another core while a description is read. javac spends much of its
 * first run in a JVM on loading and linking its own classes.
 */
final class WarmUp implements Runnable {
  /** The kinds of code that most edits change. */
  static final String SAMPLE =
      """
      package sample;
      import dev.jtblgen.mc.instruction.Opcode;
      import dev.jtblgen.mc.select.Node;
      import java.util.List;
      enum Sample implements Opcode {
        FIRST;
        List<String> select(Node root) {
          if (root.operandCount() != 1 || root.value() > 1L) return null;
          return switch (root.operation()) { case ADD -> List.of("a"); default -> null; };
        }
      }
      """;

  private static final AtomicBoolean HAS_STARTED = new AtomicBoolean();

  private WarmUp() {}

  static void start() {
    if (Runtime.getRuntime().availableProcessors() > 1
        && JavaCheck.hasCompiler()
        && !HAS_STARTED.getAndSet(true)) {
      Thread thread = new Thread(new WarmUp(), "javac warm-up");
      thread.setDaemon(true);
      thread.start();
    }
  }

  @Override
  public void run() {
    try {
      Javac.compiles("Sample", SAMPLE);
    } catch (RuntimeException | VirtualMachineError | LinkageError failure) {
      // The real run meets the same failure, and reports it.
    }
  }
}
