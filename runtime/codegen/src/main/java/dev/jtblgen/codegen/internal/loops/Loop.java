package dev.jtblgen.codegen.internal.loops;

import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A natural loop of the IR. */
final class Loop {
  private final Loops all;
  private final BasicBlock header;
  private final List<BasicBlock> ownBlocks = new ArrayList<>();
  private boolean isInnermost = true;

  Loop(Loops all, BasicBlock header) {
    this.all = all;
    this.header = header;
  }

  BasicBlock header() {
    return header;
  }

  /** The blocks that are in no inner loop, in reverse post-order. The header is the first. */
  List<BasicBlock> ownBlocks() {
    return ownBlocks;
  }

  boolean isInnermost() {
    return isInnermost;
  }

  void noteInnerLoop() {
    isInnermost = false;
  }

  boolean contains(BasicBlock block) {
    return all.isInside(block, header);
  }

  boolean isInvariant(Value value) {
    return !(value instanceof Instruction defined && contains(defined.block()));
  }

  /** The block that the only edge into the loop comes from. */
  @Nullable BasicBlock entry() {
    return only(false);
  }

  /** The {@link #entry}, if it has no other successor. */
  @Nullable BasicBlock preheader() {
    BasicBlock entry = entry();
    return entry != null && entry.terminator().is(Opcode.BR) && entry.successors().size() == 1
        ? entry
        : null;
  }

  /** The block that the only edge back comes from, unless it is in an inner loop. */
  @Nullable BasicBlock latch() {
    BasicBlock latch = only(true);
    return latch != null && equals(all.around(latch)) ? latch : null;
  }

  private @Nullable BasicBlock only(boolean isInside) {
    List<BasicBlock> found =
        header.predecessors().stream().filter(each -> contains(each) == isInside).toList();
    return found.size() == 1 ? found.get(0) : null;
  }

  boolean dominates(BasicBlock above, BasicBlock below) {
    return all.dominates(above, below);
  }
}
