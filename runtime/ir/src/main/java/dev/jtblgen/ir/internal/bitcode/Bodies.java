package dev.jtblgen.ir.internal.bitcode;

import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.IrFunction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The bodies that have not been read yet, and their blocks whose address a constant has taken. */
final class Bodies {
  private final Map<IrFunction, Block> unread = new HashMap<>();
  private final Map<IrFunction, Map<Long, BasicBlock>> awaited = new HashMap<>();
  private final Map<IrFunction, List<BasicBlock>> declared = new HashMap<>();

  void add(IrFunction function, Block body) {
    unread.put(function, body);
  }

  /** The body of a function, once; null for a declaration and for a body that was taken. */
  @Nullable Block take(IrFunction function) {
    return unread.remove(function);
  }

  BasicBlock block(IrFunction function, long index) {
    List<BasicBlock> blocks = declared.get(function);
    if (blocks != null || !unread.containsKey(function)) {
      return Entry.element(blocks == null ? List.of() : blocks, index, "block");
    }
    return awaited
        .computeIfAbsent(function, unused -> new HashMap<>())
        .computeIfAbsent(index, unused -> new BasicBlock(""));
  }

  /** Gives a function its blocks. */
  List<BasicBlock> declare(IrFunction function, int count) {
    Map<Long, BasicBlock> known = awaited.getOrDefault(function, Map.of());
    List<BasicBlock> blocks = new ArrayList<>(count);
    int found = 0;
    for (long i = 0; i < count; i++) {
      BasicBlock block = known.isEmpty() ? null : known.get(i);
      found += block == null ? 0 : 1;
      blocks.add(block == null ? new BasicBlock("") : block);
    }
    if (found < known.size()) {
      throw MalformedBitcode.damaged("'blockaddress' names a block that does not exist");
    }
    declared.put(function, blocks);
    return blocks;
  }
}
