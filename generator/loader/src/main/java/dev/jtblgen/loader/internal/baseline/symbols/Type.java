package dev.jtblgen.loader.internal.baseline.symbols;

import dev.jtblgen.loader.internal.baseline.syntax.Declined;
import java.util.List;

/** The type of a value, or of a parameter. */
public sealed interface Type
    permits Primitive, Type.Declared, Type.Array, Type.Variable, Type.Extends, Type.AnyOf {
  /** The type of {@code null}. */
  Type NULL = new AnyOf(List.of());

  /** The JVM's name for the erasure. */
  default String descriptor() {
    throw new Declined("a type without a name");
  }

  /** A class or an interface. It has no arguments if it is not generic, or is raw. */
  record Declared(ClassSymbol symbol, List<Type> arguments) implements Type {
    @Override
    public String descriptor() {
      return symbol.descriptor();
    }
  }

  record Array(Type element) implements Type {
    @Override
    public String descriptor() {
      return "[" + element.descriptor();
    }
  }

  /** A type parameter of a method or of its class, by its place among the others. */
  record Variable(boolean isOfMethod, int index) implements Type {}

  /** A wildcard. */
  record Extends(Type bound) implements Type {}

  /**
   * A reference that has one of several types. It stands for their least upper bound, and for a
   * type argument that is inferred from them: it fits wherever all of them do.
   */
  record AnyOf(List<Type> types) implements Type {}
}
