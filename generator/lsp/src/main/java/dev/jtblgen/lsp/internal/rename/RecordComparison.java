package dev.jtblgen.lsp.internal.rename;

import static java.util.Objects.requireNonNullElse;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Field;
import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.lang.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Compares the records before and after a rename, pairing them in the order made. */
final class RecordComparison {
  /** Which changes of the strings in the records are allowed. */
  enum Strings {
    /** No string may change. */
    STAY,
    /** A string that is exactly a def's name, or its record's NAME, may change with that name. */
    FOLLOW_NAMES
  }

  private static final int LONGEST_VALUE = 60;

  private final String from;
  private final String to;
  private final Strings strings;
  private final List<Definition> oldDefs;
  private final List<Definition> newDefs;
  private final List<Definition> oldClasses;
  private final List<Definition> newClasses;

  /** Only the names of defs that change. */
  private final Map<String, String> newNames = new HashMap<>();

  RecordComparison(RecordSet before, RecordSet after, Edits edits, Strings strings) {
    this.from = edits.from;
    this.to = edits.to;
    this.strings = strings;
    this.oldDefs = before.defsInOrderMade();
    this.newDefs = after.defsInOrderMade();
    this.oldClasses = inOrder(before.classes());
    this.newClasses = inOrder(after.classes());
  }

  private static List<Definition> inOrder(List<Definition> records) {
    return records.stream().sorted(Definition.DEFINITION_ORDER).toList();
  }

  /** Maps each old def name to its new one. It must run before the other comparisons. */
  Optional<String> pairNames() {
    if (oldDefs.size() != newDefs.size() || oldClasses.size() != newClasses.size()) {
      return Optional.of("it would clash with another name, or change the number of records");
    }
    for (int i = 0; i < oldDefs.size(); i++) {
      String old = oldDefs.get(i).name();
      String now = newDefs.get(i).name();
      if (!old.equals(now)) {
        if (!follows(old, now)) {
          return Optional.of("the computed name '" + old + "' would become '" + now + "'");
        }
        newNames.put(old, now);
      }
    }
    return Optional.empty();
  }

  String newNameOf(String def) {
    return newNames.getOrDefault(def, def);
  }

  Optional<String> compareFields() {
    Optional<String> fault = Optional.empty();
    for (int i = 0; fault.isEmpty() && i < oldClasses.size(); i++) {
      fault = compare(oldClasses.get(i), newClasses.get(i));
    }
    for (int i = 0; fault.isEmpty() && i < oldDefs.size(); i++) {
      fault = compare(oldDefs.get(i), newDefs.get(i));
    }
    return fault;
  }

  /**
   * The values of a class are not compared: they are unevaluated expressions, whose names {@link
   * Comparison} checks.
   */
  private Optional<String> compare(Definition old, Definition now) {
    List<Field> oldFields = old.fields();
    List<Field> newFields = now.fields();
    if (oldFields.size() != newFields.size()) {
      return Optional.of(
          "it would clash with a field of '" + old.name() + "' at " + Refusal.placeOf(old.span()));
    }
    for (int i = 0; !old.isClass() && i < oldFields.size(); i++) {
      Field field = oldFields.get(i);
      Value value = newFields.get(i).value();
      if (!isSame(field.value(), value, old)) {
        return Optional.of(
            "%s.%s, which is set at %s, would change from %s to %s"
                .formatted(
                    old.name(),
                    field.name(),
                    Refusal.placeOf(old.spanOf(field.name())),
                    field.value().abbreviated(LONGEST_VALUE),
                    value.abbreviated(LONGEST_VALUE)));
      }
    }
    return Optional.empty();
  }

  private boolean isSame(Value old, Value now, Definition owner) {
    if (old instanceof Value.Def one && now instanceof Value.Def other) {
      return newNameOf(one.definition().name()).equals(other.definition().name());
    } else if (old instanceof Value.Text one && now instanceof Value.Text other) {
      return one.equals(other)
          || (strings == Strings.FOLLOW_NAMES && isRenamed(one.text(), other.text(), owner));
    } else if (old instanceof Value.Bits one && now instanceof Value.Bits other) {
      return areSame(one.bits(), other.bits(), owner);
    } else if (old instanceof Value.ListValue one && now instanceof Value.ListValue other) {
      return areSame(one.elements(), other.elements(), owner);
    } else if (old instanceof Value.Dag one && now instanceof Value.Dag other) {
      return isSameDag(one, other, owner);
    } else if (old instanceof Value.FieldBit one && now instanceof Value.FieldBit other) {
      return one.index() == other.index() && follows(one.field(), other.field());
    } else if (old instanceof Value.Unresolved one && now instanceof Value.Unresolved other) {
      return follows(one.expression(), other.expression());
    }
    return old.equals(now);
  }

  private boolean areSame(List<Value> old, List<Value> now, Definition owner) {
    boolean isSame = old.size() == now.size();
    for (int i = 0; isSame && i < old.size(); i++) {
      isSame = isSame(old.get(i), now.get(i), owner);
    }
    return isSame;
  }

  private boolean isSameDag(Value.Dag old, Value.Dag now, Definition owner) {
    boolean isSame =
        old.arguments().size() == now.arguments().size()
            && old.name().equals(now.name())
            && isSame(old.operator(), now.operator(), owner);
    for (int i = 0; isSame && i < old.arguments().size(); i++) {
      Value.Argument one = old.arguments().get(i);
      Value.Argument other = now.arguments().get(i);
      isSame = one.name().equals(other.name()) && isSame(one.value(), other.value(), owner);
    }
    return isSame;
  }

  private boolean isRenamed(String old, String now, Definition owner) {
    return now.equals(newNames.get(old))
        || (owner.name().contains(old)
            && newNameOf(owner.name()).contains(now)
            && follows(old, now));
  }

  /** Whether one text becomes the other if the old name is replaced in some of its places. */
  private boolean follows(String old, String now) {
    if (old.equals(now)) {
      return true;
    }
    // For each offset in the old text, the offsets in the new one that can go with it.
    Map<Integer, Set<Integer>> reached = new HashMap<>(Map.of(0, Set.of(0)));
    for (int at = 0; at < old.length(); at++) {
      for (int there : requireNonNullElse(reached.remove(at), Set.<Integer>of())) {
        if (there < now.length() && old.charAt(at) == now.charAt(there)) {
          reached.computeIfAbsent(at + 1, key -> new HashSet<>()).add(there + 1);
        }
        if (old.startsWith(from, at) && now.startsWith(to, there)) {
          reached
              .computeIfAbsent(at + from.length(), key -> new HashSet<>())
              .add(there + to.length());
        }
      }
    }
    return reached.getOrDefault(old.length(), Set.of()).contains(now.length());
  }
}
