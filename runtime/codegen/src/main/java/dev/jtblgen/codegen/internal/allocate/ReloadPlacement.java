package dev.jtblgen.codegen.internal.allocate;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.mc.register.Register;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Removes reloads, or moves them to colder blocks, by keeping a split value in registers that
 * stayed free. It runs when every piece has its register, so it takes nothing from another value.
 *
 * <p>From a reload, the search goes back along every path for as long as the register is free. A
 * path ends at an earlier piece, whose register is kept or copied, or else in a reload at the end
 * of a block. If those run less often than the old reload, they replace it. So a value stays in a
 * register around an outer loop, and is reloaded only on the path that had the call.
 */
final class ReloadPlacement {
  /** How many blocks the search for one reload may enter. */
  private static final int REACH = 48;

  /**
   * A search stops at a block with more predecessors, which would cost as much as the whole
   * function.
   */
  private static final int MOST_PREDECESSORS = 512;

  /**
   * The cost of a copy relative to a reload. It touches no memory, and may make a store needless.
   */
  private static final double OF_COPY = 0.9;

  /** What each further instruction must save, as a share of the old reload's cost. */
  private static final double OF_GROWTH = 0.3;

  private static final double IMPOSSIBLE = Double.POSITIVE_INFINITY;

  /** A range of slots in which a register holds the value. */
  private record Hold(int start, int end, Register register) {}

  /** A new hold. It starts with a copy from {@code source}, a reload, or the value in place. */
  private record Span(Hold hold, @Nullable Register source, boolean reloads) {
    boolean addsInstruction() {
      return reloads || source != null;
    }
  }

  private record Reload(LiveRange piece, int slot, Block block) {}

  private final Code code;
  private final InterferenceMatrix interference;
  private final LiveRange origin;
  private final TreeMap<Integer, Hold> holds = new TreeMap<>();
  private final NavigableSet<Integer> writes = new TreeSet<>();

  // The state of one search.
  private final List<Span> spans = new ArrayList<>();
  private final List<Block> supplied = new ArrayList<>();
  private final BitSet isSupplied = new BitSet();
  private int reach;

  private ReloadPlacement(Code code, InterferenceMatrix interference, LiveRange origin) {
    this.code = code;
    this.interference = interference;
    this.origin = origin;
  }

  static void build(Code code, InterferenceMatrix interference) {
    for (LiveRange range : code.ranges.values()) {
      if (range.bundle == null && range.lanes.length == 1) {
        new ReloadPlacement(code, interference, range).run();
      }
    }
  }

  private void run() {
    for (VirtualOperand each : origin.mentions) {
      if (each.isWrite()) {
        writes.add(each.step.slot + NumberedInstruction.WRITE);
      }
    }
    List<LiveRange> pieces = origin.pieces();
    List<Reload> reloads = new ArrayList<>();
    for (LiveRange piece : pieces) {
      int[] bounds = piece.bundle().bounds[0];
      for (int at = 0; at < bounds.length; at += 2) {
        holds.put(bounds[at], new Hold(bounds[at], bounds[at + 1], registerOf(piece)));
      }
      for (int slot : piece.reloads) {
        reloads.add(new Reload(piece, slot, code.blockAt(slot)));
      }
    }
    reloads.sort(Comparator.comparingDouble(each -> -each.block.frequency));
    for (Reload each : reloads) {
      replace(each);
    }
    dropUnreadStores(pieces);
  }

  private static Register registerOf(LiveRange piece) {
    return requireNonNull(piece.bundle().assigned);
  }

  private void replace(Reload reload) {
    spans.clear();
    forgetSupplied(0);
    reach = REACH;
    double cost = carry(reload.block, reload.slot, registerOf(reload.piece));
    int growth = -1;
    for (Span each : spans) {
      growth += each.addsInstruction() ? 1 : 0;
    }
    // The margin keeps a reload from moving to a block that differs only by rounding.
    if (cost >= reload.block.frequency * (0.99 - OF_GROWTH * Math.max(0, growth))
        || (growth > 0 && code.function.source().isOptimizedForSize())) {
      return;
    }
    reload.piece.reloads.remove(Integer.valueOf(reload.slot));
    for (Span span : spans) {
      Hold hold = span.hold;
      if (hold.start < hold.end) {
        interference.reserve(hold.register, hold.start, hold.end);
        holds.putIfAbsent(hold.start, hold);
      }
      if (span.reloads) {
        reload.piece.reloads.add(hold.start);
      } else if (span.source != null) {
        reload.piece.copies.put(hold.start, span.source);
        if (interference.isFree(span.source, hold.start, hold.start + 1)) {
          interference.reserve(span.source, hold.start, hold.start + 1);
        }
      }
    }
  }

