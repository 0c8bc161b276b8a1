package dev.jtblgen.codegen.internal.dwarf;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.mc.debug.DwarfOutput;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * Writes a tree of entries as {@code .debug_abbrev} and {@code .debug_info}. It counts the offsets
 * itself, so the assembler has no difference of labels to compute or to relocate.
 */
final class UnitWriter {
  private static final int VERSION = 4;
  private static final int HEADER_BYTES = 11;

  private static final int FORM_ADDR = 0x01;
  private static final int FORM_STRING = 0x08;
  private static final int FORM_SDATA = 0x0d;
  private static final int FORM_UDATA = 0x0f;
  private static final int FORM_REF4 = 0x13;
  private static final int FORM_SEC_OFFSET = 0x17;
  private static final int FORM_EXPRLOC = 0x18;
  private static final int FORM_FLAG_PRESENT = 0x19;

  private final Directives out;

  /** The number of each abbreviation: a tag, whether there are children, attributes and forms. */
  private final Map<List<Long>, Integer> abbreviations = new LinkedHashMap<>();

  private final Map<Entry, Long> offsets = new HashMap<>();
  private final List<Runnable> lines = new ArrayList<>();
  private DwarfOutput pending = new DwarfOutput();
  private long size = HEADER_BYTES;

  private UnitWriter(Directives out) {
    this.out = out;
  }

  static void write(Entry unit, Directives out) {
    UnitWriter writer = new UnitWriter(out);
    writer.add(unit);
    writer.flush();
    String table = writer.writeAbbreviations();
    out.section(".debug_info");
    out.integer(writer.size - Integer.BYTES, Integer.BYTES);
    out.integer(VERSION, Short.BYTES);
    out.symbol(table, Integer.BYTES);
    out.integer(out.addressBytes(), Byte.BYTES);
    writer.lines.forEach(Runnable::run);
  }

  private String writeAbbreviations() {
    out.section(".debug_abbrev");
    String label = out.label();
    abbreviations.forEach(
        (numbers, code) -> {
          DwarfOutput row = new DwarfOutput().uleb128(code);
          numbers.forEach(row::uleb128);
          writeBytes(row.bytes(0, 0).toByteArray());
        });
    out.integer(0, Byte.BYTES);
    return label;
  }

  private void add(Entry entry) {
    flush();
    offsets.put(entry, size);
    List<Long> abbreviation =
        new ArrayList<>(List.of(entry.tag, entry.children.isEmpty() ? 0L : 1L));
    entry.attributes.forEach(
        (attribute, value) -> abbreviation.addAll(List.of((long) attribute.code, formOf(value))));
    pending.uleb128(abbreviations.computeIfAbsent(abbreviation, it -> abbreviations.size() + 1));
    entry.attributes.values().forEach(this::add);
    if (!entry.children.isEmpty()) {
      entry.children.forEach(this::add);
      pending.bytes(0);
    }
  }

  private static long formOf(Entry.Value value) {
    if (value instanceof Entry.Unsigned) {
      return FORM_UDATA;
    } else if (value instanceof Entry.Signed) {
      return FORM_SDATA;
    } else if (value instanceof Entry.Text) {
      return FORM_STRING;
    } else if (value instanceof Entry.Address) {
      return FORM_ADDR;
    } else if (value instanceof Entry.Offset) {
      return FORM_SEC_OFFSET;
    } else if (value instanceof Entry.Reference) {
      return FORM_REF4;
    }
    return value instanceof Entry.Location ? FORM_EXPRLOC : FORM_FLAG_PRESENT;
  }

  private void add(Entry.Value value) {
    if (value instanceof Entry.Unsigned number) {
      pending.uleb128(number.value());
    } else if (value instanceof Entry.Signed number) {
      pending.sleb128(number.value());
    } else if (value instanceof Entry.Text text) {
      line(text.text().length() + 1, () -> out.string(text.text()));
    } else if (value instanceof Entry.Address address) {
      symbol(address.symbol(), out.addressBytes());
    } else if (value instanceof Entry.Offset offset) {
      symbol(offset.label(), Integer.BYTES);
    } else if (value instanceof Entry.Reference reference) {
      line(
          Integer.BYTES,
          () -> out.integer(requireNonNull(offsets.get(reference.entry())), Integer.BYTES));
    } else if (value instanceof Entry.Location location) {
      add(location.symbol(), location.operations().bytes());
    }
  }

  private void add(String symbol, byte[] operations) {
    if (symbol.isEmpty()) {
      pending.uleb128(operations.length);
    } else {
      pending.uleb128(1L + out.addressBytes() + operations.length).bytes(Operations.ADDR);
      symbol(symbol, out.addressBytes());
    }
    pending.append(operations);
  }

  private void symbol(String symbol, int bytes) {
    line(bytes, () -> out.symbol(symbol, bytes));
  }

  /** Lines wait until the offsets of all entries are known. */
  private void line(int bytes, Runnable line) {
    flush();
    lines.add(line);
    size += bytes;
  }

  private void flush() {
    byte[] bytes = pending.toByteArray();
    if (bytes.length > 0) {
      lines.add(() -> writeBytes(bytes));
      size += bytes.length;
      pending = new DwarfOutput();
    }
  }

  private void writeBytes(byte[] bytes) {
    StringJoiner line = new StringJoiner(", ", ".byte ", "");
    for (byte each : bytes) {
      line.add(Integer.toString(each & 0xFF));
    }
    out.write(line.toString());
  }
}
