package dev.jtblgen.codegen.internal.structure;

import static com.google.common.truth.Truth.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Runs a graph or its statements with the same seeded branch outcomes, and records the blocks. */
final class Walk {
  private static final int STEPS = 300;

  private enum Exit {
    FALL,
    BREAK,
    CONTINUE,
    STOP
  }

  private final int[][] graph;
  private final Random outcomes;
  private final List<Integer> trace = new ArrayList<>();
  private final Integer[] flags = new Integer[Structurizer.FLAGS];
  private boolean condition;
  private int idleRounds;

  private Walk(int[][] graph, long seed) {
    this.graph = graph;
    this.outcomes = new Random(seed * 0x9e3779b97f4a7c15L);
  }

  static List<Integer> ofGraph(int[][] graph, long seed) {
    Walk walk = new Walk(graph, seed);
    for (int block = 0; walk.run(block) && graph[block].length > 0; ) {
      block = graph[block][graph[block].length == 1 || walk.condition ? 0 : 1];
    }
    return walk.trace;
  }

  static List<Integer> ofStatements(int[][] graph, List<Statement> statements, long seed) {
    Walk walk = new Walk(graph, seed);
    assertThat(walk.run(statements)).isEqualTo(Exit.STOP);
    return walk.trace;
  }

  private boolean run(int block) {
    trace.add(block);
    condition = outcomes.nextBoolean();
    idleRounds = 0;
    return trace.size() < STEPS;
  }

  private Exit run(List<Statement> statements) {
    Statement previous = null;
    for (Statement statement : statements) {
      Exit exit = run(statement, previous);
      if (exit != Exit.FALL) {
        return exit;
      }
      previous = statement;
    }
    return Exit.FALL;
  }

  private Exit run(Statement statement, Statement previous) {
    if (statement instanceof Statement.Block block) {
      return run(block.block()) ? Exit.FALL : Exit.STOP;
    } else if (statement instanceof Statement.If test) {
      assertThat(previous).isEqualTo(new Statement.Block(test.block()));
      assertThat(test.then()).isNotEmpty();
      return run(condition == test.sense() ? test.then() : test.otherwise());
    } else if (statement instanceof Statement.IfFlag test) {
      boolean equal = flags[test.flag()].intValue() == test.value();
      return run(equal == test.equal() ? test.then() : test.otherwise());
    } else if (statement instanceof Statement.SetFlag set) {
      flags[set.flag()] = set.value();
      return Exit.FALL;
    } else if (statement instanceof Statement.Loop loop) {
      Exit exit;
      do {
        assertThat(idleRounds++).isLessThan(1000);
        exit = run(loop.body());
      } while (exit == Exit.FALL || exit == Exit.CONTINUE);
      return exit == Exit.BREAK ? Exit.FALL : exit;
    } else if (statement instanceof Statement.Return) {
      assertThat(graph[((Statement.Block) previous).block()]).isEmpty();
      return Exit.STOP;
    }
    return statement instanceof Statement.Break ? Exit.BREAK : Exit.CONTINUE;
  }
}
