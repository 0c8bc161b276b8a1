package dev.jtblgen.lang.internal.eval;

import dev.jtblgen.lang.internal.term.ClassCall;

/**
 * Tracks evaluation whose result may not be needed.
 *
 * <p>llvm-tblgen evaluates both arms of an undecided {@code !if} and every clause of a {@code
 * !cond}. That shows, because each class instance made there becomes a numbered def, so a load
 * starts out doing the same. But it also makes llvm-tblgen fail on some valid programs: an error in
 * a clause that is not taken, or a recursion whose guard is a field. On meeting either, the load
 * starts over in lazy mode, where such work is left undone. Since llvm-tblgen fails on such a
 * program, the numbers of anonymous defs need not match.
 */
public final class Speculation {
  /** Asks for the load to be repeated in lazy mode. */
  public static final class Restart extends RuntimeException {
    private static final long serialVersionUID = 1;

    Restart() {
      super(null, null, false, false);
    }
  }

  final boolean isLazy;

  /** The number of enclosing parts of a {@code !cond} that are known not to be taken. */
  public int untaken;

  /** The number of enclosing arms, in the current record, whose condition is not known yet. */
  int undecided;

  /** The number of instances of recursive classes being made that may not be needed. */
  int guesses;

  public Speculation(boolean isLazy) {
    this.isLazy = isLazy;
  }

  /**
   * Called when evaluation exceeds a limit. Restarts in lazy mode if that mode would have avoided
   * the work.
   */
  public void retryIfGuessing() {
    if (guesses > 0) {
      retryLazily();
    }
  }

  void retryLazily() {
    if (!isLazy) {
      throw new Restart();
    }
  }

  /** Whether an error here is to be ignored. */
  boolean forgivesError() {
    if (untaken > 0) {
      retryLazily();
    }
    return untaken > 0;
  }

  boolean postpones(ClassCall call) {
    return isLazy && (untaken > 0 || (undecided > 0 && call.target.template().isRecursive));
  }
}
