package dev.jtblgen.codegen.internal.legalize;

import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.graph.GraphBlock;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.ir.Position;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.AddressSpace;
import dev.jtblgen.mc.select.MemoryAccess;
import dev.jtblgen.mc.select.Operation;
import dev.jtblgen.mc.select.Selection;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** Finds from the patterns which loads and stores have a pre-increment or post-increment form. */
public final class IndexedAccesses {
  private final Legality legality;
  private final ValueType pointer;

  public IndexedAccesses(Legality legality, ValueType pointer) {
    this.legality = legality;
    this.pointer = pointer;
  }

  /**
   * Whether an access can add {@code step} to its pointer: in one instruction or, for a step of its
   * own size, in one for each of its pieces.
   */
  public boolean cover(boolean isBefore, boolean isStore, ValueType type, long step) {
    Operation kind = isBefore ? Operation.PRE_INCREMENT : Operation.POST_INCREMENT;
    ValueType memory = legality.types().isLegal(type) ? type : ValueType.integer(type.bits());
    if (hasPattern(kind, isStore, memory, step)) {
      return true;
    }
    for (int piece = type.bytes() / 2; piece > 0 && Math.abs(step) == type.bytes(); piece /= 2) {
      if (memory.isInteger()
          && hasPattern(
              kind,
              isStore,
              ValueType.integer(Byte.SIZE * piece),
              Long.signum(step) * (long) piece)) {
        return true;
      }
    }
    return false;
  }

  private boolean hasPattern(Operation kind, boolean isStore, ValueType memory, long step) {
    List<ValueType> holders = new ArrayList<>(List.of(memory));
    if (memory.isInteger()) {
      holders.addAll(legality.types().widerThan(memory));
    }
    GraphBlock block = new GraphBlock("");
    GraphNode base = GraphNode.opaque(pointer);
    GraphNode amount =
        new GraphNode(Operation.CONSTANT, pointer, new Detail.Bits(BigInteger.valueOf(step)));
    GraphNode address = new GraphNode(kind, pointer, Detail.NONE, base, amount);
    address.placeAtEndOf(block, Position.NONE);
    Detail detail =
        new Detail.Memory(new MemoryAccess(AddressSpace.GENERIC, memory, memory.bytes(), false));
    for (ValueType holder : holders) {
      GraphNode access =
          isStore
              ? new GraphNode(
                  Operation.STORE, ValueType.OTHER, detail, GraphNode.opaque(holder), address)
              : new GraphNode(Operation.LOAD, holder, detail, address);
      access.placeAtEndOf(block, Position.NONE);
      if (legality.selector().select(access) instanceof Selection.Instruction tree
          && tree.inputs().contains(base)) {
        // Materializing the increment in a register would cost as much as adding it.
        address.setOperand(1, GraphNode.opaque(pointer));
        return !(legality.selector().select(access) instanceof Selection.Instruction general
            && general.opcode().equals(tree.opcode()));
      }
    }
    return false;
  }
}
