package dev.jtblgen.codegen.internal.allocate;

import dev.jtblgen.codegen.spi.SpillCode;
import dev.jtblgen.ir.analysis.CallGraph;
import dev.jtblgen.mc.register.RegisterClass;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;

/**
 * Gives each value that was split a spill slot, which values that are never live together share.
 * They do not beside {@code setjmp}, whose second return revives values that had died.
 */
final class Homes {
  private record Tenancy(LiveRange range, int start, int end) {}

  private record Lease(int home, int end) {}

  private Homes() {}

  static Map<LiveRange, Integer> assign(Code code, SpillCode spillCode) {
    List<Tenancy> tenancies = new ArrayList<>();
    for (LiveRange range : code.ranges.values()) {
      if (range.bundle == null && range.constant == null && usesMemory(range)) {
        IntSummaryStatistics slots =
            Arrays.stream(range.lanes)
                .flatMapToInt(lane -> Arrays.stream(lane.interval.bounds()))
                .summaryStatistics();
        if (slots.getCount() > 0) {
          tenancies.add(new Tenancy(range, slots.getMin(), slots.getMax()));
        }
      }
    }
    tenancies.sort(Comparator.comparingInt(Tenancy::start));
    Map<RegisterClass, PriorityQueue<Lease>> leases = new HashMap<>();
    Map<LiveRange, Integer> homes = new HashMap<>();
    boolean mayShare =
        tenancies.size() > 1 && !CallGraph.hasCallThatReturnsTwice(code.function.source());
    for (Tenancy each : tenancies) {
      RegisterClass registerClass = each.range().register.registerClass();
      PriorityQueue<Lease> soonest =
          leases.computeIfAbsent(
              registerClass,
              key ->
                  new PriorityQueue<>(
                      Comparator.comparingInt(Lease::end).thenComparingInt(Lease::home)));
      int home =
          mayShare && !soonest.isEmpty() && soonest.element().end() <= each.start()
              ? soonest.remove().home()
              : spillCode.newSlot(registerClass);
      soonest.add(new Lease(home, each.end()));
      homes.put(each.range(), home);
    }
    return homes;
  }

  private static boolean usesMemory(LiveRange range) {
    for (LiveRange piece : range.pieces()) {
      if (!piece.reloads.isEmpty() || !piece.stores.isEmpty()) {
        return true;
      }
    }
    return false;
  }
}
