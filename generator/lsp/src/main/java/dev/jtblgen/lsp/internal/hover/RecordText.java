package dev.jtblgen.lsp.internal.hover;

import dev.jtblgen.lang.Assignment;
import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Field;
import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.lang.Value;
import dev.jtblgen.model.internal.instruction.BitLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Prints an expanded record, first the fields that differ from their defaults. */
final class RecordText {
  private static final int LONGEST_VALUE = 120;
  private static final int WIDEST_BITS = 1024;

  /** After this many fields, or {@link #LONGEST_BODY} characters, the rest are only counted. */
  private static final int MOST_FIELDS = 200;

  private static final int LONGEST_BODY = 5000;

  private RecordText() {}

  static String of(Definition record, RecordSet records) {
    List<Field> fields = record.fields();
    List<String> lines = new ArrayList<>();
    List<String> defaults = new ArrayList<>();
    for (Field field : fields.subList(0, Math.min(fields.size(), MOST_FIELDS))) {
      String line = "  " + field.type() + " " + field.name() + " = " + of(field.value()) + ";";
      List<Assignment> sources = record.effectiveAssignments(field.name());
      if (sources.isEmpty() || isDefault(field, sources.get(0), records)) {
        defaults.add(line);
      } else {
        lines.add(line + "  // " + Page.placeOf(sources.get(0).span()));
      }
    }
    lines.addAll(defaults);
    List<String> parents = record.directSuperclasses();
    StringBuilder text = new StringBuilder(record.isClass() ? "class " : "def ");
    text.append(record.name()).append(parents.isEmpty() ? "" : " : " + String.join(", ", parents));
    if (fields.isEmpty()) {
      return text.append(';').toString();
    }
    text.append(" {\n");
    int shown = 0;
    while (shown < lines.size() && text.length() < LONGEST_BODY) {
      text.append(lines.get(shown++)).append('\n');
    }
    if (shown < fields.size()) {
      text.append("  // and ").append(fields.size() - shown).append(" more\n");
    }
    return text.append('}').toString();
  }

  /** Whether the value is the one that every record of the declaring class starts with. */
  private static boolean isDefault(Field field, Assignment last, RecordSet records) {
    return last.isDeclaration()
        && last.inClass()
            .flatMap(records::findClass)
            .flatMap(parent -> parent.field(field.name()))
            .filter(original -> of(original.value()).equals(of(field.value())))
            .isPresent();
  }

  /** A value on one short line. Bits are joined into runs. */
  static String of(Value value) {
    if (!(value instanceof Value.Bits bits) || bits.width() == 0 || bits.width() > WIDEST_BITS) {
      return value.abbreviated(LONGEST_VALUE).replaceAll("\\s*\\R\\s*", " ").replace("\t", "\\t");
    }
    BitLayout layout = new BitLayout(bits.bits());
    if (bits.width() > Integer.SIZE && layout.isKnown()) {
      return "0x" + layout.match().toString(16);
    }
    List<BitLayout.Run> runs = layout.runs();
    StringJoiner text = new StringJoiner(", ");
    for (BitLayout.Run run : runs) {
      text.add(
          switch (run.kind()) {
            case "fixed" -> "0b" + run.text();
            case "field" -> run.text().replace('[', '{').replace(":", "...").replace(']', '}');
            case "unset" -> runs.size() == 1 ? "?" : String.join(", ", run.text().split(""));
            default -> run.first().abbreviated(LONGEST_VALUE);
          });
    }
    return runs.size() == 1 ? text.toString() : "{" + text + "}";
  }
}
