package dev.jtblgen.tools.internal;

import dev.jtblgen.iss.Simulation;
import dev.jtblgen.mc.board.MemoryRegion;
import dev.jtblgen.mc.object.ElfFile;
import dev.jtblgen.mc.object.ElfSection;
import java.util.List;

/**
 * Recognizes a fault that a stack overflow has caused. A board's RAM has no guard below the stack,
 * so the fault comes later, when overwritten code or variables are used.
 */
final class StackOverflowHint {
  /** A stack pointer further below the RAM than this was probably never set. */
  private static final long LARGEST_FRAME = 1 << 16;

  private StackOverflowHint() {}

  /** What to add to the message of a fault; empty if the stack pointer looks right. */
  static String hint(Simulation simulation) {
    long pointer = simulation.get(simulation.machine().stackPointer());
    boolean isBelow =
        simulation.board().regions().stream()
            .filter(region -> region.space() == 0 && region.isWritable())
            .limit(1)
            .anyMatch(
                ram ->
                    pointer != 0
                        && pointer - ram.origin() >= -LARGEST_FRAME
                        && pointer - ram.origin() < usedBytes(ram, simulation));
    return isBelow
        ? "; the stack pointer is down at 0x%x, so the stack has probably overflowed"
            .formatted(pointer)
        : "";
  }

  /** How far the program reaches into a RAM, as far as its file says. */
  private static long usedBytes(MemoryRegion ram, Simulation simulation) {
    long used = 0;
    for (ElfSection each : simulation.program().elf().map(ElfFile::sections).orElse(List.of())) {
      long end = each.address() + each.size() - ram.fileOrigin();
      // A section at the very end is the stack itself, which some linkers reserve.
      if (each.has(ElfSection.ALLOC) && end < ram.size()) {
        used = Math.max(used, end);
      }
    }
    return used;
  }
}
