package dev.jtblgen.sim.internal.machine;

/** An error at a place in a program or a launch file. */
public final class Fault extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Location location;
  private final String reason;
  private final boolean isUnsupported;
  private String note = "";

  Fault(Location location, String reason, boolean isUnsupported) {
    super(reason);
    this.isUnsupported = isUnsupported;
    this.location = location;
    this.reason = reason;
  }

  public Location location() {
    return location;
  }

  public String reason() {
    return reason;
  }

  /** Whether the text may be valid, and only jsim cannot run it. */
  public boolean isUnsupported() {
    return isUnsupported;
  }

  /** Adds a second place to the report. */
  Fault withNote(Location place, String remark) {
    note = "\n" + place.render("note", remark);
    return this;
  }

  /** The whole report: each place with its message, its line and a caret. */
  public String render() {
    return location.render("error", reason) + note;
  }
}
