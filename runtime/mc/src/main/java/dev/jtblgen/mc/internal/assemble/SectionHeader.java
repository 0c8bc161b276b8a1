package dev.jtblgen.mc.internal.assemble;

import dev.jtblgen.mc.object.ElfSection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Reads the arguments of {@code .section}, as ELF's assemblers have them. */
final class SectionHeader {
  /** These decide where a section goes. */
  private static final String PLACING_FLAGS = "awxT";

  /**
   * These let a linker merge equal entries (M, S), keep one group of several (G) or keep what is
   * unused (R). An image is made of one source, and keeps all of it.
   */
  private static final String LINKER_FLAGS = "MSGR";

  /** These have a linker drop a section (e), or order it by another (o). An image cannot. */
  private static final String OBJECT_FLAGS = "eo";

  private static final Map<Character, Long> ELF_FLAGS =
      Map.of(
          'M', ElfSection.MERGE,
          'S', ElfSection.STRINGS,
          'R', ElfSection.RETAIN,
          'e', ElfSection.EXCLUDE,
          'o', ElfSection.LINK_ORDER);

  private static final Map<String, Integer> TYPES =
      Map.of(
          "progbits", ElfSection.PROGBITS,
          "nobits", ElfSection.NOBITS,
          "note", ElfSection.NOTE,
          "init_array", ElfSection.INIT_ARRAY,
          "fini_array", ElfSection.FINI_ARRAY,
          "preinit_array", ElfSection.PREINIT_ARRAY);

  /** What follows the type. */
  private record Tail(Section.Key key, Section.Linking linking) {}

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
    if (section.traits.has('T') && unit.output == Output.IMAGE) {
      throw new SourceError(start, cursor.at, "an image cannot have thread-local storage");
    }
    return section;
  }

  private Section section(int start) {
    String name = name("the name of a section");
    if (!cursor.accept(",")) {
      return unit.section(name);
    }
    if (Cursor.isDigit(cursor.peek())) {
      throw new SourceError(cursor.at, cursor.end, "subsections are not supported");
    }
    String flags = flags();
    Section.Traits implied = Section.Traits.impliedBy(name);
    // Where @ starts a comment, the comma before a type is the last thing on the line.
    boolean hasType = cursor.accept(",") && !cursor.isAtEnd();
    int type = hasType ? type() : 0;
    boolean holdsOnlyZeros = hasType ? type == ElfSection.NOBITS : implied.holdsOnlyZeros();
    Tail tail = tail(name, flags);
    Section.Traits traits = new Section.Traits(placing(implied.flags() + flags), holdsOnlyZeros);
    boolean isNew = !unit.sections.containsKey(tail.key());
    Section section = unit.section(tail.key(), traits);
    if (isNew || !flags.isEmpty()) {
      section.linking = isNew ? tail.linking() : section.linking.and(tail.linking());
    }
    // Compilers once wrote @progbits for arrays of constructors, which keep the type of their name.
    section.type = isNew && type > ElfSection.PROGBITS ? type : section.type;
    if ((!flags.isEmpty() && !traits.flags().equals(section.traits.flags()))
        || (hasType && holdsOnlyZeros != section.traits.holdsOnlyZeros())) {
      throw new SourceError(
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
      if ((PLACING_FLAGS + LINKER_FLAGS + (unit.output == Output.OBJECT ? OBJECT_FLAGS : ""))
              .indexOf(flag)
          < 0) {
        throw new SourceError(start, cursor.at, "the section flag '" + flag + "' is not supported");
      }
    }
    return flags;
  }

  private static String placing(String flags) {
    Set<String> letters = new TreeSet<>(List.of(flags.split("", -1)));
    letters.removeIf(it -> !PLACING_FLAGS.contains(it));
    return String.join("", letters);
  }

  private int type() {
    int start = cursor.skip();
    String name = cursor.typeName();
    Integer type = TYPES.get(name);
    if (type == null) {
      throw new SourceError(start, cursor.at, "the section type '" + name + "' is not supported");
    }
    return type;
  }

  private Tail tail(String name, String flags) {
    long entrySize = 0;
    if (flags.contains("M") && !cursor.isAtEnd()) {
      cursor.expect(",");
      entrySize = ExpressionParser.constant(unit, cursor, 1, Integer.MAX_VALUE);
    }
    Expression.Reference link = null;
    if (flags.contains("o")) {
      cursor.expect(",");
      int start = cursor.skip();
      link = new Expression.Reference(unit.symbol(cursor.symbolName()), start, cursor.at);
    }
    String group = "";
    if (flags.contains("G") && !cursor.isAtEnd()) {
      cursor.expect(",");
      group = name("the name of a group");
    }
    boolean hasMore = cursor.accept(",");
    boolean isComdat = hasMore && !group.isEmpty() && cursor.accept("comdat");
    long number = -1;
    if (isComdat ? cursor.accept(",") : hasMore) {
      cursor.expect("unique");
      cursor.expect(",");
      number = ExpressionParser.constant(unit, cursor, 0, Long.MAX_VALUE);
    }
    long bits = 0;
    for (int index = 0; index < flags.length(); index++) {
      bits |= ELF_FLAGS.getOrDefault(flags.charAt(index), 0L);
    }
    // Entries of no known size cannot be merged.
    bits &= entrySize == 0 ? ~ElfSection.MERGE : -1;
    return new Tail(
        new Section.Key(name, group, number), new Section.Linking(bits, entrySize, isComdat, link));
  }
}
