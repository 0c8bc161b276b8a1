package dev.jtblgen.mc.instruction;

import java.util.Optional;

/** The place in the compiler's input that an instruction came from. */
public interface SourcePosition {
  /** The name that the input was read under. */
  String file();

  /** The line, counted from 1. */
  int line();

  /** The column in bytes, counted from 1. */
  int column();

  /** The place in the program that the input was compiled from, if its debug information says. */
  default Optional<SourcePosition> origin() {
    return Optional.empty();
  }
}
