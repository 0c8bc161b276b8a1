package dev.jtblgen.lang;

/**
 * A field of a {@link Definition}.
 *
 * @param name its name
 * @param type its type in TableGen syntax, such as {@code bits<4>} or {@code list<Register>}
 * @param hasFieldKeyword whether it was declared with {@code field}
 * @param value its value
 */
public record Field(String name, String type, boolean hasFieldKeyword, Value value) {
  @Override
  public String toString() {
    return (hasFieldKeyword ? "field " : "") + type + " " + name + " = " + value;
  }
}