  /** The cost of having the value in a register at a slot, with no reload in that block. */
  private double carry(Block block, int slot, Register register) {
    Map.Entry<Integer, Hold> last = holds.lowerEntry(slot);
    // A hold that ends where this block starts belongs to the previous block, and does not count.
    if (last != null && Math.min(slot, last.getValue().end) > block.start) {
      return join(block, last.getValue(), slot, register);
    }
    if (block.number == 0
        || --reach < 0
        || block.predecessors.size() > MOST_PREDECESSORS
        || !origin.isLiveAt(block.start)
        || !isClear(register, block.start, slot)) {
      return IMPOSSIBLE;
    }
    spans.add(new Span(new Hold(block.start, slot, register), null, false));
    double cost = 0;
    for (int at = 0; at < block.predecessors.size() && cost < IMPOSSIBLE; at++) {
      cost += supply(block.predecessors.get(at), register);
    }
    return cost;
  }

  /** Keeps or copies the register of an earlier piece in the block. */
  private double join(Block block, Hold earlier, int slot, Register register) {
    int end = Math.min(earlier.end, slot);
    if (earlier.register.equals(register)) {
      return add(new Span(new Hold(end, slot, register), null, false), 0);
    }
    // A copy is inserted before an instruction. Its source must not be reloaded or reassigned
    // there.
    int place = Math.min(end - end % NumberedInstruction.SLOTS, block.slotOf(block.exit()));
    if (place <= Math.max(earlier.start, block.start)
        || origin.constant != null
        || code.copy(register, earlier.register, origin.register.registerClass()).isEmpty()
        || (place == earlier.end && !interference.isFree(earlier.register, place, place + 1))) {
      return IMPOSSIBLE;
    }
    Span copy = new Span(new Hold(place, slot, register), earlier.register, false);
    return add(copy, OF_COPY * block.frequency);
  }

  /** The cost of having the value in a register at the end of a block. */
  private double supply(Block block, Register register) {
    if (isSupplied.get(block.number)) {
      return 0;
    }
    supplied.add(block);
    isSupplied.set(block.number);
    int spanCount = spans.size();
    int blockCount = supplied.size();
    double cost = carry(block, block.end, register);
    if (cost < block.frequency) {
      return cost;
    }
    spans.subList(spanCount, spans.size()).clear();
    forgetSupplied(blockCount);
    Hold hold = new Hold(block.slotOf(block.exit()), block.end, register);
    return add(new Span(hold, null, true), block.frequency);
  }

  private void forgetSupplied(int kept) {
    while (supplied.size() > kept) {
      isSupplied.clear(supplied.remove(supplied.size() - 1).number);
    }
  }

  private double add(Span span, double cost) {
    spans.add(span);
    return isClear(span.hold.register, span.hold.start, span.hold.end) ? cost : IMPOSSIBLE;
  }

  /** Whether a register is free for some slots, in which the value does not change. */
  private boolean isClear(Register register, int start, int end) {
    Integer write = writes.ceiling(start);
    return (write == null || write >= end) && interference.isFree(register, start, end);
  }

  /** Walks back from the reloads that are left. A store that no walk meets is needless. */
  private void dropUnreadStores(List<LiveRange> pieces) {
    NavigableSet<Integer> stores = new TreeSet<>();
    Deque<Integer> pending = new ArrayDeque<>();
    for (LiveRange piece : pieces) {
      stores.addAll(piece.stores);
      pending.addAll(piece.reloads);
    }
    Set<Integer> read = new HashSet<>();
    BitSet seen = new BitSet();
    while (!pending.isEmpty() && read.size() < stores.size()) {
      int slot = pending.pop();
      Block block = code.blockAt(slot);
      Integer store = stores.floor(slot);
      if (store != null && store >= block.start) {
        read.add(store);
        continue;
      }
      for (Block before : block.predecessors) {
        if (!seen.get(before.number) && origin.isLiveAt(before.end - 1)) {
          seen.set(before.number);
          pending.push(before.end - 1);
        }
      }
    }
    for (LiveRange piece : pieces) {
      piece.stores.retainAll(read);
    }
  }
}
