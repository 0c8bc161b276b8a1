package dev.jtblgen.lang.internal.eval;

/** Unwinds to the next item that can be evaluated on its own. Its cause has been reported. */
public final class Abort extends RuntimeException {
  private static final long serialVersionUID = 1;

  public Abort() {
    super(null, null, false, false);
  }
}
