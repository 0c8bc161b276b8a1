package dev.jtblgen.codegen;

import java.util.function.Supplier;

/** Hears what happens while a module is compiled, on the thread that compiles it. */
public interface CompileListener {
  /** A whole diagnostic: place, reason, source line and caret. */
  default void warning(String diagnostic) {}

  /** A pass has run. The text of the code is made only if asked for, during this call. */
  default void afterPass(String pass, Supplier<String> code) {}
}
