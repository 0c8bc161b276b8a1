package dev.jtblgen.mc.internal.relocate;

import dev.jtblgen.mc.internal.table.TypeDraft;
import dev.jtblgen.mc.object.Bytes;
import dev.jtblgen.mc.object.ElfRelocation;
import dev.jtblgen.mc.object.ElfSection;
import dev.jtblgen.mc.object.ElfSymbol;
import dev.jtblgen.mc.object.MalformedObjectException;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.OptionalLong;
import java.util.TreeMap;

/**
 * An assembler that expects relaxation pads each alignment for the worst case. This cuts the
 * surplus, which does not depend on the address once the section itself has the alignment.
 */
final class AlignmentRelaxer {
  /** Bytes that are cut, and how many were cut before them in the section. */
  private record Cut(long length, long before) {}

  private final TypeDraft padding;
  private final List<ElfSection> sections;
  private final List<ElfSymbol> symbols;

  /** For each section that has any, the cuts by their old offsets. */
  private final Map<Integer, NavigableMap<Long, Cut>> cuts = new HashMap<>();

  AlignmentRelaxer(TypeDraft padding, List<ElfSection> sections, List<ElfSymbol> symbols) {
    this.padding = padding;
    this.sections = sections;
    this.symbols = symbols;
  }

  /** Changes the lists. Every relocation must have an addend. */
  void cut() throws MalformedObjectException {
    for (int index = 0; index < sections.size(); index++) {
      List<ElfRelocation> marks =
          sections.get(index).relocations().stream()
              .filter(it -> it.type() == padding.number)
              .sorted(Comparator.comparingLong(ElfRelocation::offset))
              .toList();
      if (!marks.isEmpty()) {
        cut(index, marks);
      }
    }
    if (!cuts.isEmpty()) {
      for (int index = 0; index < sections.size(); index++) {
        sections.set(index, Sections.withRelocations(sections.get(index), movedRelocations(index)));
      }
      symbols.replaceAll(this::moved);
    }
  }

  private void cut(int index, List<ElfRelocation> marks) throws MalformedObjectException {
    ElfSection section = sections.get(index);
    byte[] old = section.data().toArray();
    ByteArrayOutputStream kept = new ByteArrayOutputStream();
    NavigableMap<Long, Cut> own = new TreeMap<>();
    long alignment = section.alignment();
    int at = 0;
    for (ElfRelocation mark : marks) {
      long length = mark.addend().orElseThrow();
      long wanted = Math.max(1, Long.highestOneBit(length) * 2);
      int removed = at - kept.size();
      long needed = (removed - mark.offset()) & (wanted - 1);
      if (mark.offset() < at || !section.data().has(mark.offset(), length) || needed > length) {
        throw new MalformedObjectException(
            "%s at %s+0x%x has no padding that reaches its alignment"
                .formatted(padding.name, section.name(), mark.offset()));
      }
      int start = (int) mark.offset();
      int surplus = (int) (length - needed);
      kept.write(old, at, start - at);
      // Any short nop is at the start of the padding. So cut from the end if the surplus is a whole
      // number of long nops, and otherwise from the start.
      kept.write(
          old, start + (surplus % (padding.bits / Byte.SIZE) == 0 ? 0 : surplus), (int) needed);
      own.put(start + needed, new Cut(surplus, removed));
      alignment = Math.max(alignment, wanted);
      at = start + (int) length;
    }
    kept.write(old, at, old.length - at);
    cuts.put(index, own);
    sections.set(
        index,
        Sections.copy(section, Bytes.of(kept.toByteArray()), alignment, section.relocations()));
  }

  /** The new offset of a place in a section. */
  private long moved(int section, long offset) {
    NavigableMap<Long, Cut> own = cuts.get(section);
    Map.Entry<Long, Cut> last = own == null ? null : own.floorEntry(offset);
    return last == null
        ? offset
        : offset
            - last.getValue().before()
            - Math.min(last.getValue().length(), offset - last.getKey());
  }

  private ElfSymbol moved(ElfSymbol symbol) {
    long start = moved(symbol.section(), symbol.value());
    long end = moved(symbol.section(), symbol.value() + symbol.size());
    return new ElfSymbol(
        symbol.name(),
        start,
        end - start,
        symbol.binding(),
        symbol.type(),
        symbol.other(),
        symbol.section());
  }

  private List<ElfRelocation> movedRelocations(int section) {
    List<ElfRelocation> all = new ArrayList<>();
    for (ElfRelocation each : sections.get(section).relocations()) {
      long addend = each.addend().orElseThrow();
      if (each.symbol() != ElfRelocation.NO_SYMBOL
          && symbols.get(each.symbol()).type() == ElfSymbol.SECTION) {
        addend = moved(symbols.get(each.symbol()).section(), addend);
      }
      if (each.type() != padding.number) {
        all.add(
            new ElfRelocation(
                moved(section, each.offset()),
                each.type(),
                each.symbol(),
                OptionalLong.of(addend)));
      }
    }
    return all;
  }
}
