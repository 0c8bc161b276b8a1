package dev.jtblgen.codegen.internal.pack;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.internal.graph.GraphBlock;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.graph.NeededNodes;
import dev.jtblgen.codegen.internal.legalize.Legalizer;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.Operation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Replaces isomorphic scalar operations by one vector operation, and each scalar by an element of
 * its result.
 *
 * <p>This runs on the legal graph, so that expansions and built-in functions, which are written for
 * scalars, need no second form. It goes from uses to definitions. A vector stands where the last of
 * its lanes stood, and takes only lanes that nothing needs before then, so no cycle can arise.
 */
public final class SlpVectorizer {
  /** Lanes that could be one node. {@code place} is that of the last. */
  private record Candidate(List<GraphNode> lanes, int place, int serial) {}

  private final Legalizer graph;
  private final Schedule schedule;
  private final Map<GraphNode, List<GraphNode>> users;

  /** The nodes that depend on a vector of the IR. Other scalar code is left as it is. */
  private final Set<GraphNode> eligible = new HashSet<>();

  /** For lanes that one instruction of the IR made together, the first. They join no others. */
  private final Map<GraphNode, GraphNode> families = new HashMap<>();

  private final PriorityQueue<Candidate> candidates =
      new PriorityQueue<>(
          Comparator.comparingInt((Candidate each) -> -each.place())
              .thenComparingInt(each -> -each.lanes().size())
              .thenComparingInt(Candidate::serial));
  private int serial;

  private SlpVectorizer(Legalizer graph, List<GraphBlock> bodies, List<GraphBlock> all) {
    this.graph = graph;
    this.schedule = new Schedule(bodies);
    this.users = usersIn(all);
  }

  /**
   * Packs one function.
   *
   * @param bodies the blocks that may have lanes, each after those that dominate it
   * @param all these, and the blocks that were added for control flow
   * @param vectors the lanes of each vector of the IR
   */
  public static void run(
      Legalizer graph,
      List<GraphBlock> bodies,
      List<GraphBlock> all,
      List<List<GraphNode>> vectors) {
    List<List<GraphNode>> groups = new ArrayList<>();
    vectors.forEach(lanes -> addGroups(graph, lanes, groups));
    if (groups.isEmpty() && bodies.stream().noneMatch(SlpVectorizer::buildsVector)) {
      return;
    }
    new SlpVectorizer(graph, bodies, all).pack(groups);
    BuildVectorLowering.run(graph, new Schedule(bodies), usersIn(all).keySet());
  }

  private static boolean buildsVector(GraphBlock block) {
    for (GraphNode node : block.nodes()) {
      if (node.is(Operation.BUILD_VECTOR)) {
        return true;
      }
    }
    return false;
  }

  /** Cuts a vector into registers. Promoted and split integers count by what holds them. */
  private static void addGroups(
      Legalizer graph, List<GraphNode> lanes, List<List<GraphNode>> groups) {
    int start = 0;
    for (ValueType type : graph.registersFor(lanes.get(0).type(), lanes.size())) {
      if (type.isVector()) {
        groups.add(lanes.subList(start, start + type.lanes()));
      }
      start += type.lanes();
    }
    List<GraphNode> held = lanes.stream().filter(lane -> !lane.parts().isEmpty()).toList();
    int partCount = held.stream().mapToInt(lane -> lane.parts().size()).min().orElse(0);
    for (int part = 0; part < partCount; part++) {
      int index = part;
      addGroups(graph, held.stream().map(lane -> lane.parts().get(index)).toList(), groups);
    }
  }

  /** The users of each node that some effect needs. */
  private static Map<GraphNode, List<GraphNode>> usersIn(List<GraphBlock> blocks) {
    Map<GraphNode, List<GraphNode>> users = new HashMap<>();
    Deque<GraphNode> pending = new ArrayDeque<>(NeededNodes.effectsIn(blocks));
    pending.forEach(effect -> users.put(effect, new ArrayList<>()));
    while (!pending.isEmpty()) {
      GraphNode user = pending.pop();
      for (GraphNode operand : user.operands()) {
        if (!users.containsKey(operand)) {
          pending.add(operand);
        }
        users.computeIfAbsent(operand, key -> new ArrayList<>()).add(user);
      }
    }
    return users;
  }

