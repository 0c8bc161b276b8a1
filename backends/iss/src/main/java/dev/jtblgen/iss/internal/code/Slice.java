package dev.jtblgen.iss.internal.code;

/** How much translated code may still run, and how far it came if an access failed. */
public final class Slice {
  /** The value of {@link #failedSite} while all is well. */
  public static final int NO_SITE = -1;

  /** Falls by one for each instruction. Once it is not positive, no loop goes round again. */
  public int fuel;

  /** The cycles so far, less one for each instruction. */
  public long extraCycles;

  public int failedSite = NO_SITE;
  public int fuelAtFailure;

  /** Whether the last branch with a delay slot was taken. */
  public boolean jumps;

  public long target;

  /** Starts with no fuel. */
  public Slice() {}

  /** Called by translated code when it leaves. */
  public void leave(int fuelLeft, long moreCycles) {
    fuel = fuelLeft;
    extraCycles += moreCycles;
  }

  /** Called by translated code when an access needs the interpreter. */
  public void fail(int site, int fuelLeft, long moreCycles, int jump, long jumpTarget) {
    leave(0, moreCycles);
    failedSite = site;
    fuelAtFailure = fuelLeft;
    jumps = jump != 0;
    target = jumpTarget;
  }
}
