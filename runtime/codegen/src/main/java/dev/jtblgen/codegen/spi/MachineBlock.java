package dev.jtblgen.codegen.spi;

import dev.jtblgen.mc.instruction.MachineInstruction;
import java.util.ArrayList;
import java.util.List;

/** Instructions that run in order. Passes edit the list in place. */
public final class MachineBlock {
  private final String label;
  private final List<MachineInstruction> instructions = new ArrayList<>();
  private final List<MachineBlock> successors = new ArrayList<>();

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
}
