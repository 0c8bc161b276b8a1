package dev.jtblgen.mc.internal.assemble;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Reads the arguments of {@code .section}, as ELF's assemblers have them. */
final class SectionHeader {
  /** These decide where a section goes. */
  private static final String PLACING_FLAGS = "awxT";

  /**
   * These let a linker merge equal entries (M, S), keep one group of several (G) or drop what is
   * unused (R). An image is made of one source, and keeps all of it.
   */
  private static final String LINKER_FLAGS = "MSGR";

  /** The types whose bytes are stored as they are written. */
  private static final Set<String> STORED_TYPES =
      Set.of("progbits", "note", "init_array", "fini_array", "preinit_array");

  private final Unit unit;
  private final Cursor cursor;

  private SectionHeader(Unit unit, Cursor cursor) {
    this.unit = unit;
    this.cursor = cursor;
  }

  /** The section that the arguments at the cursor name. It is made if it is new. */
  static Section read(Unit unit, Cursor cursor) {
    int start = cursor.skip();
    Section section = new SectionHeader(unit, cursor).section(start);
    if (section.traits.has('T') && !unit.isPart) {
      throw new Fault(start, cursor.at, "an image cannot have thread-local storage");
    }
    return section;
  }

  private Section section(int start) {
    String name = name("the name of a section");
    if (!cursor.accept(",")) {
      return unit.section(name);
    }
    if (Cursor.isDigit(cursor.peek())) {
      throw new Fault(cursor.at, cursor.end, "subsections are not supported");
    }
    String flags = flags();
    Section.Traits implied = Section.Traits.impliedBy(name);
    // Where @ starts a comment, the comma before a type is the last thing on the line.
    boolean hasType = cursor.accept(",") && !cursor.isAtEnd();
    boolean holdsOnlyZeros = hasType ? isNobits() : implied.holdsOnlyZeros();
    Section.Key key = key(name, flags);
    Section.Traits traits = new Section.Traits(placing(implied.flags() + flags), holdsOnlyZeros);
    Section section = unit.section(key, traits);
    if ((!flags.isEmpty() && !traits.flags().equals(section.traits.flags()))
        || (hasType && holdsOnlyZeros != section.traits.holdsOnlyZeros())) {
      throw new Fault(
          start,
          cursor.at,
          "the section '%s' is already \"%s\",@%s"
              .formatted(
                  Cursor.decode(name),
                  section.traits.flags(),
                  section.traits.holdsOnlyZeros() ? "nobits" : "progbits"));
    }
    return section;
  }

  private String name(String what) {
    int start = cursor.skip();
    if (cursor.peek() == '"') {
      return cursor.string();
    }
    while (cursor.charAt(cursor.at) > ' ' && cursor.charAt(cursor.at) != ',') {
      cursor.at++;
    }
    if (cursor.at == start) {
      throw cursor.expected(what);
    }
    return cursor.slice(start, cursor.at);
  }

  private String flags() {
    int start = cursor.skip();
    String flags = cursor.string();
    for (int index = 0; index < flags.length(); index++) {
      char flag = flags.charAt(index);
      if ((PLACING_FLAGS + LINKER_FLAGS).indexOf(flag) < 0) {
        throw new Fault(start, cursor.at, "the section flag '" + flag + "' is not supported");
      }
    }
    return flags;
  }

  private static String placing(String flags) {
    Set<String> letters = new TreeSet<>(List.of(flags.split("", -1)));
    letters.removeIf(it -> !PLACING_FLAGS.contains(it));
    return String.join("", letters);
  }

  private boolean isNobits() {
    int start = cursor.skip();
    String type = cursor.typeName();
    if (!type.equals("nobits") && !STORED_TYPES.contains(type)) {
      throw new Fault(start, cursor.at, "the section type '" + type + "' is not supported");
    }
    return type.equals("nobits");
  }

  /** Reads what follows the type. */
  private Section.Key key(String name, String flags) {
    if (flags.contains("M") && !cursor.isAtEnd()) {
      cursor.expect(",");
      ExpressionParser.constant(unit, cursor, 1, Long.MAX_VALUE);
    }
    String group = "";
    if (flags.contains("G") && !cursor.isAtEnd()) {
      cursor.expect(",");
      group = name("the name of a group");
    }
    boolean hasMore = cursor.accept(",");
    if (hasMore && !group.isEmpty() && cursor.accept("comdat")) {
      hasMore = cursor.accept(",");
    }
    if (!hasMore) {
      return new Section.Key(name, group, -1);
    }
    cursor.expect("unique");
    cursor.expect(",");
    return new Section.Key(name, group, ExpressionParser.constant(unit, cursor, 0, Long.MAX_VALUE));
  }
}
