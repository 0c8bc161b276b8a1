package dev.jtblgen.codegen.internal.pipeline;

import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.graph.GraphBlock;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.legalize.Legality;
import dev.jtblgen.codegen.internal.transform.AccessWidths;
import dev.jtblgen.codegen.internal.transform.BitCounts;
import dev.jtblgen.codegen.internal.transform.ConstantStores;
import dev.jtblgen.codegen.internal.transform.CopyAlignment;
import dev.jtblgen.codegen.internal.transform.LoadCombining;
import dev.jtblgen.codegen.internal.transform.MemoryLoopOutlining;
import dev.jtblgen.codegen.spi.ModuleContext;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Position;
import dev.jtblgen.ir.Type;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.AddressSpace;
import dev.jtblgen.mc.select.MemoryAccess;
import dev.jtblgen.mc.select.Operation;
import java.util.List;

/** Tells the passes that optimize copies, accesses and bit counts what a {@code Machine} can do. */
record MemoryIdioms(Legality legality, ValueType pointer) {
  void shareCopies(ModuleContext context) {
    int word = legality.types().widestInteger() / Byte.SIZE;
    int widest = legality.types().widestUnaligned();
    if (widest < word) {
      DataLayout layout = context.layout().data();
      long alignment = layout.alignment(new Type.Int(Byte.SIZE * word));
      context.module().functions().forEach(new CopyAlignment(layout, alignment)::run);
    }
    new MemoryLoopOutlining(context.module(), context.layout().data(), word, widest).run();
  }

  void gatherBytes(ModuleContext context) {
    int widest = legality.types().widestUnaligned();
    boolean swaps = legality.covers(Operation.BSWAP, pointer, List.of(pointer));
    LoadCombining gathering =
        new LoadCombining(context.module(), context.layout().data(), widest, swaps);
    DataLayout layout = context.layout().data();
    AccessWidths widths = new AccessWidths(layout, narrowestLoad(), widest, swaps);
    ConstantStores stores =
        new ConstantStores(layout, legality.types().widestInteger() / Byte.SIZE);
    for (IrFunction function : context.module().definitions()) {
      gathering.run(function);
      widths.run(function);
      stores.run(function);
    }
  }

  void replaceCounts(ModuleContext context) {
    ValueType word = ValueType.integer(legality.types().widestInteger());
    if (!counts(Operation.CTPOP, word)) {
      boolean usesTable =
          word.equals(ValueType.I32)
              && legality.coversBinary(Operation.MUL, word)
              && !counts(Operation.CTLZ, word)
              && !counts(Operation.CTTZ, word);
      BitCounts counts = new BitCounts(context.module(), context.layout().data(), usesTable);
      context.module().definitions().forEach(counts::run);
    }
  }

  private boolean counts(Operation operation, ValueType word) {
    return legality.covers(operation, word, List.of(word));
  }

  /** The fewest bytes from which on every load has a pattern. */
  private int narrowestLoad() {
    return !loads(ValueType.I16) ? Integer.BYTES : loads(ValueType.I8) ? Byte.BYTES : Short.BYTES;
  }

  private boolean loads(ValueType type) {
    Detail access =
        new Detail.Memory(new MemoryAccess(AddressSpace.GENERIC, type, type.bytes(), false));
    GraphNode address = GraphNode.opaque(pointer);
    GraphNode load =
        new GraphNode(
            Operation.LOAD, legality.types().holderOf(type).orElse(type), access, address);
    load.placeAtEndOf(new GraphBlock(""), Position.NONE);
    return legality.selector().select(load) != null;
  }
}
