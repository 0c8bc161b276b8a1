package dev.jtblgen.loader.internal.baseline.symbols;

import java.lang.reflect.Modifier;

/** A field, or a constant of an enum. */
public record FieldSymbol(ClassSymbol owner, int modifiers, String name, Type type) {
  public boolean isStatic() {
    return Modifier.isStatic(modifiers);
  }
}
