package dev.jtblgen.codegen.internal.dwarf;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** A debugging information entry. Entries refer to each other, so they are compared by identity. */
final class Entry {
  /** The value of an attribute. Each kind has one form. */
  sealed interface Value {}

  record Flag() implements Value {}

  record Unsigned(long value) implements Value {}

  record Signed(long value) implements Value {}

  record Text(String text) implements Value {}

  record Address(String symbol) implements Value {}

  /** The place of a label in another section of debug information. */
  record Offset(String label) implements Value {}

  record Reference(Entry entry) implements Value {}

  /**
   * A DWARF expression, which starts by pushing the address of {@code symbol} unless it is empty.
   */
  record Location(String symbol, Operations operations) implements Value {}

  final long tag;
  final Map<Attribute, Value> attributes = new EnumMap<>(Attribute.class);
  final List<Entry> children = new ArrayList<>();

  Entry(long tag) {
    this.tag = tag;
  }

  Entry addChild(long childTag) {
    Entry child = new Entry(childTag);
    children.add(child);
    return child;
  }

  void set(Attribute attribute, Value value) {
    attributes.put(attribute, value);
  }

  void set(Attribute attribute, long number) {
    set(attribute, new Unsigned(number));
  }

  /** Leaves out an empty string. */
  void set(Attribute attribute, String text) {
    if (!text.isEmpty()) {
      set(attribute, new Text(text));
    }
  }

  /** Leaves out a flag that is not set. */
  void set(Attribute attribute, boolean flag) {
    if (flag) {
      set(attribute, new Flag());
    }
  }
}
