package dev.jtblgen.model.internal.register;

import dev.jtblgen.lang.Definition;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds records that lead back to themselves, which a lookup would follow for ever. */
final class Cycles {
  private Cycles() {}

  /** Follows a field that lists records. */
  static boolean reachesItself(Definition start, String field) {
    Set<Definition> seen = new HashSet<>();
    Deque<Definition> pending = new ArrayDeque<>(List.of(start));
    while (!pending.isEmpty() && !seen.contains(start)) {
      pending.pop().findDefs(field).orElse(List.of()).stream()
          .filter(seen::add)
          .forEach(pending::add);
    }
    return seen.contains(start);
  }
}
