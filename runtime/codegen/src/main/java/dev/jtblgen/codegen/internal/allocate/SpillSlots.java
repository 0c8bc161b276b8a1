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
 * Gives each split value a spill slot, called its home. Values that are never live together share a
 * slot, except in a function that calls {@code setjmp}, whose second return revives dead values.
 */
final class SpillSlots {
  private record Lifetime(LiveRange range, int start, int end) {}

  /** A slot that has no number yet. */
  private static final class Home {
    final List<LiveRange> occupants = new ArrayList<>();
    int accesses;
  }

  private record BusySlot(int home, int end) {}

  private SpillSlots() {}

  static Map<LiveRange, Integer> assign(Code code, SpillCode spillCode, Effort effort) {
    List<Lifetime> lifetimes = new ArrayList<>();
    for (LiveRange range : code.ranges.values()) {
      if (range.bundle == null
          && range.constant == null
          && (effort == Effort.PLAIN || accessesOf(range) > 0)) {
        IntSummaryStatistics slots =
            Arrays.stream(range.lanes)
                .flatMapToInt(lane -> Arrays.stream(lane.interval.bounds()))
                .summaryStatistics();
        if (slots.getCount() > 0) {
          lifetimes.add(new Lifetime(range, slots.getMin(), slots.getMax()));
        }
      }
    }
    lifetimes.sort(Comparator.comparingInt(Lifetime::start));
    Map<RegisterClass, PriorityQueue<BusySlot>> busySlots = new HashMap<>();
    List<Home> homes = new ArrayList<>();
    boolean mayShare =
        lifetimes.size() > 1 && !CallGraph.hasCallThatReturnsTwice(code.function.source());
    for (Lifetime each : lifetimes) {
      RegisterClass registerClass = each.range().register.registerClass();
      PriorityQueue<BusySlot> soonest =
          busySlots.computeIfAbsent(
              registerClass,
              key ->
                  new PriorityQueue<>(
                      Comparator.comparingInt(BusySlot::end).thenComparingInt(BusySlot::home)));
      int home =
          mayShare && !soonest.isEmpty() && soonest.element().end() <= each.start()
              ? soonest.remove().home()
              : homes.size();
      if (home == homes.size()) {
        homes.add(new Home());
      }
      soonest.add(new BusySlot(home, each.end()));
      homes.get(home).occupants.add(each.range());
      homes.get(home).accesses += accessesOf(each.range());
    }
    if (effort == Effort.THOROUGH) {
      // The first slots have the shortest offsets.
      homes.sort(Comparator.comparingInt(each -> -each.accesses));
    }
    Map<LiveRange, Integer> slots = new HashMap<>();
    for (Home home : homes) {
      int slot = spillCode.newSlot(home.occupants.get(0).register.registerClass());
      home.occupants.forEach(each -> slots.put(each, slot));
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