  private void pack(List<List<GraphNode>> groups) {
    Set<GraphNode> ofVectors = new HashSet<>();
    for (List<GraphNode> lanes : groups) {
      List<GraphNode> fresh =
          lanes.stream().filter(it -> !it.isLeaf() && !ofVectors.contains(it)).distinct().toList();
      ofVectors.addAll(fresh);
      if (fresh.size() > 1) {
        fresh.forEach(lane -> families.put(lane, fresh.get(0)));
      }
    }
    for (GraphNode node : schedule.nodes()) {
      if (node.isPure()
          && !node.isCopy()
          && !node.type().isVector()
          && node.operands().stream().noneMatch(it -> it.type().isVector())
          && users.containsKey(node)
          && node.operands().stream()
              .anyMatch(it -> ofVectors.contains(it) || eligible.contains(it))) {
        eligible.add(node);
      }
    }
    groups.forEach(this::propose);
    considerAll();
    proposeNeighbours();
    considerAll();
    schedule.commit();
  }

  private void considerAll() {
    while (!candidates.isEmpty()) {
      consider(candidates.remove());
    }
  }

  /** Scalars that do the same to lanes of the same vectors, as the products of a dot product do. */
  private void proposeNeighbours() {
    Map<List<Object>, List<GraphNode>> alike = new LinkedHashMap<>();
    for (GraphNode node : schedule.nodes()) {
      if (eligible.contains(node)
          && node.operands().stream().anyMatch(BuildVectorLowering::isElement)) {
        List<Object> shape = shapeOf(node);
        node.operands().stream().map(BuildVectorLowering::sourceOf).forEach(shape::add);
        alike.computeIfAbsent(shape, key -> new ArrayList<>()).add(node);
      }
    }
    List<List<GraphNode>> groups = new ArrayList<>();
    alike.values().forEach(lanes -> addGroups(graph, lanes, groups));
    groups.forEach(this::propose);
  }

  private void propose(List<GraphNode> lanes) {
    Map<List<Object>, List<GraphNode>> alike = new LinkedHashMap<>();
    for (GraphNode lane : new LinkedHashSet<>(lanes)) {
      if (eligible.contains(lane)) {
        alike.computeIfAbsent(shapeOf(lane), key -> new ArrayList<>()).add(lane);
      }
    }
    for (List<GraphNode> group : alike.values()) {
      if (group.size() > 1) {
        int place = group.stream().mapToInt(schedule::placeOf).max().orElseThrow();
        candidates.add(new Candidate(group, place, serial++));
      }
    }
  }

  /** What lanes must have in common. */
  private List<Object> shapeOf(GraphNode lane) {
    List<Object> shape =
        new ArrayList<>(List.of(lane.block(), lane.operation(), lane.type(), lane.detail()));
    shape.add(Optional.ofNullable(families.get(lane)));
    lane.operands().forEach(operand -> shape.add(isValue(operand) ? operand.type() : operand));
    return shape;
  }

  private static boolean isValue(GraphNode operand) {
    return !operand.is(Operation.CONDCODE) && !operand.is(Operation.VALUETYPE);
  }

  private void consider(Candidate candidate) {
    List<GraphNode> lanes = candidate.lanes();
    Map<Boolean, List<GraphNode>> canWait =
        lanes.stream().collect(Collectors.partitioningBy(it -> canWait(it, candidate.place())));
    if (!eligible.containsAll(lanes)) {
      propose(lanes);
    } else if (requireNonNull(canWait.get(false)).isEmpty()) {
      join(lanes, candidate.place());
    } else if (!requireNonNull(canWait.get(true)).isEmpty()) {
      canWait.values().forEach(this::propose);
    }
  }

  private boolean canWait(GraphNode lane, int place) {
    return requireNonNull(users.get(lane)).stream()
        .allMatch(user -> !user.block().equals(lane.block()) || schedule.placeOf(user) > place);
  }

  private void join(List<GraphNode> lanes, int place) {
    GraphNode first = lanes.get(0);
    List<GraphNode> operands = new ArrayList<>();
    for (GraphNode operand : first.operands()) {
      int index = operands.size();
      operands.add(
          isValue(operand)
              ? GraphNode.vectorOf(lanes.stream().map(lane -> lane.operand(index)).toList())
              : operand);
    }
    GraphNode vector =
        new GraphNode(
            first.is(Operation.SELECT) ? Operation.VSELECT : first.operation(),
            first.type().times(lanes.size()),
            first.detail(),
            operands);
    if (!graph.isLegal(vector)) {
      return;
    }
    schedule.gatherAt(place, vector, lanes);
    for (int index = 0; index < lanes.size(); index++) {
      eligible.remove(lanes.get(index));
      lanes.get(index).becomeElementOf(vector, graph.constant(ValueType.I32, index));
    }
    operands.forEach(operand -> propose(operand.operands()));
  }
}
