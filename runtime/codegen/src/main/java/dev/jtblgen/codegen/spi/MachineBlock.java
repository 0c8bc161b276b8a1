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

  /** What jumps call the block; empty if none goes to it. */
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
   * Says how likely the first of two successors is. Any other number of them are equally likely.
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
