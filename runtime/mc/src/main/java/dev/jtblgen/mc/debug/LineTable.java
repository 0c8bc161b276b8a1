package dev.jtblgen.mc.debug;

import dev.jtblgen.mc.debug.DwarfInput.Malformed;
import dev.jtblgen.mc.debug.LineProgram.Range;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/** The source line of each address of a linked program, from DWARF 2 to 5. Immutable. */
public final class LineTable {
  private static final long DWARF64 = 0xFFFF_FFFFL;

  private final NavigableMap<Long, Range> ranges = new TreeMap<>(Long::compareUnsigned);

  private LineTable(List<List<Range>> sequences) {
    // Some linkers move the lines of every dropped function to address 0, where they overlap.
    List<List<Range>> atZero = new ArrayList<>();
    for (List<Range> sequence : sequences) {
      if (sequence.get(0).start() == 0) {
        atZero.add(sequence);
      } else {
        sequence.forEach(each -> ranges.put(each.start(), each));
      }
    }
    if (atZero.size() == 1) {
      List<Range> first = atZero.get(0);
      if (ranges.lowerKey(first.get(first.size() - 1).end()) == null) {
        first.forEach(each -> ranges.put(each.start(), each));
      }
    }
  }

  /**
   * Reads {@code .debug_line}. A damaged unit gives no lines, since a program runs without them.
   *
   * @param sections gives the bytes of a section by its name, and no bytes if there is none
   */
  public static LineTable read(Function<String, byte[]> sections, ByteOrder order) {
    Map<String, byte[]> known = new HashMap<>();
    Function<String, DwarfInput> inputs =
        name -> new DwarfInput(known.computeIfAbsent(name, sections), order);
    DwarfInput in = inputs.apply(".debug_line");
    List<List<Range>> sequences = new ArrayList<>();
    while (in.remaining() > 0) {
      sequences.addAll(unit(in, inputs));
    }
    return new LineTable(sequences);
  }

  private static List<List<Range>> unit(DwarfInput in, Function<String, DwarfInput> sections) {
    try {
      long length = in.unsigned(Math.min(Integer.BYTES, in.remaining()));
      boolean isWide = length == DWARF64;
      DwarfInput unit =
          in.take(Math.min(isWide ? in.unsigned(Long.BYTES) : length, in.remaining()));
      LineHeader header = new LineHeader(unit, isWide ? Long.BYTES : Integer.BYTES, sections);
      return LineProgram.run(header, unit);
    } catch (Malformed damaged) {
      return List.of();
    }
  }

  /** The line of the instruction that has a byte at this address of the ELF file. */
  public Optional<SourceLine> find(long address) {
    return Optional.ofNullable(ranges.floorEntry(address))
        .map(Map.Entry::getValue)
        .filter(range -> Long.compareUnsigned(address, range.end()) < 0)
        .map(Range::line);
  }
}
