package dev.jtblgen.codegen.internal.described;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.internal.flow.BlockGraph;
import dev.jtblgen.codegen.spi.MachineBlock;
import dev.jtblgen.mc.instruction.MachineInstruction;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Which cells of physical registers are live into and out of each block. */
final class LiveCells {
  private final Cells cells;
  private final Map<MachineBlock, BitSet> entering = new HashMap<>();

  LiveCells(List<MachineBlock> blocks, Cells cells) {
    this.cells = cells;
    Map<MachineBlock, BitSet> written = new HashMap<>();
    Map<MachineBlock, List<MachineBlock>> predecessors = BlockGraph.predecessors(blocks);
    for (MachineBlock block : blocks) {
      BitSet read = new BitSet();
      BitSet defined = new BitSet();
      for (MachineInstruction each : block.instructions()) {
        BitSet inputs = cells.readBy(each);
        inputs.andNot(defined);
        read.or(inputs);
        defined.or(cells.definedBy(each));
      }
      entering.put(block, read);
      written.put(block, defined);
    }
    Deque<MachineBlock> pending = new ArrayDeque<>(blocks);
    while (!pending.isEmpty()) {
      MachineBlock block = pending.removeLast();
      for (MachineBlock before : predecessors.getOrDefault(block, List.of())) {
        BitSet more = Cells.without(before(block), requireNonNull(written.get(before)));
        more.andNot(before(before));
        if (!more.isEmpty()) {
          before(before).or(more);
          pending.addFirst(before);
        }
      }
    }
  }

  BitSet before(MachineBlock block) {
    return requireNonNull(entering.get(block));
  }

  /** What is live after each instruction of a block. */
  List<BitSet> afterEach(MachineBlock block) {
    BitSet live = new BitSet();
    for (MachineBlock next : block.successors()) {
      live.or(before(next));
    }
    List<BitSet> all = new ArrayList<>();
    for (int at = block.instructions().size() - 1; at >= 0; at--) {
      MachineInstruction each = block.instructions().get(at);
      all.add(live);
      live = Cells.union(Cells.without(live, cells.definedBy(each)), cells.readBy(each));
    }
    Collections.reverse(all);
    return all;
  }
}
