package dev.jtblgen.model.internal.common;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Field;
import dev.jtblgen.lang.RecordSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The Java name of each record. {@code anonymous_N} counts every earlier record, so one that has it
 * is renamed from its class and content, which an edit elsewhere does not change.
 */
public final class RecordNames {
  private static final Pattern COUNTER = Pattern.compile("anonymous_\\d+\\w*");

  private final RecordSet records;
  private final Map<Definition, String> names = new HashMap<>();
  private final Map<Definition, String> contentNames = new HashMap<>();
  private final Set<String> taken = new HashSet<>();

  public RecordNames(RecordSet records) {
    this.records = records;
  }

  /** The identifier of a record. */
  public String of(Definition record) {
    String name = names.get(record);
    if (name == null) {
      // Records with equal content are interchangeable, so it does not matter which is told apart.
      name =
          isCounted(record)
              ? Identifiers.claim(contentName(record), taken)
              : Identifiers.of(record.name());
      names.put(record, name);
    }
    return name;
  }

  /** The identifiers of several records. */
  public List<String> of(List<Definition> several) {
    return several.stream().map(this::of).toList();
  }

  /** Whether the record's name holds a counter. */
  public static boolean isCounted(Definition record) {
    return record.name().contains("anonymous_") && COUNTER.matcher(record.name()).find();
  }

  private String contentName(Definition record) {
    String known = contentNames.get(record);
    if (known != null) {
      return known;
    }
    List<String> parents = record.directSuperclasses();
    String kind = parents.isEmpty() ? "Record" : parents.get(0);
    // Stands in while the content is read, since a record may refer to itself.
    contentNames.put(record, kind);
    StringBuilder content = new StringBuilder(String.join(",", parents));
    record.fields().stream()
        .sorted(Comparator.comparing(Field::name))
        .forEach(field -> content.append(';').append(field.name()).append(field.value()));
    String stable =
        COUNTER
            .matcher(content)
            .replaceAll(found -> records.find(found.group()).map(this::contentName).orElse(""));
    String name =
        Identifiers.of(
            record.name().replaceAll("anonymous_\\d+", Identifiers.of(kind))
                + "_"
                + ContentHash.hex(stable));
    contentNames.put(record, name);
    return name;
  }
}
