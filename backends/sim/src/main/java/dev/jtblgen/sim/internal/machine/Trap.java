package dev.jtblgen.sim.internal.machine;

/** An error of a running instruction. The scheduler adds the place and the thread. */
public final class Trap extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String reason;

  public Trap(String reason) {
    super(reason);
    this.reason = reason;
  }

  public String reason() {
    return reason;
  }
}
