package dev.jtblgen.iss.internal.interpret;

/**
 * Handles the effects that reach outside the processor. A method may throw to abandon the
 * instruction.
 */
public interface Environment {
  /** Serves a system call. */
  void systemCall();

  /** Ends the program after this instruction. */
  void halt();

  /** Stops the program as faulty. */
  void trap();
}
