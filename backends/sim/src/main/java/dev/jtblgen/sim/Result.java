package dev.jtblgen.sim;

import dev.jtblgen.sim.internal.machine.Outcome;
import java.util.List;
import java.util.Map;

/** What a finished launch left behind. */
public final class Result {
  private final Map<Integer, Values> buffers;
  private final List<Mismatch> mismatches;
  private final Outcome outcome;

  Result(Map<Integer, Values> buffers, List<Mismatch> mismatches, Outcome outcome) {
    this.buffers = Map.copyOf(buffers);
    this.mismatches = List.copyOf(mismatches);
    this.outcome = outcome;
  }

  /** Whether every expectation holds. */
  public boolean passed() {
    return mismatches.isEmpty();
  }

  /** Every element that differs from its expected value, in order. */
  public List<Mismatch> mismatches() {
    return mismatches;
  }

  /** The final contents of the buffer at this position among all arguments. */
  public Values buffer(int argument) {
    Values values = buffers.get(argument);
    if (values == null) {
      throw new IllegalArgumentException("argument " + argument + " is not a buffer");
    }
    return values;
  }

  /** The steps of all threads: one per PTX instruction, about one per lane that IL writes. */
  public long steps() {
    return outcome.steps();
  }

  /** What the kernel printed with {@code vprintf}. */
  public String output() {
    return outcome.output();
  }

  /** Located remarks on what ran here but might not on a device. */
  public List<String> warnings() {
    return outcome.warnings();
  }
}
