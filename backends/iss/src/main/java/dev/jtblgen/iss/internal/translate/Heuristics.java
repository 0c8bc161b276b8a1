package dev.jtblgen.iss.internal.translate;

import dev.jtblgen.iss.internal.code.CodeCache;
import dev.jtblgen.iss.internal.code.GuestInstruction;
import org.jspecify.annotations.Nullable;

/**
 * Decides when to translate. A block is translated once the interpreter has run it often. So a
 * function whose paths become hot at different times is split over several regions. When the
 * dispatcher often has to go between those regions, the interpreter profiles a sample of the run,
 * and the function is translated again as one region.
 */
public final class Heuristics {
  /** The instructions of a sample. */
  private static final int SAMPLE = 4000;

  /** A run in a sample outweighs this many earlier ones. */
  private static final int SAMPLE_WEIGHT = 100;

  private static final int BACK_OFF = 8;

  private final CodeCache code;
  private final Translator translator;
  private final int threshold;
  private @Nullable GuestInstruction sampled;
  private long sampleEnd;

  /** Translates a block after {@code threshold} runs, or never if that is 0. */
  public Heuristics(CodeCache code, Translator translator, int threshold) {
    this.code = code;
    this.translator = translator;
    this.threshold = threshold;
  }

  /**
   * Notes that a block is about to run, and says whether its translation is to run.
   *
   * @param now the number of instructions so far
   */
  public boolean runsTranslated(GuestInstruction start, long now) {
    if (sampled != null && now >= sampleEnd) {
      GuestInstruction seed = sampled;
      sampled = null;
      translator.merge(seed);
    }
    if (start.visitsBeforeMerge <= 0) {
      backOff(start);
      sampled = start;
      sampleEnd = now + SAMPLE;
    }
    if (start.code != null && sampled == null) {
      return true;
    }
    if (start.heat == 0) {
      code.functions().addBlock(start.address);
    }
    start.weight += sampled == null ? 1 : SAMPLE_WEIGHT;
    start.heat++;
    if (start.code == null && threshold > 0 && start.heat % threshold == 0) {
      translator.translate(start);
    }
    return start.code != null && sampled == null;
  }

  /**
   * Lengthens the wait before the function's next merge, since the function may never fit one
   * region.
   */
  private void backOff(GuestInstruction start) {
    long interval = BACK_OFF * start.mergeInterval;
    start.setMergeInterval(interval);
    for (long address : code.functions().blocksAround(start.address)) {
      GuestInstruction other = code.find(address);
      if (other != null) {
        other.setMergeInterval(interval);
      }
    }
  }
}
