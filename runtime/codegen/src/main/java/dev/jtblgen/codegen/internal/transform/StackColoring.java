package dev.jtblgen.codegen.internal.transform;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.ir.Alignments;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Use;
import dev.jtblgen.ir.Value;
import dev.jtblgen.ir.analysis.ControlFlow;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Lets allocas whose lifetimes do not overlap share memory, by moving one into a larger one, and
 * then removes the lifetime markers. The sharing is explicit in the IR, so no later pass can treat
 * the two as separate objects.
 */
final class StackColoring {
  /** Comparing the allocas takes the square of their number. The smallest ones are left out. */
  private static final int MOST_ALLOCAS = 1024;

  /** A bound on the visits of blocks, for each block, which only deep nests of loops reach. */
  private static final int MOST_ROUNDS = 64;

  /** The bytes of a host that the alloca with this number takes. */
  private record Tenant(int number, long start, long end) {}

  private final DataLayout layout;

  /** Largest first. An alloca's number is its place in this list. */
  private final List<Instruction> allocas;

  private final Map<Value, Integer> numbers = new HashMap<>();

  /** For each alloca, those that may be alive where it starts. */
  private final List<BitSet> aliveAtStart = new ArrayList<>();

  private StackColoring(List<Instruction> allocas, DataLayout layout) {
    this.allocas = allocas;
    this.layout = layout;
    for (Instruction alloca : allocas) {
      numbers.put(alloca, numbers.size());
      aliveAtStart.add(new BitSet());
    }
  }

  /** Returns whether the function had markers. */
  static boolean run(IrFunction function, DataLayout layout) {
    List<Instruction> markers = Lifetimes.markersIn(function);
    if (markers.isEmpty()) {
      return false;
    }
    List<Instruction> allocas = function.instructions(Opcode.ALLOCA);
    allocas.removeIf(each -> !Lifetimes.hasStart(each) || isOnlyMarked(each));
    allocas.sort(Comparator.comparingLong(each -> -Allocas.sizeOf(each, layout)));
    StackColoring pass =
        new StackColoring(allocas.subList(0, Math.min(allocas.size(), MOST_ALLOCAS)), layout);
    boolean mayShare = allocas.size() > 1 && pass.findConflicts(ControlFlow.of(function), markers);
    for (Instruction marker : markers) {
      marker.erase();
    }
    if (mayShare) {
      pass.share(function);
    }
    return true;
  }

  private static boolean isOnlyMarked(Instruction alloca) {
    for (Use use : alloca.uses()) {
      if (!Lifetimes.isMarker(use.user())) {
        return false;
      }
    }
    return true;
  }

  /**
   * If two allocas are alive together, one was alive when the other started. An alloca counts as
   * alive wherever some path from a start has met no end. Returns false if it gave up.
   */
  private boolean findConflicts(ControlFlow flow, List<Instruction> markers) {
    int[][] successors = flow.successorNumbers();
    List<List<Instruction>> events = new ArrayList<>();
    BitSet[] onEntry = new BitSet[successors.length];
    for (int block = 0; block < successors.length; block++) {
      events.add(new ArrayList<>());
      onEntry[block] = new BitSet();
    }
    for (Instruction marker : markers) {
      if (numbers.containsKey(Lifetimes.subjectOf(marker)) && flow.isReachable(marker.block())) {
        events.get(flow.number(marker.block())).add(marker);
      }
    }
    BitSet pending = new BitSet();
    pending.set(0, successors.length);
    for (int round = 0; round < MOST_ROUNDS && !pending.isEmpty(); round++) {
      for (int block = pending.nextSetBit(0); block >= 0; block = pending.nextSetBit(block + 1)) {
        pending.clear(block);
        BitSet alive = pass(events.get(block), onEntry[block]);
        for (int next : successors[block]) {
          int before = onEntry[next].cardinality();
          onEntry[next].or(alive);
          if (onEntry[next].cardinality() != before) {
            pending.set(next);
          }
        }
      }
    }
    return pending.isEmpty();
  }

  /** What may be alive after the markers of a block. */
  private BitSet pass(List<Instruction> markers, BitSet onEntry) {
    BitSet alive = (BitSet) onEntry.clone();
    for (Instruction marker : markers) {
      int number = requireNonNull(numbers.get(Lifetimes.subjectOf(marker)));
      if (Lifetimes.isStart(marker)) {
        aliveAtStart.get(number).or(alive);
      }
      alive.set(number, Lifetimes.isStart(marker));
    }
    return alive;
  }

  private void share(IrFunction function) {
    Allocas.gather(function);
    Instruction afterFrame = function.entry().first();
    while (afterFrame.is(Opcode.ALLOCA) && Allocas.isInFrame(afterFrame)) {
      afterFrame = requireNonNull(afterFrame.next());
    }
    IrBuilder builder = IrBuilder.before(afterFrame);
    List<List<Tenant>> hosts = new ArrayList<>();
    for (int number = 0; number < allocas.size(); number++) {
      boolean hasMoved = false;
      for (int at = 0; at < hosts.size() && !hasMoved; at++) {
        hasMoved = moveInto(hosts.get(at), number, builder);
      }
      if (!hasMoved) {
        long size = Allocas.sizeOf(allocas.get(number), layout);
        hosts.add(new ArrayList<>(List.of(new Tenant(number, 0, size))));
      }
    }
  }

  /** Takes the lowest free offset. The tenants are in the order of their starts, the host first. */
  private boolean moveInto(List<Tenant> tenants, int number, IrBuilder builder) {
    Instruction host = allocas.get(tenants.get(0).number());
    Instruction guest = allocas.get(number);
    long size = Allocas.sizeOf(guest, layout);
    long room = tenants.get(0).end();
    if (!host.type().equals(guest.type()) || size == 0 || room > Integer.MAX_VALUE) {
      return false;
    }
    long alignment = layout.alignment(guest);
    long start = 0;
    for (Tenant other : tenants) {
      if (conflict(number, other.number()) && other.start() < start + size && other.end() > start) {
        start = Alignments.roundUp(other.end(), alignment);
      }
    }
    if (start + size > room) {
      return false;
    }
    int place = tenants.size();
    while (tenants.get(place - 1).start() > start) {
      place--;
    }
    tenants.add(place, new Tenant(number, start, start + size));
    host.setAlignment(Math.max(layout.alignment(host), alignment));
    guest.replaceWith(MemoryOperation.at(builder, host, Constant.Int.of(Type.I32, start)));
    return true;
  }

  private boolean conflict(int first, int second) {
    return aliveAtStart.get(first).get(second) || aliveAtStart.get(second).get(first);
  }
}
