package dev.jtblgen.codegen.internal.select;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.graph.GraphBlock;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.mc.instruction.InstructionInfo;
import dev.jtblgen.mc.select.InstructionSelector;
import dev.jtblgen.mc.select.Operation;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Merges the sum {@code p + step} into the accesses near {@code p}, where patterns have {@code
 * post_inc} or {@code pre_inc}. It runs once each needed node has a pattern, and so knows which
 * sums cost an instruction. The sum becomes a further result of the last access that moves {@code
 * p}; no access changes its place.
 */
final class AutoIncrement {
  /** Bounds the trials, whose number is quadratic. */
  private static final int MOST_ACCESSES = 32;

  private final SelectedGraph graph;
  private final InstructionSelector selector;
  private final InstructionInfo instructions;
  private final Map<GraphNode, AccessInstruction> rewritten = new LinkedHashMap<>();

  /** One address of one instruction. */
  private record Site(AccessInstruction instruction, GraphNode address) {
    GraphNode root() {
      return instruction.root();
    }
  }

  private AutoIncrement(
      SelectedGraph graph, InstructionSelector selector, InstructionInfo instructions) {
    this.graph = graph;
    this.selector = selector;
    this.instructions = instructions;
  }

  /** Returns the nodes whose instructions now give a moved pointer. */
  static List<GraphNode> form(
      SelectedGraph graph, InstructionSelector selector, InstructionInfo instructions) {
    AutoIncrement pass = new AutoIncrement(graph, selector, instructions);
    graph.blocks().forEach(pass::formIn);
    pass.rewritten.values().forEach(AccessInstruction::finish);
    graph.reorder();
    return List.copyOf(pass.rewritten.keySet());
  }

  private void formIn(GraphBlock block) {
    Map<GraphNode, List<Site>> byBase = new HashMap<>();
    Map<GraphNode, GraphNode> lastSums = new LinkedHashMap<>();
    for (AccessInstruction each : AccessInstruction.in(block, graph, selector, instructions)) {
      for (GraphNode address : each.addresses()) {
        byBase
            .computeIfAbsent(baseOf(address), key -> new ArrayList<>())
            .add(new Site(each, address));
      }
    }
    List<GraphNode> strides = new ArrayList<>();
    for (GraphNode node : block.nodes()) {
      if (node.is(Operation.ADD) && node.selection() != null && !node.operand(0).isLeaf()) {
        if (hasOffset(node)) {
          lastSums.put(node.operand(0), node);
        } else {
          strides.add(node);
        }
      }
    }
    // An instruction with two addresses may move one pointer only together with the other.
    for (int round = 0; round < 2; round++) {
      lastSums.forEach(
          (base, sum) -> {
            if (mergeConstant(sum, byBase.get(base))) {
              byBase.remove(base);
            }
          });
    }
    for (GraphNode sum : strides) {
      if (!mergeStride(sum, byBase.get(sum.operand(0)), Operation.POST_INCREMENT)) {
        mergeStride(sum, byBase.get(sum), Operation.PRE_INCREMENT);
      }
    }
  }

  /** Whether a node adds a constant so small that the difference of two has the same type. */
  private static boolean hasOffset(GraphNode node) {
    return node.is(Operation.ADD)
        && node.operand(1).is(Operation.CONSTANT)
        && node.operand(1).number().bitLength() < node.type().bits() - 1;
  }

  private static GraphNode baseOf(GraphNode address) {
    return hasOffset(address) ? address.operand(0) : address;
  }

  private static long offsetOf(GraphNode address) {
    return hasOffset(address) ? address.operand(1).value() : 0;
  }

  /** Tries one access that makes the whole step, and then a walk from each access to the next. */
  private boolean mergeConstant(GraphNode sum, @Nullable List<Site> sites) {
    if (sites == null || sites.size() > MOST_ACCESSES || sum.selection() == null) {
      return false;
    }
    long step = offsetOf(sum);
    long[] offsets = sites.stream().mapToLong(site -> offsetOf(site.address())).toArray();
    List<long[]> plans = new ArrayList<>();
    for (int mover = offsets.length - 1; mover >= 0; mover--) {
      long[] after = new long[offsets.length];
      Arrays.fill(after, mover, after.length, step);
      plans.add(after);
    }
    long[] ahead = Arrays.copyOfRange(offsets, 1, offsets.length + 1);
    ahead[ahead.length - 1] = step;
    plans.add(ahead);
    if (offsets[offsets.length - 1] == step) {
      plans.add(offsets);
    }
    return plans.stream().anyMatch(after -> walk(sum, sites, offsets, after));
  }

