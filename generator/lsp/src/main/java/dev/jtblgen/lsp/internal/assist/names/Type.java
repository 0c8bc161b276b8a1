package dev.jtblgen.lsp.internal.assist.names;

/** What is known of the type of a value. */
public sealed interface Type {
  /** A class, or a simple type such as {@code int}. */
  record Named(String name) implements Type {
    /** The type of a value of which nothing is known. */
    static final Type UNKNOWN = new Named("");
  }

  /** A list. */
  record ListOf(Type element) implements Type {}

  /** The type of one def, or of a variable whose fields the last analysis knows. */
  record OfSymbol(Symbol symbol) implements Type {}

  /** The type of the elements, if this is a list. */
  default Type element() {
    return Named.UNKNOWN;
  }
}
