package dev.jtblgen.codegen.internal.transform;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Use;
import dev.jtblgen.ir.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The edges out of a block, taken apart so that new ones can be made with the same phi values. */
final class OutgoingEdges {
  private final Map<Instruction, Value> phiValues;

  /** Erases the terminator of a block, and the block's entries in the phis of its successors. */
  OutgoingEdges(BasicBlock block) {
    phiValues = removePhiEntries(block);
    block.terminator().erase();
  }

  /** Removes every phi entry that names a block, and gives the value that each phi had for it. */
  static Map<Instruction, Value> removePhiEntries(BasicBlock block) {
    Map<Instruction, Value> phiValues = new HashMap<>();
    Map<Instruction, List<Integer>> entries = new LinkedHashMap<>();
    for (Use use : block.uses()) {
      Instruction phi = use.user();
      if (phi.is(Opcode.PHI)) {
        if (phiValues.put(phi, phi.operand(use.index() - 1)) == null) {
          entries.put(phi, new ArrayList<>());
        }
        requireNonNull(entries.get(phi)).add(use.index() / 2);
      }
    }
    for (var entry : entries.entrySet()) {
      // From the back, because a removal moves the last entry.
      entry.getValue().sort(Collections.reverseOrder());
      for (int index : entry.getValue()) {
        entry.getKey().removeIncoming(index);
      }
    }
    return phiValues;
  }

  /** Adds the phi entries for a new branch whose targets include old successors. */
  void restore(Instruction branch) {
    for (BasicBlock target : branch.block().successors()) {
      for (Instruction phi : target.phis()) {
        phi.addIncoming(requireNonNull(phiValues.get(phi)), branch.block());
      }
    }
  }

  /** Replaces the terminator of a block with a branch to one of its successors. */
  static void keepOnly(BasicBlock block, BasicBlock successor) {
    IrBuilder builder = new IrBuilder(block);
    builder.setPosition(block.terminator().position());
    OutgoingEdges edges = new OutgoingEdges(block);
    edges.restore(builder.branch(successor));
  }
}
