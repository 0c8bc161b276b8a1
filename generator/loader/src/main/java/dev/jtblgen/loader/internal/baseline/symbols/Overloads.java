package dev.jtblgen.loader.internal.baseline.symbols;

import dev.jtblgen.loader.internal.baseline.syntax.Declined;
import java.util.ArrayList;
import java.util.List;

/**
 * Chooses among the methods of one name, as section 15.12.2 of the Java Language Specification
 * does, but by erased types. That can only admit more methods. So the choice is javac's if it also
 * passes {@link Inference}.
 */
public final class Overloads {
  /** What is known of an argument before the method is. */
  public sealed interface Argument {
    record Typed(Type type) implements Argument {}

    /** A lambda; or a method reference, whose arity is {@link #ANY_ARITY}. */
    record Function(int arity) implements Argument {}
  }

  public static final int ANY_ARITY = -1;

  /** A method, and whether its last arguments go into an array. */
  public record Choice(MethodSymbol method, boolean isSpread) {
    /** The type that an argument must have, of the method's {@code parameters} in some form. */
    public Type parameter(List<Type> parameters, int index) {
      int last = parameters.size() - 1;
      return isSpread && index >= last
          ? ((Type.Array) parameters.get(last)).element()
          : parameters.get(index);
    }

    private Type erased(int index) {
      return parameter(method.erasure().parameters(), index);
    }

    private int arity() {
      return method.erasure().parameters().size();
    }
  }

  private enum Phase {
    SUBTYPING,
    BOXING,
    SPREADING
  }

  private Overloads() {}

  public static Choice choose(List<MethodSymbol> methods, List<Argument> arguments) {
    List<Choice> applicable = new ArrayList<>();
    for (Phase phase : Phase.values()) {
      for (MethodSymbol method : methods) {
        Choice choice = new Choice(method, phase == Phase.SPREADING);
        if (isApplicable(choice, arguments, phase)) {
          applicable.add(choice);
        }
      }
      if (!applicable.isEmpty()) {
        return applicable.size() == 1 ? applicable.get(0) : mostSpecific(applicable, arguments);
      }
    }
    throw new Declined("no method for these arguments");
  }

  private static boolean isApplicable(Choice choice, List<Argument> arguments, Phase phase) {
    boolean hasRoom =
        choice.isSpread()
            ? choice.method().isVarArgs() && arguments.size() >= choice.arity() - 1
            : arguments.size() == choice.arity();
    for (int index = 0; hasRoom && index < arguments.size(); index++) {
      if (!fits(arguments.get(index), choice.erased(index), phase)) {
        return false;
      }
    }
    return hasRoom;
  }

  private static boolean fits(Argument argument, Type parameter, Phase phase) {
    if (argument instanceof Argument.Typed typed) {
      return phase == Phase.SUBTYPING
          ? Types.isSubtype(typed.type(), parameter)
          : Types.isConvertible(typed.type(), parameter);
    }
    MethodSymbol function = parameter instanceof Type.Declared it ? it.symbol().function() : null;
    int arity = ((Argument.Function) argument).arity();
    // Object may be the erasure of a type variable, which can stand for a functional interface.
    return function == null
        ? Types.is(parameter, Object.class)
        : arity == ANY_ARITY || arity == function.erasure().parameters().size();
  }

  private static Choice mostSpecific(List<Choice> choices, List<Argument> arguments) {
    List<Choice> best = new ArrayList<>();
    for (Choice choice : choices) {
      boolean beatsAll = true;
      for (Choice other : choices) {
        beatsAll &= isAsSpecific(choice, other, arguments);
      }
      if (beatsAll) {
        best.add(choice);
      }
    }
    Declined.unless(best.size() == 1, "an ambiguous call");
    return best.get(0);
  }

  private static boolean isAsSpecific(Choice choice, Choice other, List<Argument> arguments) {
    int count = Math.max(arguments.size(), Math.max(choice.arity(), other.arity()));
    for (int index = 0; index < count; index++) {
      Type own = choice.erased(index);
      Type others = other.erased(index);
      boolean isFunction =
          index < arguments.size() && arguments.get(index) instanceof Argument.Function;
      if (!own.descriptor().equals(others.descriptor())
          && (isFunction || !Types.isSubtype(own, others))) {
        return false;
      }
    }
    return true;
  }
}
