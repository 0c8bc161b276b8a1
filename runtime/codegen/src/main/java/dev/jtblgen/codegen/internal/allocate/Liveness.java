package dev.jtblgen.codegen.internal.allocate;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Computes the live interval of each lane, and numbers its values. A write starts a new value, and
 * a copy passes one on. A block starts with a known value if all its predecessors bring the same
 * one.
 */
final class Liveness {
  /** A linked list of blocks, the last first. Most such lists have one block. */
  private record Blocks(Block last, @Nullable Blocks earlier) {}

  /** What is known of one lane. */
  private static final class Facts {
    /** The blocks that read it before they write it. */
    @Nullable Blocks readers;

    @Nullable Blocks writers;

    /** Whether one write supplies every block that needs the lane, and so dominates them. */
    boolean hasOneSource;

    int sourceValue = -1;

    // The segment that is open in the current block.
    int start = -1;
    int end;
    int value;
    boolean isWritten;
  }

  private static final int[] NO_VALUES = {};

  /** Values times blocks can grow as the square of a function, so their product has a limit. */
  private static final long MOST_LIVE_IN = 8_000_000;

  private final Code code;
  private final boolean undefiningWrites;
  private final Facts[] facts;
  private final List<List<Lane>> liveIn = new ArrayList<>();
  private final List<List<Lane>> liveOut = new ArrayList<>();
  private int valueCount;

  private Liveness(Code code, boolean undefiningWrites) {
    this.code = code;
    this.undefiningWrites = undefiningWrites;
    facts = new Facts[code.lanes.size()];
    Arrays.setAll(facts, lane -> new Facts());
    code.blocks.forEach(block -> liveIn.add(new ArrayList<>()));
    code.blocks.forEach(block -> liveOut.add(new ArrayList<>()));
  }

  /**
   * Fills in the intervals.
   *
   * @param undefiningWrites whether an IMPLICIT_DEF takes room even in lanes that nothing reads. It
   *     must if registers are to be renamed, as it would then undefine the others of its name.
   */
  static void compute(Code code, boolean undefiningWrites) {
    Liveness liveness = new Liveness(code, undefiningWrites);
    code.blocks.forEach(liveness::summarize);
    liveness.propagate();
    code.blocks.forEach(liveness::build);
  }

  private void summarize(Block block) {
    for (NumberedInstruction step : block.steps) {
      for (Lane lane : step.reads) {
        Facts known = facts[lane.number];
        if (!endsWith(known.writers, block) && !endsWith(known.readers, block)) {
          known.readers = new Blocks(block, known.readers);
        }
      }
      for (Lane lane : step.writes) {
        Facts known = facts[lane.number];
        if (!endsWith(known.writers, block)) {
          known.writers = new Blocks(block, known.writers);
        }
      }
    }
  }

  private static boolean endsWith(@Nullable Blocks blocks, Block block) {
    return blocks != null && blocks.last().equals(block);
  }

  /** Walks back from the blocks that need each lane on entry, as far as its writes. */
  private void propagate() {
    // For each block, the mark of the last lane that it writes, has live in, or has live out.
    int[] writes = new int[code.blocks.size()];
    int[] isIn = new int[code.blocks.size()];
    int[] isOut = new int[code.blocks.size()];
    Deque<Block> pending = new ArrayDeque<>();
    long room = MOST_LIVE_IN;
    for (Lane lane : code.lanes) {
      Facts known = facts[lane.number];
      if (known.readers == null) {
        continue;
      }
      int mark = lane.number + 1;
      for (Blocks each = known.writers; each != null; each = each.earlier()) {
        writes[each.last().number] = mark;
      }
      for (Blocks each = known.readers; each != null; each = each.earlier()) {
        isIn[each.last().number] = mark;
        pending.push(each.last());
      }
      int sources = 0;
      boolean mayBeUnset = false;
      while (!pending.isEmpty()) {
        Block block = pending.pop();
        if (--room < 0) {
          throw code.refuse("keeps too many values across too many blocks; split it");
        }
        liveIn.get(block.number).add(lane);
        mayBeUnset |= block.number == 0;
        for (Block before : block.predecessors) {
          if (isOut[before.number] != mark) {
            isOut[before.number] = mark;
            liveOut.get(before.number).add(lane);
            if (writes[before.number] == mark) {
              sources++;
            } else if (isIn[before.number] != mark) {
              isIn[before.number] = mark;
              pending.push(before);
            }
          }
        }
      }
      known.hasOneSource = sources == 1 && !mayBeUnset;
    }
  }

  private void build(Block block) {
    List<Lane> opened = liveIn.set(block.number, List.of());
    for (Lane lane : opened) {
      open(lane, block.start, block.start, valueOnEntry(lane, block), false);
    }
    for (NumberedInstruction step : block.steps) {
      for (Lane lane : step.reads) {
        facts[lane.number].end =
            step.slot + (step.holdsInputs ? NumberedInstruction.STORE : NumberedInstruction.WRITE);
      }
      int[] copied = step.isCopy() ? new int[step.mentions.get(0).span.count()] : NO_VALUES;
      for (int index = 0; index < copied.length; index++) {
        copied[index] = facts[step.reads[index].number].value;
      }
      for (int index = 0; index < step.writes.length; index++) {
        Lane lane = step.writes[index];
        boolean isEarly = step.earlyWrites != null && step.earlyWrites.get(index);
        int start = step.slot + (isEarly ? NumberedInstruction.READ : NumberedInstruction.WRITE);
        Facts known = facts[lane.number];
        if (known.start < 0) {
          opened.add(lane);
        } else if (known.start >= step.slot + NumberedInstruction.READ) {
          continue; // Written twice by one step.
        }
        known.end = Math.min(known.end, start);
        close(lane);
        int end =
            step.isImplicitDef() && !undefiningWrites
                ? start
                : step.slot + NumberedInstruction.STORE;
        open(lane, start, end, index < copied.length ? copied[index] : valueCount++, true);
      }
    }
    for (Lane lane : liveOut.get(block.number)) {
      Facts known = facts[lane.number];
      known.end = block.end;
      if (known.hasOneSource && known.isWritten) {
        known.sourceValue = known.value;
      }
    }
    for (Lane lane : opened) {
      close(lane);
    }
  }

  private int valueOnEntry(Lane lane, Block block) {
    int value = facts[lane.number].sourceValue;
    if (value >= 0) {
      return value;
    }
    for (Block before : block.predecessors) {
      int last =
          before.number < block.number ? lane.interval.valueAt(before.end - 1) : Interval.DEAD;
      if (last == Interval.DEAD || (value >= 0 && value != last)) {
        return valueCount++;
      }
      value = last;
    }
    return value < 0 ? valueCount++ : value;
  }

  private void open(Lane lane, int start, int end, int value, boolean isWritten) {
    Facts known = facts[lane.number];
    known.start = start;
    known.end = end;
    known.value = value;
    known.isWritten = isWritten;
  }

  private void close(Lane lane) {
    Facts known = facts[lane.number];
    if (known.start >= 0 && known.start < known.end) {
      lane.interval.add(known.start, known.end, known.value);
    }
    known.start = -1;
  }
}
