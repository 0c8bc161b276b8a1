package dev.jtblgen.benchmarks.internal;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Pairs of figures, ours and the peer's, for several inputs. */
final class Ratios {
  private record Pair(String input, double ours, double peer) {}

  private final List<Pair> pairs = new ArrayList<>();

  void add(String input, double ours, double peer) {
    if (ours <= 0 || peer <= 0) {
      throw NoResult.failed("there is no figure for " + input);
    }
    pairs.add(new Pair(input, ours, peer));
  }

  int size() {
    return pairs.size();
  }

  Row geometricMean(String work, String unit, double goal) {
    double ours = pairs.stream().mapToDouble(it -> Math.log(it.ours())).average().orElseThrow();
    double peer = pairs.stream().mapToDouble(it -> Math.log(it.peer())).average().orElseThrow();
    return Row.compare(work, unit, Math.exp(ours), Math.exp(peer), goal);
  }

  Row worst(String unit, double goal) {
    Pair worst = Collections.max(pairs, Comparator.comparingDouble(it -> it.ours() / it.peer()));
    return Row.compare(
        "The worst of them, " + worst.input(), unit, worst.ours(), worst.peer(), goal);
  }
}
