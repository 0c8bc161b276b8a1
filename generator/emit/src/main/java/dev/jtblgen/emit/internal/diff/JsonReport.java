package dev.jtblgen.emit.internal.diff;

import dev.jtblgen.emit.internal.facts.Escapes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A report as JSON, with one entry on a line. docs/reviewing.md lists its members. */
public final class JsonReport {
  private JsonReport() {}

  public static String of(Report report) {
    return "{\n  \"different\": "
        + !report.isEmpty()
        + list("changes", report.changes(), JsonReport::change)
        + list(
            "availability",
            report.availability(),
            it ->
                object(
                    "instructions gainedBy lostBy notKnownFor",
                    it.instructions(),
                    it.gained(),
                    it.lost(),
                    it.unknown()))
        + list(
            "encodings",
            report.encodings(),
            it ->
                object("kind name old new", it.category().word, it.name(), it.before(), it.after()))
        + list("breaks", report.breaks(), it -> it)
        + list("notes", report.notes(), it -> it)
        + "\n}\n";
  }

  private static Object change(Report.Change change) {
    return object(
        "kind change name oldName fields",
        change.category().word,
        change.how().word(),
        change.name(),
        change.how() == Report.How.RENAMED ? change.oldName() : null,
        change.fields().stream()
            .map(
                it ->
                    object(
                        "name old new",
                        it.name(),
                        it.before().orElse(null),
                        it.after().orElse(null)))
            .toList());
  }

  private static Object object(String keys, @Nullable Object... values) {
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    for (String key : keys.split(" ", -1)) {
      members.put(key, values[members.size()]);
    }
    return members;
  }

  private static <T> String list(String key, List<T> entries, Function<T, Object> plain) {
    StringJoiner lines = new StringJoiner(",\n    ", "[\n    ", "\n  ]").setEmptyValue("[]");
    entries.forEach(entry -> lines.add(Escapes.json(plain.apply(entry))));
    return ",\n  \"" + key + "\": " + lines;
  }
}
