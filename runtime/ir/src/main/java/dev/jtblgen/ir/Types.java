package dev.jtblgen.ir;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Questions about the shape of types. */
public final class Types {
  private Types() {}

  /** Whether the type is a struct or an array. */
  public static boolean isAggregate(Type type) {
    return type instanceof Type.Struct || type instanceof Type.Array;
  }

  /** Whether values of the type can be held in memory. */
  public static boolean isSized(Type type) {
    return isSized(type, type instanceof Type.Struct ? new HashSet<>() : null);
  }

  private static boolean isSized(Type type, @Nullable Set<Type> seen) {
    if (type instanceof Type.Array array) {
      return isSized(array.element(), seen);
    }
    if (type instanceof Type.Struct struct) {
      Set<Type> visited = seen == null ? new HashSet<>() : seen;
      if (visited.add(struct)) {
        for (Type field : struct.fields()) {
          if (!isSized(field, visited)) {
            return false;
          }
        }
      }
      return true;
    }
    return !(type instanceof Type.Special
        || type instanceof Type.Opaque
        || type instanceof Type.Function);
  }

  /** The number of fields, elements or lanes; zero for any other type. */
  public static long memberCount(Type type) {
    if (type instanceof Type.Struct struct) {
      return struct.fields().size();
    }
    if (type instanceof Type.Array array) {
      return array.length();
    }
    return type instanceof Type.Vector vector ? vector.length() : 0;
  }

  /** The type of a field of a struct, or of any element of an array or vector. */
  public static Type member(Type type, long index) {
    if (type instanceof Type.Struct struct) {
      return struct.fields().get(Math.toIntExact(index));
    }
    if (type instanceof Type.Array array) {
      return array.element();
    }
    if (type instanceof Type.Vector vector) {
      return vector.element();
    }
    throw new IllegalArgumentException(type + " has no members");
  }

  /** The type that {@code extractvalue} reaches, or null if the path leaves the aggregate. */
  public static @Nullable Type memberAt(Type aggregate, List<Integer> path) {
    Type type = aggregate;
    for (int index : path) {
      if (!isAggregate(type) || index < 0 || index >= memberCount(type)) {
        return null;
      }
      type = member(type, index);
    }
    return type;
  }

  /** A vector of {@code scalar} as long as {@code shape} if that is a vector, else the scalar. */
  public static Type withScalar(Type shape, Type scalar) {
    return shape instanceof Type.Vector vector ? new Type.Vector(vector.length(), scalar) : scalar;
  }

  /** The width of an integer, a float or a vector of them; zero for any other type. */
  public static long primitiveBits(Type type) {
    if (type instanceof Type.Vector vector) {
      return vector.length() * primitiveBits(vector.element());
    }
    if (type instanceof Type.Int integer) {
      return integer.bits();
    }
    return type instanceof Type.Floating floating ? floating.bits() : 0;
  }

  /** The result of {@code getelementptr}: a vector of pointers if any operand is a vector. */
  public static Type addressType(List<? extends Value> operands) {
    Type pointer = operands.get(0).type();
    for (Value operand : operands) {
      if (operand.type() instanceof Type.Vector) {
        return withScalar(operand.type(), pointer.scalar());
      }
    }
    return pointer;
  }
}
