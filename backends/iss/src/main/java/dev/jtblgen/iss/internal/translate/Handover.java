package dev.jtblgen.iss.internal.translate;

import dev.jtblgen.iss.internal.code.CodeCache;
import dev.jtblgen.iss.internal.code.Counter;
import dev.jtblgen.iss.internal.code.Dispatcher;
import dev.jtblgen.iss.internal.interpret.Core;

/**
 * Moves a run between the interpreter and translated code. Translated code changes only cells and
 * plain memory. For anything else it returns to the interpreter, with the state and the counts as
 * they were before the instruction. The calls that translated code has made stay open on the JVM's
 * stack meanwhile.
 */
public final class Handover {
  /** Translated code comes back after about this many instructions, to notice an interruption. */
  private static final int SLICE = 1 << 18;

  /** The most instructions that run beyond the fuel, if calls test the counter. */
  private static final int OVERRUN = RegionPlanner.MOST_INSTRUCTIONS;

  /**
   * The most instructions that run beyond the fuel if calls do not test the counter. Calls test it
   * only near the limit of a run, so in most runs the JIT never sees that test fail.
   */
  private static final int DEEP_OVERRUN = OVERRUN * (Dispatcher.MOST_DEPTH + 1);

  private final Core core;
  private final Translator translator;
  private final Driver driver;
  private final Dispatcher dispatcher;
  private long limit;
  private long startCounter;
  private boolean mustInterpret;
  private boolean isUnwinding;

  /** The interpreter's loop. */
  public interface Driver {
    /**
     * Runs until control is at a return address and translated code {@linkplain #mayEnter may be
     * entered}. Returns false instead if the run must stop, or if {@link #isUnwinding}.
     */
    boolean runUntil(long returnAddress, int depth);
  }

  /** Starts in the interpreter. */
  public Handover(Core core, CodeCache code, Translator translator, Driver driver) {
    this.core = core;
    this.translator = translator;
    this.driver = driver;
    dispatcher = new Dispatcher(code, this::interpretUntil);
  }

  /**
   * Starts again with no open call, for a run that ends when the core's count of instructions
   * reaches a limit.
   */
  public void reset(long instructionLimit) {
    limit = instructionLimit;
    isUnwinding = false;
  }

  /** Whether the open calls are being unwound. */
  public boolean isUnwinding() {
    return isUnwinding;
  }

  /** Whether translated code may run next. */
  public boolean mayEnter() {
    return !mustInterpret && !core.isInDelaySlot && limit - core.instructions > OVERRUN;
  }

  /** Says that the interpreter has run an instruction. */
  public void noteInterpreted() {
    mustInterpret = false;
  }

  /** Runs translated code from the program counter, for as long as it can. */
  public void run(long returnAddress, int depth) {
    translator.epoch();
    enter();
    long pc = dispatcher.dispatch(core.pc, returnAddress, depth);
    if (!isUnwinding) {
      leave(pc);
    }
  }

  private boolean interpretUntil(long returnAddress, long pc, int depth) {
    if (isUnwinding) {
      return false;
    }
    leave(pc);
    int epoch = translator.epoch();
    if (depth < Dispatcher.MOST_DEPTH
        && driver.runUntil(returnAddress, depth)
        && translator.epoch() == epoch) {
      enter();
      return true;
    }
    isUnwinding = true;
    dispatcher.counter = -1;
    return false;
  }

  private void enter() {
    long left = limit - core.instructions;
    startCounter = Counter.withFuel((int) Math.min(SLICE, left - OVERRUN));
    dispatcher.counter = startCounter;
    dispatcher.floor = left > SLICE + DEEP_OVERRUN ? Long.MIN_VALUE : 0;
    translator.cellFile().copyFrom(core.cells);
  }

  private void leave(long pc) {
    translator.cellFile().copyTo(core.cells);
    core.pc = pc;
    long counter = dispatcher.counter;
    Dispatcher.Failure failure = dispatcher.failure;
    if (failure != null) {
      dispatcher.failure = null;
      mustInterpret = true;
      Region region = translator.region(failure.code());
      Region.Site site = region.sites.get(failure.site());
      core.pc = site.instruction().address;
      core.isInDelaySlot = site.isDelaySlot() && failure.jumps();
      core.afterDelaySlot = failure.target();
      counter -= site.block().chargeFrom(site.index());
      region.uncount(site);
    }
    core.instructions += Counter.instructions(startCounter, counter);
    core.cycles += Counter.cycles(counter);
  }
}
