package dev.jtblgen.emit.internal.generator;

import dev.jtblgen.emit.internal.java.CodeMarks;
import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Field;
import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.lang.Value;
import dev.jtblgen.lang.diagnostic.Note;
import dev.jtblgen.lang.internal.base.DeepStack;
import dev.jtblgen.lang.source.Span;
import dev.jtblgen.model.internal.TargetModel;
import dev.jtblgen.model.internal.common.HookPlaces;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Traces generated code back to the description. Values carry no positions, so the text is looked
 * for among the places that made the record; this costs nothing until it is asked.
 */
final class Provenance {
  private static final Pattern CODE_FIELD =
      Pattern.compile(".*(Code|CondString|Function|Expression|Formula|Predicate|Test|Value)");

  /** A shorter match is as likely to be chance. */
  private static final int SHORTEST_MATCH = 3;

  private final RecordSet records;
  private final TargetModel target;
  private final String prefix;
  private final Supplier<Map<String, String>> marker;
  private @Nullable Map<String, String> marked;

  Provenance(
      RecordSet records, TargetModel target, String prefix, Supplier<Map<String, String>> marker) {
    this.prefix = prefix;
    this.records = records;
    this.target = target;
    this.marker = marker;
  }

  TargetModel target() {
    return target;
  }

  String targetName() {
    return prefix;
  }

  SortedMap<String, Span> hooks() {
    SortedMap<String, Span> hooks = new TreeMap<>();
    target.hooks().forEach(hook -> hooks.put(hook.name(), HookPlaces.of(records, hook.name())));
    return Collections.unmodifiableSortedMap(hooks);
  }

  private synchronized Map<String, String> marked() {
    if (marked == null) {
      marked = DeepStack.call(marker, Map::of);
    }
    return marked;
  }

  List<Integer> codeOffsets(String className, String text) {
    return CodeMarks.starts(text, marked().getOrDefault(className, ""));
  }

  Optional<CodeOrigin> origin(String className, String text, int offset) {
    return CodeMarks.find(text, marked().getOrDefault(className, ""), offset).flatMap(this::origin);
  }

  /** Copying changes white space, and may leave out a {@code return} and its semicolon. */
  private Optional<CodeOrigin> origin(CodeMarks.Place place) {
    String copied = squeeze(place.text());
    int index = squeeze(place.text().substring(0, place.index())).length();
    Definition owner = null;
    String ownerField = "";
    String code = "";
    for (Definition record : records.defs()) {
      for (Field field : record.fields()) {
        String value =
            CODE_FIELD.matcher(field.name()).matches() ? squeeze(textOf(record, field.name())) : "";
        if (value.contains(copied) && (owner == null || value.length() < code.length())) {
          owner = record;
          ownerField = field.name();
          code = value;
        }
      }
    }
    if (owner == null || copied.isEmpty()) {
      return Optional.empty();
    }
    int at = code.lastIndexOf(copied) + index;
    return Optional.of(
        new CodeOrigin(
            bestMatch(placesThatMake(owner, ownerField), code, at).orElse(owner.span()), owner));
  }

  private static String textOf(Definition record, String field) {
    return record.findValue(field).orElse(null) instanceof Value.Text
        ? record.getString(field)
        : "";
  }

  /** The field's own value, the template arguments on the way to it, and the lines of its defms. */
  private List<Span> placesThatMake(Definition record, String field) {
    List<Span> places = new ArrayList<>(List.of(record.spanOf(field), record.span()));
    places.addAll(record.parentSpans());
    for (Note step : record.instantiationChain()) {
      step.span()
          .ifPresent(
              span ->
                  places.add(
                      new Span(
                          span.file(),
                          span.start(),
                          span.file().line(span.file().lineOf(span.end())).end())));
    }
    for (String parent : record.superclasses()) {
      records.findClass(parent).ifPresent(type -> places.addAll(type.parentSpans()));
    }
    for (Field other : record.fields()) {
      places.add(record.spanOf(other.name()));
    }
    return places;
  }

  /** The place at which most of the code around {@code at} is written out. */
  private static Optional<Span> bestMatch(List<Span> places, String code, int at) {
    Span best = null;
    int longest = Math.min(SHORTEST_MATCH, code.length()) - 1;
    for (Span place : places) {
      byte[] bytes = place.file().bytes();
      int[] offsets =
          IntStream.range(place.start(), place.end()).filter(each -> isKept(bytes[each])).toArray();
      for (int index = 0; index < offsets.length; index++) {
        int after = 0;
        while (at + after < code.length()
            && index + after < offsets.length
            && bytes[offsets[index + after]] == code.charAt(at + after)) {
          after++;
        }
        int before = 0;
        while (before < Math.min(at, index)
            && bytes[offsets[index - before - 1]] == code.charAt(at - before - 1)) {
          before++;
        }
        if (after > 0 && before + after > longest) {
          longest = before + after;
          int end = offsets[index] + 1;
          while (end < place.end() && Character.isJavaIdentifierPart(bytes[end])) {
            end++;
          }
          best = new Span(place.file(), offsets[index], end);
        }
      }
    }
    return Optional.ofNullable(best);
  }

  /** What is the same in a value and in its source, whatever the quoting and the encoding. */
  private static boolean isKept(int character) {
    return character > ' ' && character <= '~' && character != '\\';
  }

  private static String squeeze(String text) {
    StringBuilder kept = new StringBuilder();
    text.chars().filter(Provenance::isKept).forEach(kept::appendCodePoint);
    return kept.toString();
  }
}
