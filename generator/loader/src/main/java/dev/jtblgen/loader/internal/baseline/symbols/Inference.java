package dev.jtblgen.loader.internal.baseline.symbols;

import dev.jtblgen.loader.internal.baseline.syntax.Declined;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Checks the type arguments of one call, and infers those of a method such as {@code List.of}. It
 * accepts less than Java does.
 */
public final class Inference {
  /** The types of the values that each of the method's variables stands for. */
  private final Map<Integer, List<Type>> bounds = new HashMap<>();

  /** The signature of a method as a member of {@code receiver}. Its own variables are left. */
  public static MethodSymbol.Signature signature(MethodSymbol method, Type.Declared receiver) {
    MethodSymbol.Signature generic = method.generic();
    List<Type> arguments = receiver.symbol() == method.owner() ? receiver.arguments() : List.of();
    if (receiver.symbol().isEnum() && Types.is(method.owner().type(), Enum.class)) {
      arguments = List.of(receiver);
    }
    return new MethodSymbol.Signature(
        substitute(generic.parameters(), arguments), substitute(generic.result(), arguments));
  }

  private static List<Type> substitute(List<Type> types, List<Type> arguments) {
    List<Type> result = new ArrayList<>(types.size());
    for (Type type : types) {
      result.add(substitute(type, arguments));
    }
    return result;
  }

  private static Type substitute(Type type, List<Type> arguments) {
    if (type instanceof Type.Declared declared && !declared.arguments().isEmpty()) {
      return new Type.Declared(declared.symbol(), substitute(declared.arguments(), arguments));
    } else if (type instanceof Type.Variable variable && !variable.isOfMethod()) {
      Declined.unless(variable.index() < arguments.size(), "an unknown type argument");
      return Types.declared(arguments.get(variable.index()));
    } else if (type instanceof Type.Array array) {
      return new Type.Array(substitute(array.element(), arguments));
    } else if (type instanceof Type.Extends wildcard) {
      return new Type.Extends(substitute(wildcard.bound(), arguments));
    }
    return type;
  }

  /** Declines unless a reference of type {@code actual} may be given for {@code wanted}. */
  public void require(Type actual, Type wanted) {
    if (wanted instanceof Type.Variable variable) {
      bounds.computeIfAbsent(variable.index(), key -> new ArrayList<>()).add(actual);
    } else if (actual instanceof Type.AnyOf several) {
      for (Type each : several.types()) {
        require(each, wanted);
      }
    } else if (wanted instanceof Type.Declared declared && !declared.arguments().isEmpty()) {
      List<Type> given = Types.declared(actual).arguments();
      Declined.unless(
          Types.declared(actual).symbol() == declared.symbol() && !given.isEmpty(),
          "a generic supertype");
      for (int index = 0; index < given.size(); index++) {
        requireArgument(given.get(index), declared.arguments().get(index));
      }
    } else {
      Declined.unless(Types.isSubtype(actual, wanted), "a value of another type");
    }
  }

  private void requireArgument(Type actual, Type wanted) {
    if (wanted instanceof Type.Extends wildcard) {
      require(actual instanceof Type.Extends given ? given.bound() : actual, wildcard.bound());
    } else if (actual instanceof Type.AnyOf) {
      require(actual, Types.declared(wanted));
    } else {
      Declined.unless(actual.equals(wanted), "another type argument");
    }
  }

  /** The method's result, with what was inferred for its variables. */
  public Type solve(Type result) {
    if (result instanceof Type.Variable variable) {
      return new Type.AnyOf(bounds.getOrDefault(variable.index(), List.of()));
    } else if (result instanceof Type.Declared declared && !declared.arguments().isEmpty()) {
      List<Type> arguments = new ArrayList<>();
      for (Type argument : declared.arguments()) {
        arguments.add(solve(argument));
      }
      return new Type.Declared(declared.symbol(), arguments);
    }
    return result;
  }
}
