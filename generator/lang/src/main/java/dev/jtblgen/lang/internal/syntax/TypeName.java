package dev.jtblgen.lang.internal.syntax;

import dev.jtblgen.lang.internal.base.Symbol;

/** The syntax of a type. */
public sealed interface TypeName {
  long at();

  /** The types that are one keyword. {@code code} is a string. */
  enum Keyword {
    BIT,
    INT,
    STRING,
    DAG
  }

  record Simple(long at, Keyword keyword) implements TypeName {}

  record BitsOf(long at, long width) implements TypeName {}

  record ListType(long at, TypeName element) implements TypeName {}

  /** A class or a {@code deftype}. */
  record Named(long at, Symbol name) implements TypeName {}
}
