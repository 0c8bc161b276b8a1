package dev.jtblgen.codegen.spi;

import dev.jtblgen.ir.Attributes;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.mc.subtarget.FeatureTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What the {@code target-cpu} and {@code target-features} of a module's functions ask for. Names
 * that the target does not know are left out.
 *
 * @param processors each once, with the first function that names it
 * @param features flags such as {@code -m}, which hold for the whole module
 */
public record StatedProcessor(Map<String, IrFunction> processors, List<String> features) {
  /** Reads the functions that have a body. A declaration only repeats its callers' attributes. */
  public static StatedProcessor of(IrModule module, FeatureTable table) {
    Map<String, IrFunction> processors = new LinkedHashMap<>();
    Set<String> lists = new LinkedHashSet<>();
    for (IrFunction function : module.functions()) {
      Attributes attributes = function.attributes().function();
      String processor = attributes.value("target-cpu");
      String features = attributes.value("target-features");
      if (processor != null && !function.isDeclaration()) {
        processors.putIfAbsent(processor, function);
      }
      if (features != null && !function.isDeclaration()) {
        lists.add(features);
      }
    }
    processors.keySet().retainAll(table.processors());
    return new StatedProcessor(processors, agreed(lists, table));
  }

  /** A feature is on if every function has it, and off if any lacks it, so all of them can run. */
  private static List<String> agreed(Set<String> lists, FeatureTable table) {
    Map<String, Integer> enabled = new HashMap<>();
    Set<String> disabled = new HashSet<>();
    for (String list : lists) {
      Map<String, Boolean> last = new HashMap<>();
      for (String flag : list.split(",", -1)) {
        if (!flag.isEmpty()) {
          last.put(flag.substring(1), flag.startsWith("+"));
        }
      }
      for (Map.Entry<String, Boolean> flag : last.entrySet()) {
        if (flag.getValue()) {
          enabled.put(flag.getKey(), enabled.getOrDefault(flag.getKey(), 0) + 1);
        } else {
          disabled.add(flag.getKey());
        }
      }
    }
    List<String> flags = new ArrayList<>();
    for (FeatureTable.Entry feature :
        lists.isEmpty() ? List.<FeatureTable.Entry>of() : table.features()) {
      if (disabled.contains(feature.key())) {
        flags.add("-" + feature.key());
      } else if (enabled.getOrDefault(feature.key(), 0) == lists.size()) {
        flags.add(0, "+" + feature.key());
      }
    }
    return flags;
  }

  /**
   * Whether a module's triple names a target, so that the module's attributes apply to that target.
   */
  public static boolean isFor(IrModule module, String target) {
    return module.triple().equals(target) || module.triple().startsWith(target + "-");
  }
}
