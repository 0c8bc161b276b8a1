package dev.jtblgen.lang;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A field of a {@link Definition}. Immutable, and equal by content. */
public final class Field {
  private final String name;
  private final String type;
  private final boolean hasFieldKeyword;
  private final Value value;

  Field(String name, String type, boolean hasFieldKeyword, Value value) {
    this.name = name;
    this.type = type;
    this.hasFieldKeyword = hasFieldKeyword;
    this.value = value;
  }

  /** Its name. */
  public String name() {
    return name;
  }

  /** Its type in TableGen syntax, such as {@code bits<4>} or {@code list<Register>}. */
  public String type() {
    return type;
  }

  /** Whether it was declared with {@code field}. */
  public boolean hasFieldKeyword() {
    return hasFieldKeyword;
  }

  /** Its value, which may be unset. */
  public Value value() {
    return value;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Field that
        && name.equals(that.name)
        && type.equals(that.type)
        && hasFieldKeyword == that.hasFieldKeyword
        && value.equals(that.value);
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, type, value);
  }

  /** Returns the declaration in TableGen syntax, without its semicolon. */
  @Override
  public String toString() {
    return (hasFieldKeyword ? "field " : "") + type + " " + name + " = " + value;
  }
}
