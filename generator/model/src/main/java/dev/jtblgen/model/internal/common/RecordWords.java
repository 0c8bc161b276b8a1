package dev.jtblgen.model.internal.common;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Field;
import dev.jtblgen.lang.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The words from which an anonymous record's name is made. */
final class RecordWords {
  private static final Pattern SEPARATOR = Pattern.compile("[^A-Za-z0-9]+");
  private static final Pattern COUNTER = Pattern.compile("anonymous_\\d+");

  /** The fields whose text can serve as the record's name. */
  private static final List<String> TITLES = List.of("Name", "AsmName", "AsmString");

  /** Records may nest without end, or refer to themselves. */
  private static final int DEEPEST = 3;

  private static final int MOST_WORDS = 400;

  private final List<String> words = new ArrayList<>();

  private RecordWords() {}

  /** The class, and then the template arguments, or else the mnemonic or the {@code Name}. */
  static List<String> title(Definition record) {
    RecordWords title = new RecordWords();
    Optional<String> intrinsic = RecordNames.intrinsicName(record);
    if (intrinsic.isPresent()) {
      title.addText("int." + intrinsic.get().replaceFirst("^llvm\\.", ""));
      return title.words;
    }
    title.addText(
        COUNTER.matcher(record.name()).replaceAll("_" + Identifiers.of(kind(record)) + "_"));
    Optional<List<Value>> arguments = record.instanceArguments();
    if (arguments.isPresent()) {
      arguments.get().forEach(argument -> title.add(argument, 1));
      return title.words;
    }
    for (String field : TITLES) {
      if (record.findValue(field).orElse(null) instanceof Value.Text text
          && !text.text().isBlank()) {
        title.addText(text.text().strip().split("[\\s$]", 2)[0]);
        break;
      }
    }
    return title.words;
  }

  /** The words of one field; none if the record lacks the field. */
  static List<String> of(Definition record, String field) {
    RecordWords found = new RecordWords();
    record.findValue(field).ifPresent(value -> found.add(value, 0));
    return found.words;
  }

  /** The first class of a record. */
  static String kind(Definition record) {
    List<String> parents = record.directSuperclasses();
    return parents.isEmpty() ? "Record" : parents.get(0);
  }

  private void add(Value value, int depth) {
    if (words.size() >= MOST_WORDS) {
      return;
    }
    if (value instanceof Value.Text text) {
      addText(COUNTER.matcher(text.text()).replaceAll(" "));
    } else if (value instanceof Value.Int || value instanceof Value.Bit) {
      words.add(value.toString().replace("-", "Minus"));
    } else if (value instanceof Value.Bits bits) {
      // An encoding counts as the number that its fixed bits make.
      words.add(Long.toUnsignedString(Values.knownOnes(bits)));
    } else if (value instanceof Value.ListValue list) {
      list.elements().forEach(element -> add(element, depth));
    } else if (value instanceof Value.Dag dag) {
      add(dag.operator(), depth);
      dag.arguments().forEach(argument -> add(argument.value(), depth));
    } else if (value instanceof Value.Def def) {
      addRecord(def.definition(), depth);
    }
  }

  private void addRecord(Definition record, int depth) {
    if (!RecordNames.isCounted(record)) {
      addText(record.name());
      return;
    }
    addText(RecordNames.intrinsicName(record).orElse(kind(record)));
    if (depth < DEEPEST) {
      record
          .instanceArguments()
          .orElseGet(() -> record.fields().stream().map(Field::value).toList())
          .forEach(part -> add(part, depth + 1));
    }
  }

  private void addText(String text) {
    Arrays.stream(SEPARATOR.split(text)).filter(word -> !word.isEmpty()).forEach(words::add);
  }
}
