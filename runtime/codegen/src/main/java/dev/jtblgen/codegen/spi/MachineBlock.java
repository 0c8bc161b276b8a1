package dev.jtblgen.codegen.spi;

import dev.jtblgen.mc.instruction.MachineInstruction;
import java.util.ArrayList;
import java.util.List;

/** Instructions that run in order. Passes edit the list in place. */
public final class MachineBlock {
  private final String label;
  private final List<MachineInstruction> instructions = new ArrayList<>();
  private final List<MachineBlock> successors = new ArrayList<>();
  private double likelihood = 0.5;

  public MachineBlock(String label) {
    this.label = label;
  }

  /** The label that jumps use for the block; empty if nothing jumps to it. */
  public String label() {
    return label;
  }

  public List<MachineInstruction> instructions() {
    return instructions;
  }

  public List<MachineBlock> successors() {
    return successors;
  }

  /**
   * Sets the probability of the first of two successors. In a block with any other number of
   * successors, all are equally likely.
   */
  public void setLikelihood(double likelihood) {
    this.likelihood = likelihood;
  }

  /** The chance that the block goes to the successor at an index. */
  public double chanceOf(int successor) {
    if (successors.size() != 2) {
      return 1.0 / successors.size();
    }
    return successor == 0 ? likelihood : 1 - likelihood;
  }
}
