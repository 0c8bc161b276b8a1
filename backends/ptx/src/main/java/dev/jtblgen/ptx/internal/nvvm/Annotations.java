package dev.jtblgen.ptx.internal.nvvm;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Metadata;
import dev.jtblgen.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The numbers that {@code !nvvm.annotations} attaches to globals. */
public final class Annotations {
  /** One key with its number. A key may be given for a global several times. */
  record Entry(Value subject, String key, long value) {}

  private final List<Entry> entries = new ArrayList<>();
  private final Map<Value, Map<String, Long>> bySubject = new HashMap<>();

  public Annotations(IrModule module) {
    for (Metadata.Node node : module.namedMetadata().getOrDefault("nvvm.annotations", List.of())) {
      for (int at = 1; at + 1 < node.elements().size(); at += 2) {
        Constant global = node.constant(0);
        String key = node.text(at);
        if (global != null && key != null && node.constant(at + 1) instanceof Constant.Int value) {
          Value subject = NvvmCalls.stripped(global);
          entries.add(new Entry(subject, key, value.unsignedLong()));
          bySubject.computeIfAbsent(subject, it -> new HashMap<>()).put(key, value.unsignedLong());
        }
      }
    }
  }

  /** The last number of each key. */
  public Map<String, Long> of(Global global) {
    return bySubject.getOrDefault(global, Map.of());
  }

  /** All of them, in the module's order. */
  List<Entry> entries() {
    return entries;
  }
}
