package dev.jtblgen.mc.instruction;

/** The place in the compiler's input that an instruction came from. */
public interface SourcePosition {
  /** The name that the input was read under. */
  String file();

  /** The line, counted from 1. */
  int line();

  /** The column in bytes, counted from 1. */
  int column();
}
