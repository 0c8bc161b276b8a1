package dev.jtblgen.mc.internal.assemble;

import dev.jtblgen.mc.debug.DwarfOutput;

/** Appends to a section of debug information, at the end of a source. */
final class DebugSection {

  private final Section section;
  private DwarfOutput pending = new DwarfOutput();

  /** The statement that a problem with the next items is reported at. */
  int statement;

  DebugSection(Unit unit, String name) {

    this.section = unit.section(name);
  }

  /** Where the next bytes are gathered. */
  DwarfOutput bytes() {
    return pending;
  }

  /** Takes a string with one byte in each character. */
  void string(String text) {
    text.chars().forEach(pending::bytes);
    pending.bytes(0);
  }

  void number(long value, int size) {
    add(new Item.Datum(statement, statement, size, new Expression.Constant(value)));
  }

  void address(Symbol label, int size) {
    add(new Item.Datum(statement, statement, size, reference(label)));
  }

  void distance(Symbol from, Symbol to, int size) {
    add(new Item.Datum(statement, statement, size, difference(from, to)));
  }

  void distanceAsUleb128(Symbol from, Symbol to) {
    add(new Item.Leb128(statement, difference(from, to), false));
  }

  /** Writes the length in four bytes of what {@code contents} appends, and then that. */
  void measure(Runnable contents) {
    Symbol start = new Symbol(".");
    Symbol end = new Symbol(".");
    distance(start, end, Integer.BYTES);
    place(start);
    contents.run();
    place(end);
  }

  Symbol place(Symbol label) {
    flush();
    return section.place(label);
  }

  private Expression difference(Symbol from, Symbol to) {
    return new Expression.Binary("-", reference(to), reference(from), statement);
  }

  private Expression reference(Symbol label) {
    return new Expression.Reference(label, statement, statement);
  }

  private void add(Item item) {
    flush();
    section.items.add(item);
  }

  private void flush() {
    byte[] bytes = pending.toByteArray();
    if (bytes.length > 0) {
      section.items.add(new Item.Bytes(statement, bytes));
      pending = new DwarfOutput();
    }
  }
}
