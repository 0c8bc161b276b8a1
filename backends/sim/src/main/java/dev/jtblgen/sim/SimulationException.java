package dev.jtblgen.sim;

import dev.jtblgen.sim.internal.machine.Fault;

/**
 * A program or a launch was refused, or a thread did something invalid. The message is {@code
 * file:line:col: error: reason}, followed by the source line and a caret. For a data race, a note
 * in the same form shows the other access.
 */
public final class SimulationException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int line;
  private final int column;
  private final String reason;

  SimulationException(Fault fault) {
    super(fault.render());
    this.line = fault.location().line();
    this.column = fault.location().column();
    this.reason = fault.reason();
  }

  /** The line, from 1. */
  public int line() {
    return line;
  }

  /** The column, from 1. */
  public int column() {
    return column;
  }

  /** The cause without its place. An error of a running thread ends by naming the thread. */
  public String reason() {
    return reason;
  }
}
