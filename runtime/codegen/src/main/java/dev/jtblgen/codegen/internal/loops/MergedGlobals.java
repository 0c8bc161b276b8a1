package dev.jtblgen.codegen.internal.loops;

import dev.jtblgen.codegen.internal.transform.GlobalVariables;
import dev.jtblgen.codegen.spi.InitialData;
import dev.jtblgen.codegen.spi.ModuleLayout;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Small variables that lie together in one section, so that the distance between any two is known.
 * Each keeps its symbol. The module must be written in the order of {@link #arrange}.
 */
public final class MergedGlobals {
  public static final MergedGlobals NONE = new MergedGlobals();

  private static final long LARGEST = 2048;
  private static final long MOST_ALIGNED = 16;

  /** An address, as a distance from another. */
  record Place(Value origin, long offset) {}

  private final Map<Global, Place> places = new LinkedHashMap<>();

  private MergedGlobals() {}

  /** Groups the variables that start as zeros, and the others. The smallest come first. */
  static MergedGlobals in(IrModule module, ModuleLayout layout) {
    List<GlobalVariable> variables = new ArrayList<>(module.variables());
    variables.removeIf(each -> !isMovable(each, layout));
    variables.sort(Comparator.comparingLong(layout::sizeOf));
    Map<Boolean, List<GlobalVariable>> bySection = new LinkedHashMap<>();
    for (GlobalVariable each : variables) {
      boolean isZero = InitialData.of(each, layout).startOfFinalZeros() == 0;
      bySection.computeIfAbsent(isZero, key -> new ArrayList<>()).add(each);
    }
    MergedGlobals neighbours = new MergedGlobals();
    for (List<GlobalVariable> group : bySection.values()) {
      GlobalVariable first = group.get(0);
      first.setAlignment(group.stream().mapToLong(layout::alignmentOf).max().orElseThrow());
      long offset = 0;
      for (GlobalVariable each : group) {
        offset += -offset & (layout.alignmentOf(each) - 1);
        neighbours.places.put(each, new Place(first, offset));
        offset += layout.sizeOf(each);
      }
    }
    return neighbours;
  }

  private static boolean isMovable(GlobalVariable variable, ModuleLayout layout) {
    return GlobalVariables.isFreelyPlaced(variable)
        && !variable.isConstant()
        && variable.hasUses()
        && variable.addressSpace() == 0
        && layout.sizeOf(variable) > 0
        && layout.sizeOf(variable) <= LARGEST
        && layout.alignmentOf(variable) <= MOST_ALIGNED;
  }

  Place placeOf(Value base) {
    return places.getOrDefault(base, new Place(base, 0));
  }

  /** The globals of the module, in the order in which they must be written. */
  public List<Global> arrange(List<Global> globals) {
    return Stream.concat(
            places.keySet().stream(), globals.stream().filter(each -> !places.containsKey(each)))
        .toList();
  }
}
