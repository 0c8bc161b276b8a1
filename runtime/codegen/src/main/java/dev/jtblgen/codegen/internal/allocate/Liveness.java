package dev.jtblgen.codegen.internal.allocate;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * Finds where each lane is live, and numbers its values. A write starts a new value, a copy hands
 * one on, and a block starts with a known one if every way into it brings the same.
 */
final class Liveness {
  /** What is known of one lane. */
  private static final class Facts {
    final List<Block> readers = new ArrayList<>();
    final List<Block> writers = new ArrayList<>();

    /** Whether one write supplies every block that needs the lane, and so dominates them. */
    boolean hasOneSource;

    int sourceValue = -1;

    // The segment that is open in the current block.
    int start = -1;
    int end;
    int value;
    boolean isWritten;
  }

  private final Code code;
  private final boolean undefiningWrites;
  private final List<Facts> facts = new ArrayList<>();
  private final List<List<Lane>> liveIn = new ArrayList<>();
  private final List<List<Lane>> liveOut = new ArrayList<>();
  private int valueCount;

  private Liveness(Code code, boolean undefiningWrites) {
    this.code = code;
    this.undefiningWrites = undefiningWrites;
    code.lanes.forEach(lane -> facts.add(new Facts()));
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
    for (Step step : block.steps) {
      for (Lane lane : step.reads) {
        Facts known = facts.get(lane.number);
        if (!endsWith(known.writers, block) && !endsWith(known.readers, block)) {
          known.readers.add(block);
        }
      }
      for (Lane lane : step.writes) {
        Facts known = facts.get(lane.number);
        if (!endsWith(known.writers, block)) {
          known.writers.add(block);
        }
      }
    }
  }

  private static boolean endsWith(List<Block> blocks, Block block) {
    return !blocks.isEmpty() && blocks.get(blocks.size() - 1).equals(block);
  }

  /** Walks back from the blocks that need each lane on entry, as far as its writes. */
  private void propagate() {
    // Each holds the mark of the last lane for which it was so.
    int[] writes = new int[code.blocks.size()];
    int[] isIn = new int[code.blocks.size()];
    int[] isOut = new int[code.blocks.size()];
    Deque<Block> pending = new ArrayDeque<>();
    for (Lane lane : code.lanes) {
      Facts known = facts.get(lane.number);
      if (known.readers.isEmpty()) {
        continue;
      }
      int mark = lane.number + 1;
      known.writers.forEach(block -> writes[block.number] = mark);
      known.readers.forEach(block -> isIn[block.number] = mark);
      pending.addAll(known.readers);
      int sources = 0;
      boolean mayBeUnset = false;
      while (!pending.isEmpty()) {
        Block block = pending.pop();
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
    List<Lane> opened = new ArrayList<>(liveIn.get(block.number));
    for (Lane lane : opened) {
      open(lane, block.start, block.start, valueOnEntry(lane, block), false);
    }
    for (Step step : block.steps) {
      for (Lane lane : step.reads) {
        facts.get(lane.number).end = step.slot + (step.holdsInputs ? Step.STORE : Step.WRITE);
      }
      int[] copied = new int[step.isCopy() ? step.mentions.get(0).span.count() : 0];
      for (int index = 0; index < copied.length; index++) {
        copied[index] = facts.get(step.reads.get(index).number).value;
      }
      for (int index = 0; index < step.writes.size(); index++) {
        Lane lane = step.writes.get(index);
        int start = step.slot + (step.earlyWrites.get(index) ? Step.READ : Step.WRITE);
        Facts known = facts.get(lane.number);
        if (known.start < 0) {
          opened.add(lane);
        } else if (known.start >= step.slot + Step.READ) {
          continue; // Written twice by one step.
        }
        known.end = Math.min(known.end, start);
        close(lane);
        int end = step.isImplicitDef() && !undefiningWrites ? start : step.slot + Step.STORE;
        open(lane, start, end, index < copied.length ? copied[index] : valueCount++, true);
      }
    }
    for (Lane lane : liveOut.get(block.number)) {
      Facts known = facts.get(lane.number);
      known.end = block.end;
      if (known.hasOneSource && known.isWritten) {
        known.sourceValue = known.value;
      }
    }
    opened.forEach(this::close);
  }

  private int valueOnEntry(Lane lane, Block block) {
    int value = facts.get(lane.number).sourceValue;
    if (value >= 0) {
      return value;
    }
    for (Block before : block.predecessors) {
      Interval.Segment last =
          before.number < block.number ? lane.interval.at(before.end - 1) : null;
      if (last == null || (value >= 0 && value != last.value())) {
        return valueCount++;
      }
      value = last.value();
    }
    return value < 0 ? valueCount++ : value;
  }

  private void open(Lane lane, int start, int end, int value, boolean isWritten) {
    Facts known = facts.get(lane.number);
    known.start = start;
    known.end = end;
    known.value = value;
    known.isWritten = isWritten;
  }

  private void close(Lane lane) {
    Facts known = facts.get(lane.number);
    if (known.start >= 0 && known.start < known.end) {
      lane.interval.add(new Interval.Segment(known.start, known.end, known.value));
    }
    known.start = -1;
  }
}
