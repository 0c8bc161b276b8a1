package dev.jtblgen.lang.internal.index;

import dev.jtblgen.lang.index.Declaration;
import dev.jtblgen.lang.internal.base.Place;
import dev.jtblgen.lang.internal.base.Symbol;
import dev.jtblgen.lang.internal.term.Ancestry;
import dev.jtblgen.lang.internal.term.Entity;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the declaration of a field, and its family. Two declarations are of one family if one
 * record has both or one {@code let} sets both, so a rename must change them together.
 */
public final class FieldEntries {
  private final RecordEntries entries;
  private final Map<Ancestry, Map<Symbol, Entry>> inherited = new HashMap<>();

  /** What each {@code let} sets, by the start of its place. */
  private final Map<Integer, Set<Entry>> lets = new HashMap<>();

  /** Every record that was built. Each may inherit several declarations of one field. */
  private final List<Entity> records = new ArrayList<>();

  /** Pairs of declarations that one {@code let} sets, or that stand in one body. */
  private final List<List<Entry>> pairs = new ArrayList<>();

  FieldEntries(RecordEntries entries) {
    this.entries = entries;
  }

  public void addRecord(Entity record) {
    records.add(record);
  }

  public void declare(Entry record, Symbol name, Entry field) {
    Entry earlier = record.addField(name, field);
    if (earlier != null) {
      pairs.add(List.of(earlier, field));
    }
  }

  /** The declaration of a field that the record has. Only the load may call this. */
  public @Nullable Entry find(Entity record, Symbol field) {
    Entry own = entries.ownField(record, field);
    if (own != null) {
      return own;
    }
    Map<Symbol, Entry> known = inherited.computeIfAbsent(record.ancestry, key -> new HashMap<>(4));
    Entry found = known.get(field);
    if (found == null) {
      found = entries.field(record, field);
      if (found != null) {
        known.put(field, found);
      }
    }
    return found;
  }

  /** Notes that a {@code let} sets a field. Returns false if that was already noted. */
  public boolean addLet(long at, Entry field) {
    Set<Entry> known = lets.computeIfAbsent(Place.start(at), key -> new LinkedHashSet<>(2));
    if (known.contains(field)) {
      return false;
    } else if (!known.isEmpty()) {
      pairs.add(List.of(known.iterator().next(), field));
    }
    return known.add(field);
  }

  /** Frees the tables that only the load needs. */
  void finish() {
    inherited.clear();
    lets.clear();
  }

  Set<Declaration> familyOf(Entry field, Symbol name) {
    Map<Entry, Set<Entry>> neighbours = new HashMap<>();
    for (List<Entry> pair : pairs) {
      if (pair.get(0).name().equals(name.text)) {
        join(neighbours, pair.get(0), pair.get(1));
      }
    }
    Set<Ancestry> seen = new HashSet<>();
    for (Entity record : records) {
      if (record.layout.indexOf(name) < 0) {
        continue;
      }
      Entry first = entries.ownField(record, name);
      if (first == null && !seen.add(record.ancestry)) {
        continue;
      }
      for (Entity parent : record.ancestry.parents()) {
        Entry next = parent.layout.indexOf(name) < 0 ? null : entries.field(parent, name);
        if (first == null) {
          first = next;
        } else if (next != null) {
          join(neighbours, first, next);
        }
      }
    }
    Set<Declaration> family = new HashSet<>(Set.of(field));
    Deque<Entry> pending = new ArrayDeque<>(List.of(field));
    while (!pending.isEmpty()) {
      for (Entry next : neighbours.getOrDefault(pending.pop(), Set.of())) {
        if (family.add(next)) {
          pending.push(next);
        }
      }
    }
    return family;
  }

  private static void join(Map<Entry, Set<Entry>> neighbours, Entry one, Entry other) {
    neighbours.computeIfAbsent(one, key -> new HashSet<>()).add(other);
    neighbours.computeIfAbsent(other, key -> new HashSet<>()).add(one);
  }
}
