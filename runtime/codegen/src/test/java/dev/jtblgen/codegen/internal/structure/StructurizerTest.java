package dev.jtblgen.codegen.internal.structure;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StructurizerTest {
  private static final int ROUNDS = 1000;
  private static final int LARGE = 10_000;

  /** What a tree of statements is made of. */
  private static final class Census {
    final Map<Integer, Integer> loopDepthOfBlock = new HashMap<>();
    final Map<Integer, Integer> depthOfBlock = new HashMap<>();
    int size;
    int depth;
    int loops;
    int flagUses;

    void count(List<Statement> statements, int level, int loopLevel) {
      for (Statement statement : statements) {
        size++;
        depth = Math.max(depth, level);
        if (statement instanceof Statement.Block block) {
          assertWithMessage("a copy of %s", block)
              .that(depthOfBlock.put(block.block(), level))
              .isNull();
          loopDepthOfBlock.put(block.block(), loopLevel);
        } else if (statement instanceof Statement.If test) {
          count(test.then(), level + 1, loopLevel);
          count(test.otherwise(), level + 1, loopLevel);
        } else if (statement instanceof Statement.IfFlag test) {
          flagUses++;
          count(test.then(), level + 1, loopLevel);
          count(test.otherwise(), level + 1, loopLevel);
        } else if (statement instanceof Statement.Loop loop) {
          loops++;
          count(loop.body(), level + 1, loopLevel + 1);
        } else if (statement instanceof Statement.SetFlag) {
          flagUses++;
        }
      }
    }
  }

  private static Census check(int[][] graph, int... barriers) {
    BitSet convergent = new BitSet();
    Arrays.stream(barriers).forEach(convergent::set);
    List<Statement> statements = Structurizer.structure(graph, convergent);
    for (int seed = 0; seed < 6; seed++) {
      assertThat(Walk.ofStatements(graph, statements, seed)).isEqualTo(Walk.ofGraph(graph, seed));
    }
    Census census = new Census();
    census.count(statements, 0, 0);
    assertThat(census.size).isAtMost(14 * graph.length);
    assertThat(census.depth).isAtMost(80);
    return census;
  }

  private static int[][] graph(int size, IntFunction<int[]> successors) {
    return IntStream.range(0, size).mapToObj(successors).toArray(int[][]::new);
  }

  private static int[] to(int... targets) {
    return targets;
  }

  private static int[][] randomGraph(Random random, int size, int reach) {
    return graph(
        size,
        block ->
            random
                .ints(
                    random.nextInt(size) == 0 ? 0 : 1 + Math.min(1, random.nextInt(4)),
                    -reach,
                    2 * reach)
                .map(step -> Math.floorMod(block + step, size))
                .toArray());
  }

  @Test
  void randomGraphsRunTheSameBlocks() {
    Random random = new Random(1);
    for (int round = 0; round < ROUNDS; round++) {
      int size = 1 + random.nextInt(round % 50 == 0 ? 400 : 24);
      int[][] graph = randomGraph(random, size, 1 + random.nextInt(round % 2 == 0 ? 3 : size));
      check(graph, random.ints(random.nextInt(3), 0, size).toArray());
    }
  }

  /** Lowers a random program of ifs, loops, breaks, continues and returns to its graph. */
  private static final class StructuredProgram {
    final List<int[]> blocks = new ArrayList<>();
    final Random random;
    int loops;

    StructuredProgram(Random random) {
      this.random = random;
      int entry = block();
      blocks.set(entry, to(statements(block(), -1, -1, 4)));
    }

    int block(int... successors) {
      blocks.add(successors);
      return blocks.size() - 1;
    }

    int statements(int next, int header, int exit, int depth) {
      int start = next;
      for (int i = depth == 0 ? 0 : random.nextInt(3); i > 0; i--) {
        start = statement(start, header, exit, depth - 1);
      }
      return start;
    }

    int statement(int next, int header, int exit, int depth) {
      int kind = random.nextInt(header < 0 ? 4 : 6);
      if (kind == 0) {
        return block(next);
      }
      if (kind == 1) {
        loops++;
        int top = block();
        int body = statements(random.nextBoolean() ? top : block(top), top, next, depth);
        blocks.set(top, to(body, random.nextBoolean() ? next : block(next)));
        return top;
      }
      int target = kind == 2 ? next : kind == 3 ? block() : kind == 4 ? exit : header;
      int first = statements(target, header, exit, depth);
      int second = statements(next, header, exit, depth);
      return random.nextBoolean() ? block(first, second) : block(second, first);
    }
  }

  @Test
  void structuredGraphsNeedNoFlagsAndNoExtraLoops() {
    Random random = new Random(2);
    for (int round = 0; round < ROUNDS; round++) {
      StructuredProgram program = new StructuredProgram(random);
      int[][] graph = program.blocks.toArray(int[][]::new);
      if (graph.length <= LoopExits.MAX_ABSORBED) {
        Census census = check(graph);
        assertWithMessage(Arrays.deepToString(graph)).that(census.flagUses).isEqualTo(0);
        assertThat(census.loops).isAtMost(program.loops);
      }
    }
  }

  @Test
  void aWhileLoopLooksAsItWasWritten() {
    Statement leave = new Statement.If(1, false, List.of(new Statement.Break()), List.of());
    assertThat(Structurizer.structure(new int[][] {{1}, {2, 3}, {1}, {}}, new BitSet()))
        .containsExactly(
            new Statement.Block(0),
            new Statement.Loop(List.of(new Statement.Block(1), leave, new Statement.Block(2))),
            new Statement.Block(3),
            new Statement.Return())
        .inOrder();
  }

  @Test
  void aJoinStandsAfterItsArms() {
    int[][] shortCircuit = {{2, 1}, {2, 3}, {3}, {}};
    assertThat(check(shortCircuit).depthOfBlock).containsEntry(3, 0);
  }

  @Test
  void aBarrierAfterALoopStaysOutsideItEvenIfTheLoopMayReturn() {
    int[][] graph = {{1}, {2, 3}, {4, 1}, {4}, {}};
    assertThat(check(graph).flagUses).isEqualTo(0);
    assertThat(check(graph, 3).loopDepthOfBlock).containsEntry(3, 0);
  }

  @Test
  void loopsThatShareAHeaderAreSeparatedAroundABarrier() {
    int[][] graph = {{1}, {1, 2}, {1, 3}, {}};
    assertThat(check(graph).loops).isEqualTo(1);
    assertThat(check(graph, 2).loopDepthOfBlock).containsAtLeast(1, 2, 2, 1);
  }

  @Test
  void longSequencesStayFlat() {
    int end = 3 * LARGE;
    Census diamonds =
        check(
            graph(
                end + 1, n -> n == end ? to() : n % 3 == 0 ? to(n + 1, n + 2) : to(n + 3 - n % 3)));
    Census returns = check(graph(end + 1, n -> n == end || n % 2 == 1 ? to() : to(n + 1, n + 2)));
    Census loops = check(graph(LARGE + 1, n -> n == LARGE ? to() : to(n, n + 1)));
    for (Census census : List.of(diamonds, returns, loops)) {
      assertThat(census.depth).isEqualTo(census == loops ? 2 : 1);
      assertThat(census.flagUses).isEqualTo(0);
    }
  }

  @Test
  void deepGraphsGetBoundedNesting() {
    Census exits = check(graph(LARGE + 1, n -> n == LARGE ? to() : to(n + 1, LARGE)));
    assertThat(exits.depthOfBlock).containsEntry(LARGE, 0);
    int size = 1000;
    check(graph(size + 1, n -> n == size ? to() : to(n + 1, Math.max(0, n - 1))));
    check(graph(size + 1, n -> n == size ? to() : to(n + 1, n % 2 == 0 ? size : n - 1)));
    check(graph(size + 1, n -> n == size ? to() : n < size / 2 ? to(n + 1) : to(n + 1, size - n)));
    check(randomGraph(new Random(3), size, size));
  }
}
