package dev.jtblgen.emit.internal.template;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Declares all the members that a template sees of a {@code T}. Each is computed when it is read.
 */
final class ItemKind<T> {
  private final String name;
  private final Function<T, Object> plain;
  private final Map<String, Function<T, @Nullable Object>> members = new LinkedHashMap<>();

  ItemKind(String name, Function<T, Object> plain) {
    this.name = name;
    this.plain = plain;
  }

  @SuppressWarnings("CanIgnoreReturnValueSuggester")
  ItemKind<T> with(String member, Function<T, @Nullable Object> value) {
    members.put(member, value);
    return this;
  }

  Item of(T subject) {
    return new Item() {
      @Override
      public String kind() {
        return name;
      }

      @Override
      public Object plain() {
        return plain.apply(subject);
      }

      @Override
      public Collection<String> names() {
        return members.keySet();
      }

      @Override
      public @Nullable Object get(String member) {
        Function<T, @Nullable Object> value = members.get(member);
        return value == null ? null : value.apply(subject);
      }
    };
  }

  List<Item> all(List<T> subjects) {
    return new java.util.AbstractList<>() {
      @Override
      public Item get(int index) {
        return of(subjects.get(index));
      }

      @Override
      public int size() {
        return subjects.size();
      }
    };
  }
}
