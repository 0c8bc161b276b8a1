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

  /** A slot that has no number yet. */
  private static final class Home {
    final List<LiveRange> tenants = new ArrayList<>();
    int accesses;
  }

  private record Lease(int home, int end) {}

  private Homes() {}

  static Map<LiveRange, Integer> assign(Code code, SpillCode spillCode, Effort effort) {
    List<Tenancy> tenancies = new ArrayList<>();
    for (LiveRange range : code.ranges.values()) {
      if (range.bundle == null
          && range.constant == null
          && (effort == Effort.PLAIN || accessesOf(range) > 0)) {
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
    List<Home> homes = new ArrayList<>();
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
              : homes.size();
      if (home == homes.size()) {
        homes.add(new Home());
      }
      soonest.add(new Lease(home, each.end()));
      homes.get(home).tenants.add(each.range());
      homes.get(home).accesses += accessesOf(each.range());
    }
    if (effort == Effort.THOROUGH) {
      // The first slots have the shortest offsets.
      homes.sort(Comparator.comparingInt(each -> -each.accesses));
    }
    Map<LiveRange, Integer> slots = new HashMap<>();
    for (Home home : homes) {
      int slot = spillCode.newSlot(home.tenants.get(0).register.registerClass());
      home.tenants.forEach(each -> slots.put(each, slot));
    }
    return slots;
  }

  private static int accessesOf(LiveRange range) {
    int count = 0;
    for (LiveRange piece : range.pieces()) {
      count += piece.reloads.size() + piece.stores.size();
    }
    return count;
  }
}
