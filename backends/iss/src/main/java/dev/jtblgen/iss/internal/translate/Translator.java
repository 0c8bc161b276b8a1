package dev.jtblgen.iss.internal.translate;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.iss.internal.code.CodeCache;
import dev.jtblgen.iss.internal.code.GuestInstruction;
import dev.jtblgen.iss.internal.code.TranslatedCode;
import dev.jtblgen.iss.internal.memory.AccessPath;
import dev.jtblgen.iss.internal.memory.Memory;
import dev.jtblgen.mc.behaviour.Cell;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Translates hot code, and drops each translation when it becomes invalid. */
public final class Translator {
  /**
   * HotSpot compiles no method of 8000 bytes, unless it has {@code -XX:-DontCompileHugeMethods}.
   */
  private static final int LONGEST_METHOD =
      Boolean.getBoolean("jtblgen.hugeMethods") ? 16_000 : 7999;

  // The estimated bytes of a region. HotSpot's time for a method grows faster than its size, so a
  // region is large only if that has proved necessary.
  private static final int FIRST_SIZE = 4000;
  private static final int MERGED_SIZE = LONGEST_METHOD * 9 / 8;

  private final Memory memory;
  private final CodeCache code;
  private final List<Cell> cells;
  private final boolean hasProfile;
  private final CodeLoader loader = new CodeLoader();
  private final Map<TranslatedCode, Region> regions = new HashMap<>();
  private final Map<GuestInstruction, List<Region>> holders = new HashMap<>();
  private @Nullable CellFile cellFile;
  private int layout;
  private int classes;
  private int retirements;

  /**
   * Starts with nothing translated.
   *
   * @param hasProfile whether translated code counts the runs of each instruction
   */
  public Translator(Memory memory, CodeCache code, List<Cell> cells, boolean hasProfile) {
    this.memory = memory;
    this.code = code;
    this.cells = cells;
    this.hasProfile = hasProfile;
    code.onChange(instruction -> retire(holders.getOrDefault(instruction, List.of())));
  }

  /** Translates the region around an instruction, if the instruction can be translated. */
  void translate(GuestInstruction seed) {
    translate(seed, false);
  }

  /**
   * Translates the hottest blocks of an instruction's function as one region, even those that other
   * regions already have.
   */
  void merge(GuestInstruction seed) {
    if (code.find(seed.address) == seed) {
      translate(seed, true);
    }
  }

  private void translate(GuestInstruction seed, boolean merges) {
    dropIfMemoryMoved();
    for (int bytes = merges ? MERGED_SIZE : FIRST_SIZE; ; bytes = bytes * 3 / 4) {
      List<Block> blocks = RegionPlanner.plan(seed, code, bytes, merges);
      if (blocks.stream().allMatch(it -> it.first().code != null && it.first().code == seed.code)) {
        return;
      }
      String name = "Region" + classes++ + "_" + Long.toHexString(seed.address);
      RegionWriter writer = new RegionWriter(name, blocks, code, memory, hasProfile);
      if (writer.write() <= LONGEST_METHOD) {
        cellFile();
        install(writer.define(loader));
        return;
      } else if (blocks.size() == 1) {
        List<GuestInstruction> tooLong = blocks.get(0).instructions();
        tooLong.get(tooLong.size() - 1).path = AccessPath.INTERPRETED;
      }
    }
  }

  CellFile cellFile() {
    if (cellFile == null) {
      cellFile = loader.defineCells(cells);
    }
    return cellFile;
  }

  Region region(TranslatedCode itsCode) {
    return requireNonNull(regions.get(itsCode));
  }

  /**
   * A version number, which changes whenever code that may be on the JVM's stack has been dropped.
   */
  int epoch() {
    dropIfMemoryMoved();
    return retirements;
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
      if (regions.remove(region.code) == null) {
        continue;
      }
      retirements++;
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

  /** Translated code holds the memory's array and layout as constants. */
  private void dropIfMemoryMoved() {
    if (layout != memory.layout()) {
      layout = memory.layout();
      retire(List.copyOf(regions.values()));
    }
  }

  /** Brings the counts of each instruction up to date. */
  public void settleCounts() {
    regions.values().forEach(Region::settleCounts);
  }
}
