package dev.jtblgen.codegen.internal.allocate;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;

/**
 * Cuts a live range into pieces that compete for registers on their own: first by innermost loop,
 * by block and at calls, and then by halves down to single steps.
 *
 * <p>Between pieces the value is at its home, a spill slot. A piece that needs the value reloads it
 * first, and one that changes it stores it after its last write. So no piece depends on where
 * another is put, and no edge needs splitting.
 */
final class Splitter {
  private final LiveRange origin;
  private final Code code;
  private final List<LiveRange> pieces = new ArrayList<>();

  private Splitter(LiveRange origin, Code code) {
    this.origin = origin;
    this.code = code;
  }

  static List<LiveRange> split(LiveRange range, Code code) {
    Splitter splitter = new Splitter(range.origin, code);
    List<VirtualOperand> mentions = new ArrayList<>(range.mentions);
    mentions.removeIf(each -> each.step.isImplicitDef() || each.step.equals(range.constant));
    range.bundle = null;
    switch (range.extent) {
      case WHOLE -> splitter.byLoop(mentions);
      case LOOP -> splitter.byBlock(mentions);
      case RUN, STEP -> splitter.halve(mentions);
    }
    splitter.pieces.forEach(piece -> piece.mentions.forEach(each -> each.range = piece));
    return splitter.pieces;
  }

  private void byLoop(List<VirtualOperand> mentions) {
    Map<Loop, List<VirtualOperand>> inLoops = new LinkedHashMap<>();
    List<VirtualOperand> outside = new ArrayList<>();
    for (VirtualOperand each : mentions) {
      Loop loop = each.step.block.innermostLoop;
      (loop == null ? outside : inLoops.computeIfAbsent(loop, key -> new ArrayList<>())).add(each);
    }
    byBlock(outside);
    inLoops.forEach(
        (loop, inside) -> {
          if (loop.blocks.get(0).number > 0
              && loop.entrances.stream().allMatch(this::canReloadAtExit)) {
            addLoop(loop, inside);
          } else {
            byBlock(inside);
          }
        });
  }

  private boolean canReloadAtExit(Block block) {
    return block.steps.subList(block.exit(), block.steps.size()).stream()
        .flatMap(step -> step.mentions.stream())
        .noneMatch(each -> each.isWrite() && each.range.origin.equals(origin));
  }

  /** Keeps the value in a register all round a loop. */
  private void addLoop(Loop loop, List<VirtualOperand> mentions) {
    LiveRange piece = new LiveRange(origin, LiveRange.Extent.LOOP, mentions);
    loop.blocks.forEach(block -> cover(piece, block.start, block.end));
    for (Block entrance : loop.entrances) {
      if (entrance.successors.stream()
          .anyMatch(each -> loop.equals(each.innermostLoop) && origin.isLiveAt(each.start))) {
        int slot = entrance.slotOf(entrance.exit());
        cover(piece, slot, entrance.end);
        reload(piece, slot);
      }
    }
    if (loop.exits.stream().anyMatch(exit -> origin.isLiveAt(exit.start))) {
      for (List<VirtualOperand> run :
          cut(mentions, (before, after) -> !before.block.equals(after.block))) {
        if (origin.isLiveAt(run.get(0).step.block.end - 1)) {
          storeAfterLastWrite(piece, run);
        }
      }
    }
    pieces.add(piece);
  }

  private void byBlock(List<VirtualOperand> mentions) {
    cut(
            mentions,
            (before, after) ->
                !before.block.equals(after.block) || before.callsBefore != after.callsBefore)
        .forEach(this::addRun);
  }

  private static List<List<VirtualOperand>> cut(
      List<VirtualOperand> mentions,
      BiPredicate<NumberedInstruction, NumberedInstruction> between) {
    List<List<VirtualOperand>> runs = new ArrayList<>();
    int first = 0;
    for (int at = 1; at <= mentions.size(); at++) {
      if (at == mentions.size() || between.test(mentions.get(at - 1).step, mentions.get(at).step)) {
        runs.add(mentions.subList(first, at));
        first = at;
      }
    }
    return runs;
  }

  /** Cuts at the longest gap near the middle, which keeps the depth of splitting logarithmic. */
  private void halve(List<VirtualOperand> mentions) {
    int best = 0;
    long widest = 0;
    for (int at = 1; at < mentions.size(); at++) {
      long gap = (long) mentions.get(at).step.slot - mentions.get(at - 1).step.slot;
      boolean isCentral = Math.min(at, mentions.size() - at) >= mentions.size() / 8;
      long merit = gap > 0 && isCentral ? gap + Integer.MAX_VALUE : gap;
      if (merit > widest) {
        widest = merit;
        best = at;
      }
    }
    addRun(mentions.subList(0, best));
    addRun(mentions.subList(best, mentions.size()));
  }

  private void addRun(List<VirtualOperand> run) {
    NumberedInstruction first = run.get(0).step;
    NumberedInstruction last = run.get(run.size() - 1).step;
    LiveRange piece =
        new LiveRange(
            origin, first.equals(last) ? LiveRange.Extent.STEP : LiveRange.Extent.RUN, run);
    int end =
        last.slot + (last.holdsInputs ? NumberedInstruction.STORE : NumberedInstruction.WRITE);
    if (run.stream().anyMatch(each -> each.isWrite() && each.step.equals(last))) {
      end = last.slot + NumberedInstruction.SLOTS;
    }
    cover(piece, first.slot, end);
    if (origin.isLiveAt(first.slot)) {
      reload(piece, first.slot);
    }
    if (origin.isLiveAt(last.slot + NumberedInstruction.STORE)) {
      storeAfterLastWrite(piece, run);
    }
    pieces.add(piece);
  }

  private void cover(LiveRange piece, int start, int end) {
    for (int lane = 0; lane < piece.lanes.length; lane++) {
      piece.lanes[lane].interval.addWithin(origin.lanes[lane].interval, start, end);
    }
  }

  private static void reload(LiveRange piece, int step) {
    int slot = step + NumberedInstruction.RELOAD;
    piece.reloads.add(slot);
    for (Lane lane : piece.lanes) {
      // A reload fills even the lanes that are dead.
      if (lane.interval.valueAt(slot) == Interval.DEAD) {
        lane.interval.add(slot, slot + 1, -1);
      }
    }
  }

  private void storeAfterLastWrite(LiveRange piece, List<VirtualOperand> run) {
    for (int at = run.size() - 1; at >= 0; at--) {
      NumberedInstruction step = run.get(at).step;
      if (run.get(at).isWrite()) {
        if (step.endsBlock()) {
          throw code.refuse(
              "has no room for the result of %s, which ends its block and so cannot be spilled"
                  .formatted(step.instruction.opcode().name()));
        }
        piece.stores.add(step.slot + NumberedInstruction.STORE);
        return;
      }
    }
  }
}
