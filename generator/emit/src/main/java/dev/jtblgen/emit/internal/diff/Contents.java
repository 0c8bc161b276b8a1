package dev.jtblgen.emit.internal.diff;

import dev.jtblgen.emit.internal.facts.Escapes;
import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Field;
import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.lang.Value;
import dev.jtblgen.model.internal.common.RecordNames;
import dev.jtblgen.model.internal.instruction.BitLayout;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Digests and texts of values that contain no {@code anonymous_N}: an anonymous record is
 * represented by its contents.
 */
final class Contents {
  private static final Pattern COUNTER = Pattern.compile("anonymous_\\d+");

  /** Lists whose order means nothing. */
  private static final Set<String> SETS =
      Set.of("Predicates", "Implies", "Features", "TuneFeatures", "Aliases", "NoWarn");

  private static final int LONGEST_TEXT = 20_000;

  private final RecordSet records;
  private final Map<Definition, Long> digests = new HashMap<>();
  private final Map<Definition, Long> names = new HashMap<>();
  private final Set<Definition> printing = new HashSet<>();

  Contents(RecordSet records) {
    this.records = records;
  }

  static String withoutCounters(String text) {
    return text.contains("anonymous_") ? COUNTER.matcher(text).replaceAll("anonymous") : text;
  }

  /** A digest of the record's fields, in any order. The record's name is not part of it. */
  long digest(Definition record) {
    Long known = digests.get(record);
    if (known != null) {
      return known;
    }
    // A record may refer to itself.
    digests.put(record, 0L);
    long sum = 0;
    for (Field field : record.fields()) {
      sum += mix(field.name().hashCode(), digest(field));
    }
    if (Category.of(record).dependsOnClasses()) {
      for (String parent : record.superclasses()) {
        sum += digest(parent);
      }
    }
    digests.put(record, sum);
    return sum;
  }

  long digest(Field field) {
    if (field.value() instanceof Value.ListValue list && SETS.contains(field.name())) {
      return list.elements().stream().mapToLong(this::digest).distinct().sum();
    }
    return digest(field.value());
  }

  private long digest(Value value) {
    if (value instanceof Value.Bit bit) {
      return mix(1, bit.isSet() ? 1 : 0);
    } else if (value instanceof Value.Int number) {
      return mix(1, number.value());
    } else if (value instanceof Value.Text text) {
      return mix(2, digest(text.text()));
    } else if (value instanceof Value.Def def) {
      return reference(def.definition());
    } else if (value instanceof Value.Bits bits) {
      return digest(4, bits.bits());
    } else if (value instanceof Value.ListValue list) {
      return digest(5, list.elements());
    } else if (value instanceof Value.Dag dag) {
      long hash = mix(digest(dag.operator()), digest(dag.name().orElse("")));
      for (Value.Argument argument : dag.arguments()) {
        hash = mix(mix(hash, digest(argument.value())), digest(argument.name().orElse("")));
      }
      return hash;
    } else if (value instanceof Value.FieldBit bit) {
      return mix(mix(6, bit.index()), digest(bit.field()));
    }
    return mix(7, digest(value.toString()));
  }

  private long reference(Definition record) {
    if (RecordNames.isCounted(record)) {
      return mix(digest(record.name()), digest(record));
    }
    return names.computeIfAbsent(record, named -> mix(digest(named.name()), 3));
  }

  private long digest(long seed, List<Value> values) {
    long hash = seed;
    for (int index = 0; index < values.size(); index++) {
      hash = mix(hash, digest(values.get(index)));
    }
    return mix(hash, values.size());
  }

  private static long digest(String written) {
    String text = withoutCounters(written);
    long hash = text.length();
    for (int index = 0; index < text.length(); index++) {
      hash = mix(hash, text.charAt(index));
    }
    return hash;
  }

  private static long mix(long hash, long value) {
    long mixed = (hash + 1) * 0x9E3779B97F4A7C15L + value;
    mixed = (mixed ^ (mixed >>> 32)) * 0xD6E8FEB86659FD93L;
    return mixed ^ (mixed >>> 29);
  }

  String text(Field field) {
    if (field.value() instanceof Value.ListValue list && SETS.contains(field.name())) {
      return list.elements().stream().map(this::text).sorted().distinct().toList().toString();
    }
    return text(field.value());
  }

  String text(Value value) {
    StringBuilder out = new StringBuilder();
    append(value, out);
    return out.toString();
  }

  private void append(Value value, StringBuilder out) {
    if (value instanceof Value.Def def && RecordNames.isCounted(def.definition())) {
      appendAnonymous(def.definition(), out);
    } else if (value instanceof Value.Bits bits) {
      BitLayout layout = new BitLayout(bits.bits());
      out.append(layout.isKnown() ? "0b" : "").append(layout);
    } else if (value instanceof Value.ListValue list) {
      out.append('[');
      for (int index = 0; index < list.elements().size(); index++) {
        append(list.elements().get(index), out.append(index == 0 ? "" : ", "));
      }
      out.append(']');
    } else if (value instanceof Value.Dag dag) {
      append(dag.operator(), out.append('('));
      dag.name().ifPresent(name -> out.append(":$").append(name));
      String separator = " ";
      for (Value.Argument argument : dag.arguments()) {
        out.append(separator);
        if (!(argument.value() instanceof Value.Unset) || argument.name().isEmpty()) {
          append(argument.value(), out);
          out.append(argument.name().isPresent() ? ":" : "");
        }
        argument.name().ifPresent(name -> out.append('$').append(name));
        separator = ", ";
      }
      out.append(')');
    } else if (value instanceof Value.Text text) {
      out.append('"').append(Escapes.java(withoutCounters(text.text()))).append('"');
    } else {
      out.append(withoutCounters(value.toString()));
    }
  }

  private void appendAnonymous(Definition record, StringBuilder out) {
    out.append(String.join(", ", record.directSuperclasses())).append('{');
    if (out.length() > LONGEST_TEXT || !printing.add(record)) {
      out.append("...}");
      return;
    }
    String separator = "";
    for (Field field : ownFields(record)) {
      append(field.value(), out.append(separator).append(field.name()).append(" = "));
      separator = "; ";
    }
    printing.remove(record);
    out.append('}');
  }

  /** The fields that are not simply what one of its classes has. */
  List<Field> ownFields(Definition record) {
    List<Definition> parents =
        record.directSuperclasses().stream()
            .flatMap(name -> records.findClass(name).stream())
            .toList();
    return record.fields().stream()
        .filter(
            field ->
                parents.stream()
                    .noneMatch(parent -> parent.field(field.name()).equals(Optional.of(field))))
        .toList();
  }
}
