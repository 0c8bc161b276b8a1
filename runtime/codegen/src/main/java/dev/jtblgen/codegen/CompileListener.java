package dev.jtblgen.codegen;

import java.util.List;
import java.util.function.Supplier;

/** Receives the events of a compilation, on the thread that compiles the module. */
public interface CompileListener {
  /** A whole diagnostic: place, reason, source line and caret. */
  default void warning(String diagnostic) {}

  /**
   * The passes of these names are about to run, in this order. Which passes there are depends on
   * the target and the options. A target that tries several processors calls this method once for
   * each.
   */
  default void beforePasses(List<String> names) {}

  /** A pass has run. The text of the code is made only if asked for, during this call. */
  default void afterPass(String pass, Supplier<String> code) {}
}
