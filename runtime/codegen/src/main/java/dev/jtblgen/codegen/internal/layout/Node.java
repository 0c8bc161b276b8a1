package dev.jtblgen.codegen.internal.layout;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.SourcePosition;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A block whose final branch and jump are taken off, so that it can stand anywhere. */
final class Node {
  /** Its place before any block moved. A loop's blocks were together, and its header first. */
  final int rank;

  final List<MachineInstruction> code = new ArrayList<>();

  /** Labels that something other than a final branch or jump names, such as a jump table. */
  final List<String> fixedLabels = new ArrayList<>();

  /** Empty until something needs one. */
  String label = "";

  double frequency;
  @Nullable Branch branch;

  /** Where control goes if no branch is taken; null after a return or an indirect jump. */
  @Nullable Node next;

  /** Where the jump to {@link #next} came from, if there was one. */
  @Nullable SourcePosition jumpPosition;

  /** A conditional branch, whose own label is stale, and the chance that it is taken. */
  record Branch(MachineInstruction instruction, Node target, double chance) {}

  Node(int rank, double frequency) {
    this.rank = rank;
    this.frequency = frequency;
  }

  /** Takes over the ways out of another node. */
  void endLike(Node other) {
    branch = other.branch;
    next = other.next;
    jumpPosition = other.jumpPosition;
  }

  /** Exchanges the two successors, if the machine has the opposite branch. */
  boolean invert(Jumps jumps) {
    Branch old = requireNonNull(branch);
    MachineInstruction opposite = jumps.opposite(old.instruction()).orElse(null);
    if (opposite != null) {
      branch = new Branch(opposite, requireNonNull(next), 1 - old.chance());
      next = old.target();
    }
    return opposite != null;
  }

  /**
   * Inverts the branch if that makes control fall into {@code below}, or else makes the jump run
   * less often.
   */
  void face(@Nullable Node below, Jumps jumps) {
    if (branch != null
        && !Objects.equals(next, below)
        && (branch.target().equals(below) || branch.chance() < 0.5)) {
      invert(jumps);
    }
  }
}
