package dev.jtblgen.benchmarks.internal;

import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * What a process took.
 *
 * @param seconds wall time
 * @param megabytes the peak of its resident memory, or 0 without GNU time to tell
 */
record Cost(double seconds, double megabytes) {
  /** This, and then another process. */
  Cost plus(Cost next) {
    return new Cost(seconds + next.seconds, Math.max(megabytes, next.megabytes));
  }

  static Cost median(List<Cost> costs) {
    return new Cost(median(costs, Cost::seconds), median(costs, Cost::megabytes));
  }

  private static double median(List<Cost> costs, ToDoubleFunction<Cost> part) {
    double[] sorted = costs.stream().mapToDouble(part).sorted().toArray();
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }
}
