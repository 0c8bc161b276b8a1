package dev.jtblgen.sim.internal.amdil;

import dev.jtblgen.sim.internal.machine.Dispatch;
import dev.jtblgen.sim.internal.machine.Location;
import dev.jtblgen.sim.internal.machine.Source;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The kernel that a launch selects.
 *
 * @param blocks the wrapper's metadata, then that of the functions it lists; empty if the program
 *     has none
 * @param functions the wrapper and the functions that the metadata lists, directly or not
 */
record Kernel(Location place, Device device, List<Metadata> blocks, Set<Integer> functions) {
  private static final int MAX_MEMORY = 1 << 24;

  static Kernel select(Source source, IlText text, Dispatch dispatch) {
    List<Metadata> all = Metadata.parseAll(text.comments());
    if (all.isEmpty()) {
      return new Kernel(source.at(source.start()), Device.UNNAMED, List.of(), Set.of());
    }
    Metadata wrapper =
        all.stream()
            .filter(block -> block.kernelName().equals(Optional.of(dispatch.kernel())))
            .findFirst()
            .orElseThrow(
                () ->
                    dispatch.missingKernel(
                        source,
                        all.stream().flatMap(block -> block.kernelName().stream()).toList()));
    Map<Integer, Metadata> byId = new HashMap<>();
    all.forEach(block -> byId.put(block.id(), block));
    List<Metadata> blocks = new ArrayList<>(List.of(wrapper));
    Set<Integer> functions = new HashSet<>(Set.of(wrapper.id()));
    for (int i = 0; i < blocks.size(); i++) {
      for (int callee : blocks.get(i).callees()) {
        if (functions.add(callee) && byId.containsKey(callee)) {
          blocks.add(byId.get(callee));
        }
      }
    }
    Device device = Device.named(wrapper.required("device").get(1));
    return new Kernel(wrapper.name().location(), device, blocks, functions);
  }

  boolean hasMetadata() {
    return !blocks.isEmpty();
  }

  /** The wrapper's own records with these keys, in order. */
  List<MetadataRecord> own(String... keys) {
    return hasMetadata() ? blocks.get(0).all(keys) : List.of();
  }

  /** The records with this key of the wrapper and its functions. */
  List<MetadataRecord> all(String key) {
    return blocks.stream().flatMap(block -> block.all(key).stream()).toList();
  }

  /** Whether a record {@code ;memory:flag} is present. */
  boolean needs(String flag) {
    return all("memory").stream().anyMatch(fields -> fields.get(1).is(flag));
  }

  /** The bytes of one kind of memory that the wrapper and its functions ask for together. */
  int memory(String kind) {
    int total = 0;
    for (MetadataRecord fields : all("memory")) {
      if (fields.get(1).is(kind)) {
        total += fields.get(2).number(0, MAX_MEMORY - total);
      }
    }
    return total;
  }
}
