package dev.jtblgen.ptx.internal;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Metadata;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The numbers that {@code !nvvm.annotations} attaches to globals. */
final class Annotations {
  private final Map<Constant, Map<String, Long>> byGlobal = new HashMap<>();

  Annotations(IrModule module) {
    for (Metadata.Node node : module.namedMetadata().getOrDefault("nvvm.annotations", List.of())) {
      for (int at = 1; at + 1 < node.elements().size(); at += 2) {
        Constant global = node.constant(0);
        String key = node.text(at);
        if (global != null && key != null && node.constant(at + 1) instanceof Constant.Int value) {
          byGlobal.computeIfAbsent(global, it -> new HashMap<>()).put(key, value.unsignedLong());
        }
      }
    }
  }

  Map<String, Long> of(Global global) {
    return byGlobal.getOrDefault(global, Map.of());
  }
}
