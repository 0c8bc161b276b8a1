package dev.jtblgen.codegen.internal.structure;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes the statements of a graph whose loops are known.
 *
 * <p>A node with one way in stands in an arm of its predecessor. Any other stands after the code of
 * its immediate dominator, and is reached by falling off the end of what lies between. Where
 * control that is bound for several nodes falls to the same place, each such edge first sets a flag
 * to its target, and the node is guarded by a test of that flag. A jump out of several loops breaks
 * the innermost and then falls to the end of each of the others.
 */
final class StatementWriter {
  /** Below this depth nodes are no longer nested, but follow each other behind guards. */
  static final int MAX_DEPTH = 32;

  private static final int TARGET_FLAG = 0;
  private static final int CYCLE_ENTRY_FLAG = 1;

  /** Some statements, and the edges along which control falls off their end. */
  private static final class Code {
    final List<Statement> statements = new ArrayList<>();
    final List<Edge> unannounced = new ArrayList<>();
    int falling;

    void fall(Edge edge) {
      unannounced.add(edge);
      falling++;
    }

    void fallFrom(Code inner) {
      unannounced.addAll(inner.unannounced);
      falling += inner.falling;
    }

    void announce() {
      for (Edge edge : unannounced) {
        edge.announced = true;
      }
      unannounced.clear();
    }
  }

  /** By node number: what the node immediately dominates within its region, last first. */
  private final List<List<Node>> afterNode;

  /** By the number of a header: the same for its whole loop, within the region around it. */
  private final List<List<Node>> afterLoop;

  private final Region region;
  private final Code breaks = new Code();
  private int continues;

  private StatementWriter(Region region, List<List<Node>> afterNode, List<List<Node>> afterLoop) {
    this.region = region;
    this.afterNode = afterNode;
    this.afterLoop = afterLoop;
  }

  static List<Statement> write(Region whole, List<Node> order) {
    List<List<Node>> afterNode = new ArrayList<>();
    List<List<Node>> afterLoop = new ArrayList<>();
    Node[] dominators = new Node[order.size()];
    for (Node node : order) {
      afterNode.add(new ArrayList<>(2));
      afterLoop.add(new ArrayList<>(0));
      for (Node child : node.dominated) {
        dominators[child.number] = node;
      }
    }
    for (int i = order.size() - 1; i > 0; i--) {
      Node node = order.get(i);
      Region home = node.isLoopHeader() ? node.region().parent : node.region();
      Region loop = dominators[i].region();
      if (loop == home) {
        afterNode.get(dominators[i].number).add(node);
      } else {
        while (loop.parent != home) {
          loop = requireNonNull(loop.parent);
        }
        afterLoop.get(loop.header.number).add(node);
      }
    }
    // An edge is written before it is known whether it meets a guard, so a dry run finds that out.
    new StatementWriter(whole, afterNode, afterLoop).sequence(whole.header, 0);
    return new StatementWriter(whole, afterNode, afterLoop).sequence(whole.header, 0).statements;
  }

  /** The code of a node and of all that it dominates in this region. */
  private Code sequence(Node first, int depth) {
    Code code = new Code();
    Deque<Node> waiting = new ArrayDeque<>();
    chain(first, code, waiting, depth);
    while (!waiting.isEmpty()) {
      Node node = waiting.pop();
      code.falling -= node.forwardEntries;
      if (code.falling == 0) {
        code.unannounced.clear();
        chain(node, code, waiting, depth);
        continue;
      }
      code.announce();
      Code guarded = new Code();
      if (depth < MAX_DEPTH) {
        guarded = sequence(node, depth + 1);
      } else {
        chain(node, guarded, waiting, depth);
      }
      if (!guarded.statements.isEmpty()) {
        code.statements.add(
            new Statement.IfFlag(TARGET_FLAG, true, node.number, guarded.statements, List.of()));
      }
      code.fallFrom(guarded);
    }
    return code;
  }

  /** Writes a node and those that can follow it with no test; the rest is left waiting. */
  private void chain(Node first, Code code, Deque<Node> waiting, int depth) {
    for (Node node = first; node != null; ) {
      if (node.region() != region) {
        for (Node next : afterLoop.get(node.number)) {
          waiting.push(next);
        }
        innerLoop(node.region(), code, depth);
        return;
      }
      for (Node next : afterNode.get(node.number)) {
        if (next.forwardEntries > 1 || depth >= MAX_DEPTH) {
          waiting.push(next);
        }
      }
      Edge onward = node(node, code, depth);
      node = onward != null && isArm(onward, depth) ? onward.target : null;
      if (onward != null && node == null) {
        jump(onward, code);
      }
    }
  }

