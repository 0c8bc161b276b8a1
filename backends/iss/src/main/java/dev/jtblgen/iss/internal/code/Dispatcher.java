package dev.jtblgen.iss.internal.code;

import org.jspecify.annotations.Nullable;

/**
 * Passes control from one translated region to the next. A call in the simulated program becomes a
 * call in the JVM, so that the host processor predicts the call and its return. A wrong guess at
 * what is a call does no harm: the caller resumes whenever control reaches its return address, and
 * holds no state meanwhile.
 */
public final class Dispatcher {
  /** The most calls that are open on the JVM's stack. */
  public static final int MOST_DEPTH = 200;

  /** What translated code returns after {@link #fail}, or when the open calls are being unwound. */
  public static final long NOWHERE = -1;

  /** The return address of code that nobody has called. */
  public static final long NO_CALLER = -2;

  /** See {@link Counter}. */
  public long counter;

  /** No call is made once the counter is below this. */
  public long floor;

  /** Where in its region the next {@link TranslatedCode#run} starts. */
  public int entry;

  public @Nullable Failure failure;

  private final CodeCache code;
  private final Supervisor supervisor;

  /**
   * An access that needs the interpreter.
   *
   * @param jumps whether the last branch with a delay slot was taken, to {@code target}
   */
  public record Failure(TranslatedCode code, int site, boolean jumps, long target) {}

  /** The interpreter, to which translated code falls back. */
  public interface Supervisor {
    /**
     * Runs the program from {@code pc} until it comes to a return address, and renews the fuel.
     *
     * @return false if all open calls must be unwound
     */
    boolean runUntil(long returnAddress, long pc, int depth);
  }

  /** Starts with no fuel. */
  public Dispatcher(CodeCache code, Supervisor supervisor) {
    this.code = code;
    this.supervisor = supervisor;
  }

  /** Runs regions until the return address, the end of the fuel or an address that has none. */
  public long dispatch(long start, long returnAddress, int depth) {
    long pc = start;
    while (pc != returnAddress && counter >= 0) {
      GuestInstruction instruction = code.find(pc);
      if (instruction == null || instruction.code == null || --instruction.visitsBeforeMerge <= 0) {
        break;
      }
      entry = instruction.entry;
      pc = instruction.code.run(this, depth);
    }
    return pc;
  }

  /**
   * Called by translated code. Returns the callee's code, or null if {@link #finishCall} must run
   * the whole call.
   */
  public @Nullable TranslatedCode startCall(GuestInstruction callee, int depth) {
    entry = callee.entry;
    return depth < MOST_DEPTH && counter >= floor ? callee.code : null;
  }

  /** Starts a call of a computed address. */
  public @Nullable TranslatedCode startCall(long address, int depth) {
    GuestInstruction callee = code.find(address);
    return callee == null ? null : startCall(callee, depth);
  }

  /**
   * Called by translated code. Runs the callee from where it has left its region until it returns.
   * The result is the counter, which is negative if the caller must leave at once.
   */
  public static long finishCall(long pc, Dispatcher self, long returnAddress, int depth) {
    long counter = self.counter;
    return pc == returnAddress && counter >= 0 ? counter : self.runCallee(pc, returnAddress, depth);
  }

  private long runCallee(long start, long returnAddress, int depth) {
    long pc = depth < MOST_DEPTH ? dispatch(start, returnAddress, depth) : start;
    boolean hasReturned = pc == returnAddress && counter >= 0;
    return hasReturned || supervisor.runUntil(returnAddress, pc, depth) ? counter : -1;
  }

  /** Called by translated code to report an access that has failed. */
  public long fail(TranslatedCode failed, int site, int jump, long target) {
    failure = new Failure(failed, site, jump != 0, target);
    return NOWHERE;
  }
}
