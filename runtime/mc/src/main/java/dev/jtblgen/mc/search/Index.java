package dev.jtblgen.mc.search;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Finds the rows of a table by one key. For generated code. Immutable.
 *
 * @param <R> the type of a row
 */
public final class Index<R> {
  private final Map<Object, List<R>> rowsByKey = new HashMap<>();

  /** Indexes {@code rows}. A key of several columns is a list of their values. */
  public Index(List<R> rows, Function<R, Object> keyOf) {
    for (R row : rows) {
      rowsByKey.computeIfAbsent(keyOf.apply(row), key -> new ArrayList<>(1)).add(row);
    }
    rowsByKey.replaceAll((key, matches) -> List.copyOf(matches));
  }

  /** The rows that have {@code key}, in the table's order. */
  public List<R> all(Object key) {
    return rowsByKey.getOrDefault(key, List.of());
  }

  /** The first row that has {@code key}. */
  public Optional<R> first(Object key) {
    List<R> matches = rowsByKey.get(key);
    return matches == null ? Optional.empty() : Optional.of(matches.get(0));
  }

  /** {@code text} as a key: its ASCII letters are capitals, and no other character changes. */
  public static String ignoringCase(String text) {
    char[] characters = text.toCharArray();
    for (int index = 0; index < characters.length; index++) {
      if (characters[index] >= 'a' && characters[index] <= 'z') {
        characters[index] = Character.toUpperCase(characters[index]);
      }
    }
    return new String(characters);
  }
}