  /** Writes one node, and gives the edge that is to be followed next in the same list, if any. */
  private @Nullable Edge node(Node node, Code code, int depth) {
    if (node.block != Node.NONE) {
      code.statements.add(new Statement.Block(node.block));
    }
    if (node.edges.isEmpty()) {
      code.statements.add(new Statement.Return());
      return null;
    }
    if (node.edges.size() == 1) {
      if (node.cycleEntry != Node.NONE) {
        code.statements.add(new Statement.SetFlag(CYCLE_ENTRY_FLAG, node.cycleEntry));
      }
      return node.edges.get(0);
    }
    boolean sense = weight(node.edges.get(0), depth) <= weight(node.edges.get(1), depth);
    Code light = arm(node.edges.get(sense ? 0 : 1), depth);
    Edge heavyEdge = node.edges.get(sense ? 1 : 0);
    if (light.falling == 0) {
      test(node, sense, light.statements, List.of(), code.statements);
      return heavyEdge;
    }
    Code heavy = arm(heavyEdge, depth);
    if (heavy.falling == 0) {
      test(node, !sense, heavy.statements, List.of(), code.statements);
      code.statements.addAll(light.statements);
    } else if (heavy.statements.isEmpty() || (sense && !light.statements.isEmpty())) {
      test(node, sense, light.statements, heavy.statements, code.statements);
    } else {
      test(node, !sense, heavy.statements, light.statements, code.statements);
    }
    code.fallFrom(light);
    code.fallFrom(heavy);
    return null;
  }

  private static void test(
      Node node,
      boolean sense,
      List<Statement> then,
      List<Statement> otherwise,
      List<Statement> to) {
    if (!then.isEmpty()) {
      to.add(
          node.block != Node.NONE
              ? new Statement.If(node.block, sense, then, otherwise)
              : new Statement.IfFlag(CYCLE_ENTRY_FLAG, sense, node.cycleEntry, then, otherwise));
    }
  }

  private boolean isArm(Edge edge, int depth) {
    return depth < MAX_DEPTH
        && edge.isForward()
        && edge.target.forwardEntries == 1
        && region.contains(edge.target);
  }

  /** A continue outweighs a break, so that it comes last, where it need not be written. */
  private int weight(Edge edge, int depth) {
    return isArm(edge, depth) ? 1 + edge.target.weight : edge.target == region.header ? 1 : 0;
  }

  private Code arm(Edge edge, int depth) {
    if (isArm(edge, depth)) {
      return sequence(edge.target, depth + 1);
    }
    Code code = new Code();
    jump(edge, code);
    return code;
  }

  private void jump(Edge edge, Code code) {
    if (edge.announced) {
      code.statements.add(new Statement.SetFlag(TARGET_FLAG, edge.target.number));
    }
    if (edge.target == region.header) {
      code.statements.add(new Statement.Continue());
      continues++;
    } else if (region.contains(edge.target)) {
      code.fall(edge);
    } else {
      code.statements.add(new Statement.Break());
      breaks.fall(edge);
    }
  }

  private void innerLoop(Region inner, Code code, int depth) {
    StatementWriter writer = new StatementWriter(inner, afterNode, afterLoop);
    code.statements.add(writer.loop(depth + 1));
    boolean allRepeat = !inner.exits.isEmpty();
    boolean allLeave = allRepeat;
    for (Edge exit : inner.exits) {
      allRepeat &= exit.target == region.header;
      allLeave &= !region.contains(exit.target);
    }
    if (allRepeat) {
      code.statements.add(new Statement.Continue());
      continues += inner.exits.size();
    } else if (allLeave) {
      code.statements.add(new Statement.Break());
      breaks.fallFrom(writer.breaks);
    } else {
      code.fallFrom(writer.breaks);
    }
  }

  private Statement loop(int depth) {
    Code body = sequence(region.header, depth);
    List<Statement> statements = body.statements;
    // What falls to the end came out of inner loops, and is bound for this header or further out.
    int repeating = region.header.backEntries - continues;
    body.falling -= repeating;
    if (body.falling > 0) {
      Statement leave = new Statement.Break();
      if (repeating > 0) {
        body.announce();
        int header = region.header.number;
        leave = new Statement.IfFlag(TARGET_FLAG, false, header, List.of(leave), List.of());
      }
      statements.add(leave);
      breaks.fallFrom(body);
    } else if (statements.get(statements.size() - 1) instanceof Statement.Continue) {
      statements.remove(statements.size() - 1);
    }
    return new Statement.Loop(statements);
  }
}
