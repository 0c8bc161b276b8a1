package dev.jtblgen.model.internal.common;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Field;
import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.lang.Value;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.diagnostic.Note;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What generated code and messages call each record. TableGen's {@code anonymous_N} counts every
 * earlier record, so such a record is named by its own words: {@code HasSM<80>} is {@code
 * HasSM_80}. Records that would share a name each add the first word in which they differ.
 */
public final class RecordNames {
  private static final Pattern COUNTER = Pattern.compile("anonymous_\\d+");
  private static final Pattern COUNTED_NAME = Pattern.compile("\\w*anonymous_\\d+\\w*");

  /** A title stops short of this length, which leaves room for the words that tell it apart. */
  private static final int LONGEST_TITLE = 56;

  private static final int LONGEST_NAME = 80;

  private final RecordSet records;
  private final Map<Definition, String> names = new HashMap<>();
  private final Map<String, Map<String, List<Definition>>> byKindAndTitle = new HashMap<>();
  private final Set<String> taken = new HashSet<>();

  public RecordNames(RecordSet records) {
    this.records = records;
  }

  /** The Java identifier of a record. */
  public String of(Definition record) {
    if (!names.containsKey(record)) {
      if (isCounted(record)) {
        String title = title(record);
        assign(title, titles(record).getOrDefault(title, List.of(record)));
      } else {
        names.put(record, Identifiers.of(record.name()));
      }
    }
    return requireNonNull(names.get(record));
  }

  /** The identifiers of several records. */
  public List<String> of(List<Definition> several) {
    return several.stream().map(this::of).toList();
  }

  /**
   * What to call a record in text for people: its name if it has one, a name such as {@code
   * llvm.nvvm.fns} for an anonymous intrinsic, and otherwise its identifier.
   */
  public String display(Definition record) {
    return isCounted(record) ? intrinsicName(record).orElseGet(() -> of(record)) : record.name();
  }

  /** The diagnostic with a {@link #display} name for each {@code anonymous_N} that it mentions. */
  public Diagnostic reword(Diagnostic diagnostic) {
    Diagnostic reworded =
        Diagnostic.of(diagnostic.severity(), diagnostic.tag(), reword(diagnostic.message()));
    List<Note> notes = new ArrayList<>();
    for (Note note : diagnostic.notes()) {
      String message = reword(note.message());
      notes.add(note.span().map(span -> Note.at(span, message)).orElse(Note.of(message)));
    }
    reworded = diagnostic.fix().map(reworded::withFix).orElse(reworded);
    return diagnostic.span().map(reworded::at).orElse(reworded).withNotes(notes);
  }

  private String reword(String text) {
    if (!text.contains("anonymous_")) {
      return text;
    }
    return COUNTED_NAME
        .matcher(text)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    records.find(found.group()).map(this::display).orElse(found.group())));
  }

  /** The name that IR calls an intrinsic by; empty for another record, or for one with no name. */
  public static Optional<String> intrinsicName(Definition record) {
    if (!record.isSubclassOf("Intrinsic")) {
      return Optional.empty();
    }
    if (record.findValue("LLVMName").orElse(null) instanceof Value.Text text
        && !text.text().isEmpty()) {
      return Optional.of(text.text());
    }
    return Optional.of(record.name())
        .filter(name -> name.startsWith("int_"))
        .map(name -> "llvm." + name.substring("int_".length()).replace('_', '.'));
  }

  /** Whether the record's name has TableGen's {@code anonymous_N} in it. */
  public static boolean isCounted(Definition record) {
    return record.name().contains("anonymous_") && COUNTER.matcher(record.name()).find();
  }

  private static String title(Definition record) {
    StringBuilder title = new StringBuilder();
    for (String word : RecordWords.title(record)) {
      if (!title.isEmpty() && title.length() + word.length() >= LONGEST_TITLE) {
        break;
      }
      title.append(title.isEmpty() ? "" : "_").append(word);
    }
    return Identifiers.of(title.substring(0, Math.min(title.length(), LONGEST_TITLE)));
  }

  /** The anonymous records of the same kind as {@code record}, by title. */
  private Map<String, List<Definition>> titles(Definition record) {
    return byKindAndTitle.computeIfAbsent(
        record.isSubclassOf("Intrinsic") ? "Intrinsic" : RecordWords.kind(record),
        kind -> {
          Map<String, List<Definition>> byTitle = new HashMap<>();
          for (Definition each : records.derivedFrom(kind)) {
            if (isCounted(each)
                && (each.isSubclassOf("Intrinsic") || RecordWords.kind(each).equals(kind))) {
              byTitle.computeIfAbsent(title(each), key -> new ArrayList<>()).add(each);
            }
          }
          return byTitle;
        });
  }

  /** Names the records that have {@code stem} in common. */
  private void assign(String stem, List<Definition> rivals) {
    SortedMap<String, List<Definition>> byWord =
        rivals.size() > 1 ? split(rivals) : new TreeMap<>();
    if (byWord.size() > 1
        && byWord.keySet().stream().allMatch(it -> stem.length() + it.length() < LONGEST_NAME)) {
      byWord.forEach((word, some) -> assign(word.isEmpty() ? stem : stem + "_" + word, some));
      return;
    }
    // No word tells these apart, so they are numbered in the order of their content.
    Map<Definition, String> contents = new HashMap<>();
    List<Definition> sorted = new ArrayList<>(rivals);
    sorted.sort(Comparator.comparing(it -> contents.computeIfAbsent(it, RecordNames::content)));
    int number = 1;
    for (Definition each : sorted) {
      String name;
      do {
        name = number == 1 ? stem : stem + "_" + number;
        number++;
      } while (records.find(name).isPresent() || !taken.add(name));
      names.put(each, name);
    }
  }

  /** Groups the records by the first word in which they differ; no groups if there is none. */
  private static SortedMap<String, List<Definition>> split(List<Definition> rivals) {
    List<String> fields =
        rivals.stream()
            .sorted(Comparator.comparing(it -> it.directSuperclasses().toString()))
            .flatMap(it -> it.fields().stream())
            .map(Field::name)
            .distinct()
            .toList();
    SortedMap<String, List<Definition>> byWord = new TreeMap<>();
    for (String field : fields) {
      List<List<String>> words = rivals.stream().map(it -> RecordWords.of(it, field)).toList();
      int longest = words.stream().mapToInt(List::size).max().orElse(0);
      for (int at = 0; at < longest; at++) {
        for (int index = 0; index < rivals.size(); index++) {
          String word = at < words.get(index).size() ? words.get(index).get(at) : "";
          byWord.computeIfAbsent(word, key -> new ArrayList<>()).add(rivals.get(index));
        }
        if (byWord.size() > 1) {
          return byWord;
        }
        byWord.clear();
      }
    }
    return byWord;
  }

  private static String content(Definition record) {
    return COUNTER.matcher(record.directSuperclasses() + " " + record.fields()).replaceAll("");
  }
}
