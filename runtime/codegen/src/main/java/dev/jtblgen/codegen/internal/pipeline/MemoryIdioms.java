package dev.jtblgen.codegen.internal.pipeline;

import dev.jtblgen.codegen.internal.transform.CopyAlignment;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.codegen.internal.legalize.Legality;
import dev.jtblgen.codegen.internal.transform.ByteGathering;
import dev.jtblgen.codegen.internal.transform.SharedCopies;
import dev.jtblgen.codegen.spi.ModuleContext;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.Operation;
import java.util.List;

/** Tells the passes on copies and on loads of bytes what a {@code Machine} can do. */
record MemoryIdioms(Legality legality, ValueType pointer) {
  void shareCopies(ModuleContext context) {
    int word = legality.types().widestInteger() / Byte.SIZE;
    int widest = legality.types().widestUnaligned();
    if (widest < word) {
      DataLayout layout = context.layout().data();
      long alignment = layout.alignment(new Type.Int(Byte.SIZE * word));
      context.module().functions().forEach(new CopyAlignment(layout, alignment)::run);
    }
    new SharedCopies(context.module(), context.layout().data(), word, widest).run();
  }

  void gatherBytes(ModuleContext context) {
    int widest = legality.types().widestUnaligned();
    boolean swaps = legality.covers(Operation.BSWAP, pointer, List.of(pointer));
    ByteGathering gathering =
        new ByteGathering(context.module(), context.layout().data(), widest, swaps);
    context.module().functions().forEach(gathering::run);
  }
}
