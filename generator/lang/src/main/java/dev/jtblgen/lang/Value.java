package dev.jtblgen.lang;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * The value of a field. Every {@code toString} gives TableGen syntax. Values are immutable, and
 * equal when their content is.
 *
 * <p>The cases are closed. If the language gains a kind of value, it will be {@link Unresolved}.
 */
public sealed interface Value {
  /**
   * The text, cut to {@code length} characters and three dots if it is longer. The rest of the text
   * is never computed.
   */
  default String abbreviated(int length) {
    String text = ValueText.of(this, length);
    if (text.length() <= length) {
      return text;
    }
    return text.substring(0, Character.isLowSurrogate(text.charAt(length)) ? length - 1 : length)
        + "...";
  }

  /** The value {@code ?}. */
  record Unset() implements Value {
    @Override
    public String toString() {
      return "?";
    }
  }

  /**
   * A known bit.
   *
   * @param isSet whether it is 1
   */
  record Bit(boolean isSet) implements Value {
    @Override
    public String toString() {
      return isSet ? "1" : "0";
    }
  }

  /**
   * An element of {@link Bits} that stands for a bit of an unset field, as an encoding names its
   * operands.
   *
   * @param field the field's name
   * @param index the bit of that field; 0 if the field has the type {@code bit}
   */
  record FieldBit(String field, int index) implements Value {
    @Override
    public String toString() {
      return field + "{" + index + "}";
    }
  }

  /**
   * A {@code bits<n>} value.
   *
   * @param bits the least significant first; each is a {@link Bit}, {@link Unset}, {@link FieldBit}
   *     or {@link Unresolved}
   */
  record Bits(List<Value> bits) implements Value {
    /** Copies the bits. */
    public Bits {
      bits = LazyList.copyOf(bits);
    }

    /** The number of bits. */
    public int width() {
      return bits.size();
    }

    /** The unsigned number, if every bit is known and none above the 64th is set. */
    public OptionalLong toLong() {
      long number = 0;
      for (int i = 0; i < bits.size(); i++) {
        if (!(bits.get(i) instanceof Bit bit) || (bit.isSet() && i >= Long.SIZE)) {
          return OptionalLong.empty();
        }
        number |= bit.isSet() ? 1L << i : 0;
      }
      return OptionalLong.of(number);
    }

    @Override
    public String toString() {
      return ValueText.of(this);
    }
  }

  /**
   * An integer.
   *
   * @param value the number
   */
  record Int(long value) implements Value {
    @Override
    public String toString() {
      return Long.toString(value);
    }
  }

  /**
   * A string.
   *
   * @param text its bytes, decoded as UTF-8 if they are valid as such and as Latin-1 otherwise
   * @param isCode whether it was written as {@code [{ ... }]}
   */
  record Text(String text, boolean isCode) implements Value {
    @Override
    public String toString() {
      return isCode ? "[{" + text + "}]" : '"' + text + '"';
    }
  }

  /**
   * A list.
   *
   * @param elements the elements
   */
  record ListValue(List<Value> elements) implements Value {
    /** Copies the elements. */
    public ListValue {
      elements = LazyList.copyOf(elements);
    }

    @Override
    public String toString() {
      return ValueText.of(this);
    }
  }

  /**
   * A reference to a def.
   *
   * @param definition the def
   */
  record Def(Definition definition) implements Value {
    @Override
    public String toString() {
      return definition.name();
    }
  }

  /**
   * A dag: {@code (operator:$name argument, ...)}.
   *
   * @param operator the operator, nearly always a {@link Def}
   * @param name the operator's name, without the dollar sign
   * @param arguments the arguments
   */
  record Dag(Value operator, Optional<String> name, List<Argument> arguments) implements Value {
    /** Copies the arguments. */
    public Dag {
      arguments = LazyList.copyOf(arguments);
    }

    /** The operator, if it is a def. */
    public Optional<Definition> operatorDef() {
      return operator instanceof Def def ? Optional.of(def.definition()) : Optional.empty();
    }

    @Override
    public String toString() {
      return ValueText.of(this);
    }
  }

  /**
   * An argument of a {@link Dag}.
   *
   * @param value the value; {@link Unset} for a bare {@code $name}
   * @param name the name, without the dollar sign
   */
  record Argument(Value value, Optional<String> name) {
    @Override
    public String toString() {
      return name.isPresent() ? value + ":$" + name.get() : value.toString();
    }
  }

  /**
   * An expression that has no value: in a class, or in a field declared with {@code field}.
   *
   * @param expression its text
   */
  record Unresolved(String expression) implements Value {
    @Override
    public String toString() {
      return expression;
    }
  }
}
