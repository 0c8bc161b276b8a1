package dev.jtblgen.emit.internal.diff;

import dev.jtblgen.emit.internal.diff.Report.Change;
import dev.jtblgen.emit.internal.diff.Report.FieldChange;
import dev.jtblgen.emit.internal.diff.Report.How;
import dev.jtblgen.emit.internal.diff.Report.Moved;
import dev.jtblgen.emit.internal.diff.Side.Subject;
import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Field;
import dev.jtblgen.lang.Value;
import dev.jtblgen.model.internal.common.Identifiers;
import dev.jtblgen.model.internal.instruction.BitLayout;
import dev.jtblgen.model.internal.instruction.Instruction;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Makes the report on two descriptions. Nothing in it depends on the order of their records. */
public final class Comparison {
  private final Side before;
  private final Side after;
  private final List<Change> changes = new ArrayList<>();
  private final List<Moved> encodings = new ArrayList<>();

  private Comparison(Side before, Side after) {
    this.before = before;
    this.after = after;
  }

  public static Report of(Side before, Side after) {
    return new Comparison(before, after).report();
  }

  private Report report() {
    Pairing pairing = new Pairing(before, after);
    pairing.added.forEach(each -> changes.add(whole(each, after, How.ADDED)));
    pairing.removed.forEach(each -> changes.add(whole(each, before, How.REMOVED)));
    pairing.pairs.forEach(pair -> compare(pair.before(), pair.after()));
    changes.sort(
        Comparator.comparing(Change::category)
            .thenComparing(Change::how)
            .thenComparing(Change::name, Identifiers.NATURAL_ORDER)
            .thenComparing(change -> change.fields().toString()));
    encodings.sort(
        Comparator.comparing(Moved::category)
            .thenComparing(Moved::name, Identifiers.NATURAL_ORDER));
    if (!areTargets()) {
      return new Report(changes, List.of(), encodings, List.of(), whyNotTargets());
    }
    Map<String, String> renamed = new HashMap<>();
    changes.stream()
        .filter(change -> change.how() == How.RENAMED)
        .forEach(
            change -> renamed.put(Identifiers.of(change.oldName()), Identifiers.of(change.name())));
    return new Report(
        changes,
        new Availability(before, after).compare(pairing),
        encodings,
        JavaSurface.breaks(before.target().orElseThrow(), after.target().orElseThrow(), renamed),
        List.of());
  }

  private boolean areTargets() {
    return before.target().isPresent() && after.target().isPresent();
  }

  private List<String> whyNotTargets() {
    String rest = ", so processors and generated Java are not compared";
    if (!before.errors().isEmpty()) {
      return List.of(
          "the old target has an error (" + before.errors().get(0).message() + ")" + rest);
    }
    return before.target().isPresent() || after.target().isPresent()
        ? List.of("only one of the descriptions has a Target" + rest)
        : List.of();
  }

  private static Change whole(Subject subject, Side side, How how) {
    List<String> shown = new ArrayList<>(subject.category().summary());
    if (shown.isEmpty()) {
      side.contents.ownFields(subject.record()).forEach(field -> shown.add(field.name()));
    } else if (subject.category() == Category.INSTRUCTION) {
      shown.add(1, "(operands)");
    } else if (subject.isNamed() && subject.category() == Category.PATTERN) {
      shown.add(0, subject.category().identity);
    }
    List<FieldChange> fields = new ArrayList<>();
    for (String name : shown) {
      Optional<String> value =
          side.text(subject, name).filter(text -> !text.matches("\\[\\]|\"\"|\\?*"));
      if (value.isPresent()) {
        fields.add(
            how == How.ADDED
                ? new FieldChange(name, Optional.empty(), value)
                : new FieldChange(name, value, Optional.empty()));
      }
    }
    return new Change(subject.category(), how, side.title(subject), "", fields);
  }

  private void compare(Subject old, Subject fresh) {
    boolean isRenamed = !old.name().equals(fresh.name());
    if (!isRenamed
        && old.digest() == fresh.digest()
        && (!areTargets() || old.derived().equals(fresh.derived()))) {
      return;
    }
    List<FieldChange> fields = fields(old, fresh);
    String title = after.title(fresh);
    if (isRenamed) {
      changes.add(new Change(fresh.category(), How.RENAMED, title, before.title(old), fields));
    } else if (!fields.isEmpty()) {
      changes.add(new Change(fresh.category(), How.CHANGED, title, "", fields));
    }
    String was = encoding(old);
    String is = encoding(fresh);
    if (!was.equals(is)) {
      encodings.add(new Moved(fresh.category(), title, was, is));
    }
  }

  private static String encoding(Subject subject) {
    Definition record = subject.record();
    if (subject.category() == Category.REGISTER) {
      return record
          .findValue("HWEncoding")
          .map(
              value ->
                  value instanceof Value.Bits bits && bits.toLong().isPresent()
                      ? "" + bits.toLong().getAsLong()
                      : value.toString())
          .orElse("none");
    }
    boolean isEncoded =
        subject.category() == Category.INSTRUCTION
            && (!record.hasField("isPseudo") || Instruction.isEncoded(record));
    return isEncoded && record.findValue("Inst").orElse(null) instanceof Value.Bits bits
        ? new BitLayout(bits.bits()).toString()
        : "none";
  }

  private List<FieldChange> fields(Subject old, Subject fresh) {
    Set<String> derived = areTargets() ? fresh.derived().keySet() : Set.of();
    SortedSet<String> names = new TreeSet<>(derived);
    Stream.of(old, fresh)
        .forEach(each -> each.record().fields().forEach(field -> names.add(field.name())));
    List<FieldChange> fields = new ArrayList<>();
    for (String name : names) {
      Optional<Field> was = old.record().field(name);
      Optional<Field> is = fresh.record().field(name);
      if (derived.contains(name)) {
        add(fields, name, before.text(old, name), after.text(fresh, name));
      } else if (!was.map(before.contents::digest).equals(is.map(after.contents::digest))) {
        Optional<String> wasText = was.map(before.contents::text);
        Optional<String> isText = is.map(after.contents::text);
        add(
            fields,
            name,
            wasText,
            isText.equals(wasText)
                ? isText.map(text -> text + " (a record in it differs)")
                : isText);
      }
    }
    // The operand lists say the same, if they are what changed.
    if (fields.stream().anyMatch(field -> field.name().endsWith("OperandList"))) {
      fields.removeIf(field -> field.name().equals("(operands)"));
    }
    if (fresh.category().dependsOnClasses()) {
      add(fields, "(classes)", classes(old), classes(fresh));
    }
    return fields;
  }

  private static Optional<String> classes(Subject subject) {
    return Optional.of(new TreeSet<>(subject.record().superclasses()).toString());
  }

  private static void add(
      List<FieldChange> fields, String name, Optional<String> was, Optional<String> is) {
    if (!was.equals(is)) {
      fields.add(new FieldChange(name, was, is));
    }
  }
}
