package dev.jtblgen.emit.internal.diff;

import dev.jtblgen.emit.internal.diff.Side.Subject;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Finds which record of the old description is which of the new. */
final class Pairing {
  record Pair(Subject before, Subject after) {}

  final List<Pair> pairs = new ArrayList<>();
  final List<Subject> removed;
  final List<Subject> added;

  Pairing(Side before, Side after) {
    removed = new ArrayList<>(before.subjects);
    added = new ArrayList<>(after.subjects);
    Function<Subject, Object> whole = it -> List.of(it.category(), it.name(), it.digest());
    pair(whole, whole, true);
    pair(it -> likeness(it, before), it -> likeness(it, after), false);
    Function<Subject, Object> content = it -> List.of(it.category(), it.digest());
    pair(content, content, false);
  }

  private static Object likeness(Subject subject, Side side) {
    return subject.isNamed()
        ? List.of(subject.category(), subject.name())
        : List.of(
            subject.category(),
            "",
            side.identity(subject)
                .orElseGet(() -> subject.record().directSuperclasses().toString()));
  }

  /** Unless records with one key are interchangeable, only a key that is unique makes a pair. */
  private void pair(
      Function<Subject, Object> oldKey,
      Function<Subject, Object> newKey,
      boolean areInterchangeable) {
    Map<Object, Deque<Subject>> old = group(removed, oldKey);
    Map<Object, Deque<Subject>> fresh = group(added, newKey);
    old.forEach(
        (key, befores) -> {
          Deque<Subject> afters = fresh.get(key);
          if (afters != null
              && (areInterchangeable || (befores.size() == 1 && afters.size() == 1))) {
            while (!befores.isEmpty() && !afters.isEmpty()) {
              pairs.add(new Pair(befores.remove(), afters.remove()));
            }
          }
        });
    removed.clear();
    added.clear();
    old.values().forEach(removed::addAll);
    fresh.values().forEach(added::addAll);
  }

  private static Map<Object, Deque<Subject>> group(
      List<Subject> subjects, Function<Subject, Object> key) {
    Map<Object, Deque<Subject>> groups = new LinkedHashMap<>();
    subjects.forEach(
        each -> groups.computeIfAbsent(key.apply(each), unused -> new ArrayDeque<>(1)).add(each));
    return groups;
  }
}