  /** Rewrites the sites, if each can leave the pointer at its offset in {@code after}. */
  private boolean walk(GraphNode sum, List<Site> sites, long[] offsets, long[] after) {
    int first = -1;
    int last = -1;
    for (int at = 0; at < after.length; at++) {
      long before = at == 0 ? 0 : after[at - 1];
      if (after[at] != before) {
        if (offsets[at] != before && offsets[at] != after[at]) {
          return false;
        }
        first = first < 0 ? at : first;
        last = at;
      }
    }
    if (last < 0 || !mayMerge(sum, sites, sites.get(first), sites.get(last))) {
      return false;
    }
    List<AccessInstruction.Change> changes = new ArrayList<>();
    GraphNode pointer = sum.operand(0);
    for (int at = 0; at < after.length; at++) {
      Site site = sites.get(at);
      long before = at == 0 ? 0 : after[at - 1];
      if (after[at] != before) {
        GraphNode moved = at == last ? sum : GraphNode.opaque(sum.type());
        Operation kind = offsets[at] == before ? Operation.POST_INCREMENT : Operation.PRE_INCREMENT;
        changes.add(change(site, kind, pointer, constant(sum, after[at] - before), moved));
        pointer = moved;
      } else if (at > first || site.address().equals(sum)) {
        changes.add(
            change(site, Operation.ADD, pointer, constant(sum, offsets[at] - before), null));
      }
    }
    return commit(changes);
  }

  /** The same for a step that is in a register. */
  private boolean mergeStride(GraphNode sum, @Nullable List<Site> sites, Operation kind) {
    if (sites == null || sum.selection() == null || !sum.is(Operation.ADD)) {
      return false;
    }
    Site site = sites.get(kind == Operation.POST_INCREMENT ? sites.size() - 1 : 0);
    return !hasOffset(site.address())
        && mayMerge(sum, List.of(site), site, site)
        // If nothing else needs the sum, it is better folded into the address than kept in a
        // register.
        && graph.users(sum).stream().anyMatch(user -> !user.equals(site.root()))
        && commit(List.of(change(site, kind, sum.operand(0), sum.operand(1), sum)));
  }

  /**
   * Whether the sum is wanted only after the {@code last} site that moves the pointer, and the old
   * pointer only before the {@code first}. To keep the old pointer would cost a copy.
   */
  private boolean mayMerge(GraphNode sum, List<Site> sites, Site first, Site last) {
    List<GraphNode> roots = sites.stream().map(Site::root).toList();
    if (roots.stream().distinct().count() < roots.size()) {
      return false;
    }
    for (GraphNode user : graph.users(sum)) {
      if (!roots.contains(user) && graph.isBeforeInBlock(user, last.root())) {
        return false;
      }
    }
    for (GraphNode user : graph.users(sum.operand(0))) {
      boolean isRewritten =
          user.equals(sum)
              || roots.contains(user)
              || (sites.stream().anyMatch(site -> site.address().equals(user))
                  && roots.containsAll(graph.users(user)));
      if (!isRewritten && graph.place(user) > graph.place(first.root())) {
        return false;
      }
    }
    return true;
  }

  private static AccessInstruction.Change change(
      Site site, Operation kind, GraphNode pointer, GraphNode step, @Nullable GraphNode moved) {
    return new AccessInstruction.Change(
        site.instruction(), site.address(), kind, pointer, step, moved);
  }

  /** Makes all the changes, or none. */
  private boolean commit(List<AccessInstruction.Change> changes) {
    Map<GraphNode, GraphNode> givers = new HashMap<>();
    for (AccessInstruction.Change change : changes) {
      if (change.moved() != null) {
        givers.put(change.moved(), change.instruction().root());
      }
    }
    if (!changes.stream().allMatch(change -> change.instruction().allows(change, givers))) {
      return false;
    }
    for (AccessInstruction.Change change : changes) {
      change.instruction().make(change);
      rewritten.put(change.instruction().root(), change.instruction());
      if (change.moved() != null) {
        graph.deriveFrom(change.moved(), requireNonNull(givers.get(change.moved())));
      }
    }
    changes.forEach(change -> graph.dropIfUnused(change.address()));
    return true;
  }

  private static GraphNode constant(GraphNode like, long value) {
    return new GraphNode(
        Operation.CONSTANT, like.type(), new Detail.Bits(BigInteger.valueOf(value)));
  }
}
