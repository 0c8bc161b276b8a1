package dev.jtblgen.codegen.internal.allocate;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.internal.machine.RegisterFile;
import dev.jtblgen.mc.register.Register;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Records which bundle occupies each cell (register unit) at each slot, to test for interference.
 */
final class InterferenceMatrix {
  /** A null bundle is a fixed use of a physical register, which cannot be evicted. */
  private record Claim(int end, @Nullable Bundle bundle) {}

  private final RegisterFile file;
  private final List<TreeMap<Integer, Claim>> claims = new ArrayList<>();

  InterferenceMatrix(Code code) {
    this.file = code.file;
    while (claims.size() < file.cellCount()) {
      claims.add(new TreeMap<>());
    }
    code.cells.forEach((cell, lane) -> claim(cell, lane.interval.bounds(), null));
  }

  void assign(Bundle bundle, Register register) {
    bundle.assigned = register;
    for (int lane = 0; lane < bundle.bounds.length; lane++) {
      claim(cellOf(register, lane), bundle.bounds[lane], bundle);
    }
  }

  void release(Bundle bundle) {
    for (int lane = 0; lane < bundle.bounds.length; lane++) {
      TreeMap<Integer, Claim> held = claims.get(cellOf(requireNonNull(bundle.assigned), lane));
      for (int at = 0; at < bundle.bounds[lane].length; at += 2) {
        held.remove(bundle.bounds[lane][at]);
      }
    }
    bundle.assigned = null;
  }

  boolean isFree(Bundle bundle, Register register) {
    return forEachRival(bundle, register, rival -> false);
  }

  /** Whether a register is free in the slots from {@code start} to just before {@code end}. */
  boolean isFree(Register register, int start, int end) {
    for (int own : file.cells(register)) {
      for (int cell : file.overlapping(own)) {
        Map.Entry<Integer, Claim> last = claims.get(cell).lowerEntry(end);
        if (start < end && last != null && last.getValue().end() > start) {
          return false;
        }
      }
    }
    return true;
  }

  /** Reserves a register permanently, for some slots in which it is free. */
  void reserve(Register register, int start, int end) {
    for (int cell : file.cells(register)) {
      claims.get(cell).put(start, new Claim(end, null));
    }
  }

  /**
   * Passes each interfering bundle to {@code accept}, perhaps more than once. Returns false as soon
   * as that declines a bundle, or a fixed use needs the register.
   */
  boolean forEachRival(Bundle bundle, Register register, Predicate<Bundle> accept) {
    for (int lane = 0; lane < bundle.bounds.length; lane++) {
      int[] bounds = bundle.bounds[lane];
      for (int cell : file.overlapping(cellOf(register, lane))) {
        TreeMap<Integer, Claim> held = claims.get(cell);
        for (int at = 0; at < bounds.length && !held.isEmpty(); at += 2) {
          for (Map.Entry<Integer, Claim> each = held.lowerEntry(bounds[at + 1]);
              each != null && each.getValue().end() > bounds[at];
              each = held.lowerEntry(each.getKey())) {
            Bundle rival = each.getValue().bundle();
            if (rival == null || !accept.test(rival)) {
              return false;
            }
          }
        }
      }
    }
    return true;
  }

  private void claim(int cell, int[] bounds, @Nullable Bundle bundle) {
    for (int at = 0; at < bounds.length; at += 2) {
      claims.get(cell).put(bounds[at], new Claim(bounds[at + 1], bundle));
    }
  }

  /**
   * The cell of a lane. A register with fewer cells than its class has lanes keeps the rest in its
   * last cell.
   */
  private int cellOf(Register register, int lane) {
    List<Integer> cells = file.cells(register);
    return cells.get(Math.min(lane, cells.size() - 1));
  }
}
