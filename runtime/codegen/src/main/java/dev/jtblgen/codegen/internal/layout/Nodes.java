package dev.jtblgen.codegen.internal.layout;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.internal.dwarf.FramePosition;
import dev.jtblgen.codegen.internal.flow.BlockFrequencies;
import dev.jtblgen.codegen.spi.MachineBlock;
import dev.jtblgen.mc.instruction.InstructionFlag;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.SourcePosition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Takes the jumps off the blocks of a function, and puts back those that a new order needs. */
final class Nodes {
  private final Jumps jumps;
  private final String prefix;
  private int labelCount;

  /** The labels of the function's own blocks start with {@code prefix}, unless data names them. */
  Nodes(Jumps jumps, String prefix) {
    this.jumps = jumps;
    this.prefix = prefix;
  }

  List<Node> read(List<MachineBlock> blocks) {
    double[] frequencies = BlockFrequencies.of(blocks);
    List<Node> nodes = new ArrayList<>();
    Map<String, Node> labelled = new HashMap<>();
    for (MachineBlock block : blocks) {
      Node node = new Node(nodes.size(), frequencies[nodes.size()]);
      node.code.addAll(block.instructions());
      nodes.add(node);
      if (block.label().startsWith(prefix)) {
        node.label = block.label();
        labelled.put(node.label, node);
      } else if (!block.label().isEmpty()) {
        node.fixedLabels.add(block.label());
        labelled.put(block.label(), node);
      }
    }
    for (Node node : nodes) {
      readEnd(node, blocks, nodes, labelled);
      for (MachineInstruction each : node.code) {
        for (MachineOperand operand : each.operands()) {
          if (operand instanceof MachineOperand.Symbolic address) {
            Node named = labelled.get(address.symbol().name());
            if (named != null && !named.label.isEmpty()) {
              named.fixedLabels.add(named.label);
              named.label = "";
            }
          }
        }
      }
    }
    return nodes;
  }

  private void readEnd(
      Node node, List<MachineBlock> blocks, List<Node> nodes, Map<String, Node> labelled) {
    List<MachineInstruction> code = node.code;
    MachineBlock block = blocks.get(node.rank);
    MachineInstruction last = code.isEmpty() ? null : code.get(code.size() - 1);
    if (last != null && jumps.isJump(last) && labelled.containsKey(Jumps.targetOf(last))) {
      node.next = labelled.get(Jumps.targetOf(last));
      node.jumpPosition = code.remove(code.size() - 1).position().orElse(null);
      last = code.isEmpty() ? null : code.get(code.size() - 1);
    } else if (node.rank + 1 < blocks.size()
        && block.successors().contains(blocks.get(node.rank + 1))
        && (last == null || !jumps.isIndirectJump(last))) {
      node.next = nodes.get(node.rank + 1);
    }
    Node target = last == null ? null : labelled.get(Jumps.targetOf(last));
    int edge = target == null ? -1 : block.successors().indexOf(blocks.get(target.rank));
    if (last != null
        && target != null
        && edge >= 0
        && node.next != null
        && jumps.describe(last).has(InstructionFlag.IS_BRANCH)) {
      node.branch = new Node.Branch(code.remove(code.size() - 1), target, block.chanceOf(edge));
    }
  }

  /** The blocks have no successors, since only printing follows. */
  List<MachineBlock> write(List<Node> nodes) {
    Set<Node> named = new HashSet<>();
    for (int at = 0; at < nodes.size(); at++) {
      Node node = nodes.get(at);
      Node below = at + 1 < nodes.size() ? nodes.get(at + 1) : null;
      node.face(below, jumps);
      if (node.branch != null) {
        Node target = node.branch.target();
        node.code.add(Jumps.retargeted(node.branch.instruction(), labelOf(target, named)));
      }
      if (node.next != null && !node.next.equals(below)) {
        MachineInstruction jump = jumps.to(labelOf(node.next, named)).orElseThrow();
        node.code.add(
            new MachineInstruction(
                jump.opcode(), jump.operands(), List.of(), positionOfJump(node)));
      }
    }
    List<MachineBlock> blocks = new ArrayList<>();
    for (Node node : nodes) {
      node.fixedLabels.forEach(each -> blocks.add(new MachineBlock(each)));
      MachineBlock block = new MachineBlock(named.contains(node) ? node.label : "");
      block.instructions().addAll(node.code);
      blocks.add(block);
    }
    return blocks;
  }

  private String labelOf(Node node, Set<Node> named) {
    if (!node.fixedLabels.isEmpty()) {
      return node.fixedLabels.get(0);
    }
    if (node.label.isEmpty()) {
      node.label = prefix + "b" + labelCount++;
    }
    named.add(node);
    return node.label;
  }

  /** At a jump, the frame is as it is at the jump's target. */
  private static @Nullable SourcePosition positionOfJump(Node node) {
    SourcePosition own = node.jumpPosition;
    if (own == null && node.branch != null) {
      own = node.branch.instruction().position().orElse(null);
    }
    Node target = requireNonNull(node.next);
    MachineInstruction first =
        !target.code.isEmpty()
            ? target.code.get(0)
            : target.branch == null ? null : target.branch.instruction();
    if (first == null || !(first.position().orElse(null) instanceof FramePosition frame)) {
      return own;
    }
    return own == null
        ? new FramePosition(frame.source(), frame.before(), true)
        : new FramePosition(
            own instanceof FramePosition old ? old.source() : own, frame.before(), false);
  }
}
