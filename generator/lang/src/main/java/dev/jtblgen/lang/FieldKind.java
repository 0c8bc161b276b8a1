package dev.jtblgen.lang;

import dev.jtblgen.lang.diagnostic.DiagnosticException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A Java type that a field can be read as.
 *
 * @param converter gives null for a value of another kind
 */
record FieldKind<T>(String description, Function<Value, @Nullable T> converter) {
  static final FieldKind<String> TEXT =
      new FieldKind<>("a string", value -> value instanceof Value.Text text ? text.text() : null);
  static final FieldKind<Long> NUMBER = new FieldKind<>("a number", FieldKind::number);
  static final FieldKind<Boolean> BIT = new FieldKind<>("0 or 1", FieldKind::bit);
  static final FieldKind<Value.Bits> BITS =
      new FieldKind<>("bits", value -> value instanceof Value.Bits bits ? bits : null);
  static final FieldKind<Definition> DEF =
      new FieldKind<>("a def", value -> value instanceof Value.Def def ? def.definition() : null);
  static final FieldKind<Value.Dag> DAG =
      new FieldKind<>("a dag", value -> value instanceof Value.Dag dag ? dag : null);
  static final FieldKind<List<Value>> LIST =
      new FieldKind<>(
          "a list", value -> value instanceof Value.ListValue list ? list.elements() : null);
  static final FieldKind<List<Definition>> DEFS = DEF.list("a list of defs");
  static final FieldKind<List<String>> TEXTS = TEXT.list("a list of strings");
  static final FieldKind<List<Long>> NUMBERS = NUMBER.list("a list of numbers");
  static final FieldKind<List<Value.Dag>> DAGS = DAG.list("a list of dags");

  private static final int LONGEST_QUOTE = 100;

  T get(Definition owner, String field) {
    Value value = owner.getValue(field);
    T converted = converter.apply(value);
    if (converted != null) {
      return converted;
    }
    String subject =
        "the field '" + field + "' of '" + owner.name() + "' must be " + description + ", but ";
    throw new DiagnosticException(
        isUnset(value)
            ? owner.errorAt(field, "unset-field", subject + "it is unset")
            : owner.errorAt(field, "field-type", subject + "it is " + quote(value)));
  }

  Optional<T> find(Definition owner, String field) {
    Optional<Value> value = owner.findValue(field);
    if (value.isEmpty()) {
      return Optional.empty();
    }
    T converted = converter.apply(value.get());
    return converted != null || isUnset(value.get())
        ? Optional.ofNullable(converted)
        : Optional.of(get(owner, field));
  }

  static String quote(Value value) {
    return value.abbreviated(LONGEST_QUOTE);
  }

  private static boolean isUnset(Value value) {
    return value instanceof Value.Unset
        || (value instanceof Value.Bits bits
            && bits.bits().stream().allMatch(Value.Unset.class::isInstance));
  }

  private FieldKind<List<T>> list(String listDescription) {
    return new FieldKind<>(listDescription, this::convertElements);
  }

  private @Nullable List<T> convertElements(Value value) {
    if (!(value instanceof Value.ListValue list)) {
      return null;
    }
    List<T> converted = new ArrayList<>(list.elements().size());
    for (Value element : list.elements()) {
      T one = converter.apply(element);
      if (one == null) {
        return null;
      }
      converted.add(one);
    }
    return Collections.unmodifiableList(converted);
  }

  private static @Nullable Long number(Value value) {
    if (value instanceof Value.Int number) {
      return number.value();
    } else if (value instanceof Value.Bit bit) {
      return bit.isSet() ? 1L : 0L;
    }
    OptionalLong known = value instanceof Value.Bits bits ? bits.toLong() : OptionalLong.empty();
    return known.isPresent() ? known.getAsLong() : null;
  }

  private static @Nullable Boolean bit(Value value) {
    Long number = number(value);
    if (number == null || (number != 0 && number != 1)) {
      return null;
    }
    return number == 1;
  }
}
