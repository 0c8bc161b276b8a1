package dev.jtblgen.loader.internal.baseline.symbols;

import dev.jtblgen.loader.internal.baseline.syntax.Declined;
import org.jspecify.annotations.Nullable;

/** The relations between erased types. */
public final class Types {
  private Types() {}

  public static Type.Declared declared(Type type) {
    if (type instanceof Type.Declared declared) {
      return declared;
    }
    throw new Declined("no class");
  }

  /** Whether the erasure of {@code type} is that class. */
  public static boolean is(Type type, Class<?> wanted) {
    return type instanceof Type.Declared declared
        && declared.symbol() instanceof LoadedClass loaded
        && loaded.reflected() == wanted;
  }

  /** The primitive that a box holds; null for any other type. */
  public static @Nullable Primitive unboxed(Type type) {
    for (Primitive each : Primitive.values()) {
      if (each != Primitive.VOID && is(type, each.box())) {
        return each;
      }
    }
    return null;
  }

  /** Subtyping, which among primitives is widening. Type arguments do not count. */
  public static boolean isSubtype(Type type, Type other) {
    if (type instanceof Type.Declared declared) {
      return other instanceof Type.Declared wanted
          && declared.symbol().isSubclassOf(wanted.symbol());
    } else if (type instanceof Primitive primitive) {
      return other instanceof Primitive wanted && primitive.widensTo(wanted);
    } else if (type instanceof Type.AnyOf several) {
      for (Type each : several.types()) {
        if (!isSubtype(each, other)) {
          return false;
        }
      }
      return !(other instanceof Primitive);
    }
    throw new Declined("an array or a type variable as a value");
  }

  /** Subtyping, perhaps after boxing or unboxing. */
  public static boolean isConvertible(Type type, Type other) {
    if (type instanceof Primitive primitive && other instanceof Type.Declared wanted) {
      return primitive != Primitive.VOID
          && wanted.symbol().symbols.of(primitive.box()).isSubclassOf(wanted.symbol());
    }
    Primitive held = other instanceof Primitive ? unboxed(type) : null;
    return isSubtype(held == null ? type : held, other);
  }
}
