package dev.jtblgen.codegen.internal.layout;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.internal.assembly.AssemblyStatement;
import dev.jtblgen.mc.instruction.InstructionDescriptor;
import dev.jtblgen.mc.instruction.InstructionFlag;
import dev.jtblgen.mc.instruction.MachineInstruction;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * Lets blocks that end alike, and go to the same place, share their ends. The ends of one such
 * group form a trie, read backwards, so each instruction is compared once.
 */
final class TailMerging {
  /**
   * How many instructions of code must be saved to justify one more executed instruction in each
   * call.
   */
  private static final double PRICE_OF_JUMP = 8;

  /** A common end. It starts at {@code index} in {@code owner}, and runs through some jumps. */
  private record Tail(Node owner, int index, int jumps, Map<MachineInstruction, Tail> longer) {}

  private final Jumps jumps;
  private final boolean isForSize;

  /** The nodes that take over the code of another from an index on. */
  private final Map<Node, NavigableMap<Integer, Node>> cuts = new HashMap<>();

  private final Set<Node> fallenInto = new HashSet<>();

  private TailMerging(Jumps jumps, boolean isForSize) {
    this.jumps = jumps;
    this.isForSize = isForSize;
  }

  static List<Node> run(List<Node> nodes, Jumps jumps, boolean isForSize) {
    TailMerging pass = new TailMerging(jumps, isForSize);
    Set<Node> jumping = new HashSet<>();
    List<Node> candidates = new ArrayList<>();
    for (int at = 0; at < nodes.size(); at++) {
      Node node = nodes.get(at);
      if (at == 0 || fallsInto(nodes.get(at - 1), node)) {
        pass.fallenInto.add(node);
      }
      if (node.branch == null && !node.code.isEmpty() && (node.next != null || pass.leaves(node))) {
        candidates.add(node);
        if (node.next != null && (at + 1 == nodes.size() || !node.next.equals(nodes.get(at + 1)))) {
          jumping.add(node);
        }
      }
    }
    candidates.sort(
        Comparator.<Node, Boolean>comparing(jumping::contains)
            .thenComparingDouble(it -> -it.frequency));
    Map<Optional<Node>, Map<MachineInstruction, Tail>> groups = new HashMap<>();
    for (Node node : candidates) {
      pass.add(
          node,
          jumping.contains(node) ? 1 : 0,
          groups.computeIfAbsent(Optional.ofNullable(node.next), key -> new HashMap<>()));
    }
    List<Node> all = new ArrayList<>();
    nodes.forEach(each -> pass.cut(each, all));
    return all;
  }

  private static boolean fallsInto(Node above, Node node) {
    return node.equals(above.next) || (above.branch != null && node.equals(above.branch.target()));
  }

  /**
   * Whether the block ends in a return or a call. At any other dead end, such as a trap, two blocks
   * may have different frames.
   */
  private boolean leaves(Node node) {
    InstructionDescriptor last = jumps.describe(node.code.get(node.code.size() - 1));
    return last.has(InstructionFlag.IS_RETURN) || last.has(InstructionFlag.IS_CALL);
  }

  private void add(Node node, int ownJumps, Map<MachineInstruction, Tail> root) {
    List<MachineInstruction> code = node.code;
    Map<MachineInstruction, Tail> level = root;
    Tail best = null;
    int kept = code.size();
    double bestGain = 0;
    double saved = ownJumps - 1;
    int at = code.size() - 1;
    for (; at >= 0 && isShareable(code.get(at)) && level.containsKey(code.get(at)); at--) {
      Tail tail = requireNonNull(level.get(code.get(at)));
      saved += jumps.sizeOf(code.get(at));
      // If a whole block is merged away, jumps to it go straight to the other block.
      int skipped = at == 0 && !fallenInto.contains(node) ? 1 : 0;
      int added = tail.jumps() + 1 - ownJumps - skipped;
      double gain = saved + skipped - (isForSize ? 0 : PRICE_OF_JUMP * added * node.frequency);
      if (gain > bestGain) {
        best = tail;
        bestGain = gain;
        kept = at;
      }
      level = tail.longer();
    }
    for (; at >= 0 && isShareable(code.get(at)); at--) {
      Tail tail = new Tail(node, at, best == null ? ownJumps : best.jumps() + 1, new HashMap<>(2));
      level.put(code.get(at), tail);
      level = tail.longer();
    }
    if (best != null) {
      node.jumpPosition = code.get(kept).position().orElse(null);
      code.subList(kept, code.size()).clear();
      node.next = startOf(best);
      node.next.frequency += node.frequency;
    }
  }

  private static boolean isShareable(MachineInstruction instruction) {
    return !(instruction.opcode() instanceof AssemblyStatement);
  }

  private Node startOf(Tail tail) {
    Node owner = tail.owner();
    return tail.index() == 0
        ? owner
        : cuts.computeIfAbsent(owner, key -> new TreeMap<>())
            .computeIfAbsent(tail.index(), key -> new Node(owner.rank, owner.frequency));
  }

  private void cut(Node node, List<Node> all) {
    all.add(node);
    NavigableMap<Integer, Node> pieces = cuts.get(node);
    if (pieces != null) {
      all.addAll(pieces.values());
      pieces
          .descendingMap()
          .forEach(
              (index, piece) -> {
                List<MachineInstruction> rest = node.code.subList(index, node.code.size());
                piece.code.addAll(rest);
                rest.clear();
                piece.endLike(node);
                node.next = piece;
                node.jumpPosition = null;
              });
    }
  }
}
