package dev.jtblgen.iss.internal.translate;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.iss.internal.code.CodeCache;
import dev.jtblgen.iss.internal.code.GuestInstruction;
import dev.jtblgen.iss.internal.code.NativeCode;
import dev.jtblgen.iss.internal.code.Slice;
import dev.jtblgen.iss.internal.interpret.Core;
import dev.jtblgen.iss.internal.memory.AccessPath;
import dev.jtblgen.mc.behaviour.Cell;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Translates hot code, runs it, and drops it when it no longer holds. Translated code changes only
 * cells and plain memory. It leaves everything else to the interpreter, with the state and the
 * counts as they were before the instruction.
 */
public final class Translator {
  /** The most instructions that translated code runs beyond its fuel. */
  public static final int OVERRUN = 1500;

  /** HotSpot compiles no longer method. */
  private static final int LONGEST_METHOD = 7999;

  private static final int USUAL_METHOD = Integer.getInteger("size", 3000);

  private final Core core;
  private final CodeCache code;
  private final List<Cell> cells;
  private final boolean hasProfile;
  private final CodeLoader loader = new CodeLoader();
  private final Slice slice = new Slice();
  private final Map<NativeCode, Region> regions = new HashMap<>();
  private final Map<GuestInstruction, List<Region>> holders = new HashMap<>();
  private @Nullable CellFile cellFile;
  private int[] words;
  private int classes;

  /**
   * Starts with nothing translated.
   *
   * @param hasProfile whether translated code counts the runs of each instruction
   */
  public Translator(Core core, CodeCache code, List<Cell> cells, boolean hasProfile) {
    this.core = core;
    this.code = code;
    this.cells = cells;
    this.hasProfile = hasProfile;
    words = core.memory.words();
    code.onChange(instruction -> retire(holders.getOrDefault(instruction, List.of())));
  }

  /** Translates the region that starts at an instruction, if the instruction can be translated. */
  public void translate(GuestInstruction seed) {
    dropIfMemoryMoved();
    if (cellFile == null) {
      cellFile = loader.defineCells(cells);
    }
    for (int bytes = USUAL_METHOD; ; bytes /= 2) {
      List<Block> blocks = RegionPlanner.plan(seed, code, bytes);
      if (blocks.isEmpty()) {
        return;
      }
      String name = "Region" + classes++ + "_" + Long.toHexString(seed.address);
      RegionWriter writer = new RegionWriter(name, blocks, core.memory, hasProfile);
      if (writer.write() <= LONGEST_METHOD) {
        install(writer.define(loader));
        return;
      } else if (blocks.size() == 1) {
        List<GuestInstruction> tooLong = blocks.get(0).instructions();
        tooLong.get(tooLong.size() - 1).path = AccessPath.INTERPRETED;
      }
    }
  }

  private void install(Region region) {
    regions.put(region.code, region);
    for (int entry = 0; entry < region.blocks.size(); entry++) {
      Block block = region.blocks.get(entry);
      block.first().code = region.code;
      block.first().entry = entry;
      for (GuestInstruction instruction : block.instructions()) {
        holders.computeIfAbsent(instruction, key -> new ArrayList<>()).add(region);
      }
    }
  }

  private void retire(List<Region> stale) {
    for (Region region : List.copyOf(stale)) {
      regions.remove(region.code);
      region.settleCounts();
      for (Block block : region.blocks) {
        if (block.first().code == region.code) {
          block.first().code = null;
        }
        for (GuestInstruction instruction : block.instructions()) {
          holders.computeIfPresent(
              instruction, (key, its) -> its.remove(region) && its.isEmpty() ? null : its);
        }
      }
    }
  }

  /** Translated code holds the memory's array as a constant. */
  private void dropIfMemoryMoved() {
    if (words != core.memory.words()) {
      words = core.memory.words();
      retire(List.copyOf(regions.values()));
    }
  }

  /** Brings the counts of each instruction up to date. */
  public void settleCounts() {
    regions.values().forEach(Region::settleCounts);
  }

  /**
   * Runs translated code from the program counter, until there is none or about {@code fuel}
   * instructions have run.
   *
   * @return false if the interpreter must run the next instruction, because an access of it failed
   */
  public boolean run(int fuel) {
    dropIfMemoryMoved();
    CellFile file = requireNonNull(cellFile);
    file.copyFrom(core.cells);
    slice.fuel = fuel;
    slice.extraCycles = 0;
    slice.failedSite = Slice.NO_SITE;
    NativeCode last = dispatch();
    file.copyTo(core.cells);
    boolean hasFailed = slice.failedSite != Slice.NO_SITE;
    if (hasFailed) {
      rewind(requireNonNull(regions.get(last)).sites.get(slice.failedSite));
    }
    core.instructions += fuel - slice.fuel;
    core.cycles += fuel - slice.fuel + slice.extraCycles;
    return !hasFailed;
  }

  /** Goes from region to region, and returns the last. */
  private @Nullable NativeCode dispatch() {
    long pc = core.pc;
    NativeCode last = null;
    while (slice.fuel > 0) {
      GuestInstruction instruction = code.find(pc);
      if (instruction == null || instruction.code == null) {
        break;
      }
      last = instruction.code;
      pc = last.run(instruction.entry, slice);
    }
    core.pc = pc;
    return last;
  }

  /** Takes back what was counted in advance for the rest of the block. */
  private void rewind(Region.Site site) {
    core.pc = site.instruction().address;
    core.isInDelaySlot = site.isDelaySlot() && slice.jumps;
    core.afterDelaySlot = slice.target;
    slice.fuel = slice.fuelAtFailure + site.undone().size();
    slice.extraCycles -= site.block().extraCyclesFrom(site.index());
    if (hasProfile) {
      site.undone().forEach(instruction -> instruction.executions--);
    }
  }
}
