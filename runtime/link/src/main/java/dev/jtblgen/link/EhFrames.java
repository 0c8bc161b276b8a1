package dev.jtblgen.link;

import dev.jtblgen.mc.object.Bytes;
import dev.jtblgen.mc.object.ElfFile;
import dev.jtblgen.mc.object.ElfRelocation;
import dev.jtblgen.mc.object.ElfSection;
import dev.jtblgen.mc.object.MalformedObjectException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Cuts an object's {@code .eh_frame} into one section for each section of code. Each piece has the
 * common entries (CIEs) and the frame descriptions (FDEs) of its code, and is linked to that code.
 * So the pieces are kept and dropped like any other section.
 */
final class EhFrames {
  /** The bytes of a length, and of the zero that ends a table. */
  static final int LENGTH_SIZE = 4;

  /** The offset, in an FDE, of the address of its code. */
  private static final int CODE_ADDRESS = 8;

  private record Entry(int start, int size) {}

  private record Description(Entry common, Entry own) {}

  private final ElfFile file;
  private final ElfSection table;
  private final ByteOrder order;
  private final NavigableMap<Long, List<ElfRelocation>> relocations = new TreeMap<>();

  private EhFrames(ElfFile file, ElfSection table) {
    this.file = file;
    this.table = table;
    order = file.header().byteOrder();
    for (ElfRelocation relocation : table.relocations()) {
      relocations.computeIfAbsent(relocation.offset(), unused -> new ArrayList<>()).add(relocation);
    }
  }

  /** Returns the file with the pieces added. The table stays, empty, so that no index changes. */
  static ElfFile split(ElfFile file) throws MalformedObjectException {
    List<ElfSection> sections = new ArrayList<>(file.sections());
    for (int i = 0; i < file.sections().size(); i++) {
      ElfSection table = sections.get(i);
      if (table.name().equals(".eh_frame") && table.has(ElfSection.ALLOC)) {
        sections.set(i, ElfSection.of(table.name(), ElfSection.ALLOC, 1, new byte[0], List.of()));
        var frames = new EhFrames(file, table);
        frames.descriptionsByCode().forEach((code, list) -> sections.add(frames.piece(code, list)));
      }
    }
    return new ElfFile(file.header(), sections, file.symbols(), file.groups(), file.segments());
  }

  private Map<Integer, List<Description>> descriptionsByCode() throws MalformedObjectException {
    Bytes data = table.data();
    Map<Long, Entry> commons = new HashMap<>();
    Map<Integer, List<Description>> descriptions = new LinkedHashMap<>();
    int start = 0;
    while (data.has(start, LENGTH_SIZE) && data.number(start, LENGTH_SIZE, order) != 0) {
      long size = LENGTH_SIZE + data.number(start, LENGTH_SIZE, order);
      if (size < CODE_ADDRESS || !data.has(start, size)) {
        throw new MalformedObjectException("an entry of .eh_frame runs past the section's end");
      }
      var entry = new Entry(start, (int) size);
      long distance = data.number(start + LENGTH_SIZE, 4, order);
      if (distance == 0) {
        commons.put((long) start, entry);
      } else {
        Entry common = commons.get(start + LENGTH_SIZE - distance);
        if (common == null) {
          throw new MalformedObjectException("an FDE of .eh_frame has no CIE");
        }
        int code = codeOf(entry);
        if (code >= 0) {
          descriptions
              .computeIfAbsent(code, unused -> new ArrayList<>())
              .add(new Description(common, entry));
        }
      }
      start += entry.size();
    }
    return descriptions;
  }

  /** Returns the section that an FDE describes; negative if an earlier link has dropped it. */
  private int codeOf(Entry entry) {
    return relocations.getOrDefault((long) entry.start() + CODE_ADDRESS, List.of()).stream()
        .filter(relocation -> relocation.symbol() != ElfRelocation.NO_SYMBOL)
        .map(relocation -> file.symbols().get(relocation.symbol()).section())
        .findFirst()
        .orElse(-1);
  }

  private ElfSection piece(int code, List<Description> descriptions) {
    Map<Entry, Integer> offsets = new LinkedHashMap<>();
    int size = 0;
    for (Description description : descriptions) {
      for (Entry entry : List.of(description.common(), description.own())) {
        if (offsets.putIfAbsent(entry, size) == null) {
          size += entry.size();
        }
      }
    }
    byte[] data = new byte[size];
    List<ElfRelocation> moved = new ArrayList<>();
    offsets.forEach((entry, offset) -> copy(entry, data, offset, moved));
    for (Description description : descriptions) {
      int pointer = offsets.getOrDefault(description.own(), 0) + LENGTH_SIZE;
      int common = offsets.getOrDefault(description.common(), 0);
      ByteBuffer.wrap(data).order(order).putInt(pointer, pointer - common);
    }
    // Padding between two pieces would read as the end of the table.
    long alignment = Math.min(LENGTH_SIZE, Integer.lowestOneBit(size));
    long flags = ElfSection.ALLOC | ElfSection.LINK_ORDER;
    return new ElfSection(
        table.name(),
        ElfSection.PROGBITS,
        flags,
        0,
        size,
        alignment,
        0,
        code,
        Bytes.of(data),
        moved);
  }

  private void copy(Entry entry, byte[] data, int offset, List<ElfRelocation> moved) {
    table.data().slice(entry.start(), entry.size()).copyTo(data, offset);
    long start = entry.start();
    for (List<ElfRelocation> atOnePlace :
        relocations.subMap(start, start + entry.size()).values()) {
      for (ElfRelocation old : atOnePlace) {
        moved.add(
            new ElfRelocation(
                old.offset() - start + offset, old.type(), old.symbol(), old.addend()));
      }
    }
  }
}
