package dev.jtblgen.emit.internal.template;

import java.util.Collection;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A value with named members. A member is a String, Number, Boolean, List, Item or {@link Helper},
 * or a {@code Value.Bit}; null is one that is missing.
 */
interface Item {
  /** What messages call it. */
  String kind();

  /** The String or Number that it stands for when it is printed or compared. */
  Object plain();

  Collection<String> names();

  @Nullable Object get(String name);

  /** Members that are looked up by a function. */
  static Item table(
      String kind, Supplier<Collection<String>> names, Function<String, @Nullable Object> member) {
    return new Item() {
      @Override
      public String kind() {
        return kind;
      }

      @Override
      public Object plain() {
        return kind;
      }

      @Override
      public Collection<String> names() {
        return names.get();
      }

      @Override
      public @Nullable Object get(String name) {
        return member.apply(name);
      }
    };
  }
}
