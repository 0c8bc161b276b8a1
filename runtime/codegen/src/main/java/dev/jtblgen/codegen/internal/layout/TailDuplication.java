package dev.jtblgen.codegen.internal.layout;

import dev.jtblgen.codegen.internal.assembly.AssemblyStatement;
import dev.jtblgen.mc.instruction.InstructionDescriptor;
import dev.jtblgen.mc.instruction.InstructionFlag;
import dev.jtblgen.mc.instruction.MachineInstruction;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Replaces a jump to a short block with a copy of that block. */
final class TailDuplication {
  /** How many instructions of code growth are worth one fewer executed instruction in each call. */
  private static final double WORTH_OF_JUMP = 3;

  private static final double MOST_GROWTH = 6;

  /** Bounds the search, and is more than a copy that is worth making has. */
  private static final int LONGEST = 16;

  private final Jumps jumps;

  /** What the function may still grow by. */
  private double budget;

  private TailDuplication(Jumps jumps, double budget) {
    this.jumps = jumps;
    this.budget = budget;
  }

  static List<Node> run(List<Node> nodes, Jumps jumps, boolean isForSize) {
    int size = nodes.stream().mapToInt(each -> each.code.size() + 1).sum();
    TailDuplication pass = new TailDuplication(jumps, isForSize ? 0 : MOST_GROWTH + size / 4.0);
    List<Node> all = new ArrayList<>();
    for (int at = 0; at < nodes.size(); at++) {
      Node node = nodes.get(at);
      Node below = at + 1 < nodes.size() ? nodes.get(at + 1) : null;
      all.add(node);
      node.face(below, jumps);
      Node target = node.next;
      if (target != null && !target.equals(below) && !target.equals(node)) {
        double share = node.branch == null ? 1 : 1 - node.branch.chance();
        Node copy = pass.copyIfWorthIt(target, node.frequency * share, below);
        if (copy != null) {
          node.next = copy;
          all.add(copy);
        }
      }
    }
    return all;
  }

  private @Nullable Node copyIfWorthIt(Node block, double frequency, @Nullable Node below) {
    if (block.code.size() > LONGEST
        || !block.code.stream().allMatch(this::isCopyable)
        || (block.branch != null && !isCopyable(block.branch.instruction()))) {
      return null;
    }
    Node copy = new Node(block.rank, frequency);
    copy.code.addAll(block.code);
    copy.endLike(block);
    copy.face(below, jumps);
    double growth = copy.code.stream().mapToDouble(jumps::sizeOf).sum() - 1;
    double saved = frequency;
    if (copy.branch != null) {
      growth += jumps.sizeOf(copy.branch.instruction());
    }
    if (copy.next != null && !copy.next.equals(below)) {
      growth++;
      saved *= copy.branch == null ? 0 : copy.branch.chance();
    }
    if (saved == 0 || growth > Math.min(Math.min(MOST_GROWTH, budget), WORTH_OF_JUMP * saved)) {
      return null;
    }
    budget -= Math.max(0, growth);
    return copy;
  }

  private boolean isCopyable(MachineInstruction instruction) {
    InstructionDescriptor descriptor = jumps.describe(instruction);
    return !(instruction.opcode() instanceof AssemblyStatement)
        && !descriptor.has(InstructionFlag.IS_NOT_DUPLICABLE)
        && !descriptor.has(InstructionFlag.IS_CALL);
  }
}
