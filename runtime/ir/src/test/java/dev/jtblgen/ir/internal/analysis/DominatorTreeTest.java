package dev.jtblgen.ir.internal.analysis;

import static com.google.common.truth.Truth.assertThat;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class DominatorTreeTest {
  private static BitSet reachedWithout(int[][] graph, int removed) {
    BitSet reached = new BitSet();
    Deque<Integer> work = new ArrayDeque<>(List.of(0));
    while (!work.isEmpty()) {
      int node = work.pop();
      if (node != removed && !reached.get(node)) {
        reached.set(node);
        Arrays.stream(graph[node]).forEach(work::push);
      }
    }
    return reached;
  }

  @Test
  void aNodeDominatesWhatCannotBeReachedWithoutIt() {
    Random random = new Random(1);
    for (int round = 0; round < 2000; round++) {
      int size = 1 + random.nextInt(16);
      int[][] graph = new int[size][];
      do {
        Arrays.setAll(graph, node -> random.ints(1 + random.nextInt(3), 0, size).toArray());
      } while (reachedWithout(graph, -1).cardinality() < size);
      DominatorTree tree = DominatorTree.of(graph);
      for (int dominator = 0; dominator < size; dominator++) {
        BitSet reached = reachedWithout(graph, dominator);
        for (int node = 0; node < size; node++) {
          assertThat(tree.dominates(dominator, node)).isEqualTo(!reached.get(node));
        }
      }
    }
  }
}
