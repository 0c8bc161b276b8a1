package dev.jtblgen.loader.internal.baseline;

import dev.jtblgen.loader.internal.baseline.symbols.Inference;
import dev.jtblgen.loader.internal.baseline.symbols.Primitive;
import dev.jtblgen.loader.internal.baseline.symbols.Type;
import dev.jtblgen.loader.internal.baseline.symbols.Types;
import dev.jtblgen.loader.internal.baseline.syntax.Declined;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;

/** Converts values between types. It has no arithmetic on floats, and never unboxes unasked. */
final class Conversions {
  private Conversions() {}

  /** The conversion of an assignment. */
  static Value assign(Value value, Type wanted, Scope scope) {
    return value.type() == wanted && wanted != Primitive.VOID
        ? value
        : pass(value, wanted, new Inference(), scope);
  }

  /** The conversion of an argument, from which {@code inference} learns. */
  static Value pass(Value value, Type wanted, Inference inference, Scope scope) {
    if (wanted instanceof Primitive primitive) {
      Declined.unless(Types.isSubtype(value.type(), wanted), "a value of another type");
      return resize(value, primitive);
    }
    Value reference = value.type() instanceof Primitive it ? box(value, it, scope) : value;
    inference.require(reference.type(), wanted);
    return reference;
  }

  private static Value box(Value value, Primitive primitive, Scope scope) {
    Declined.unless(primitive != Primitive.VOID, "no value");
    Type.Declared box = scope.typeOf(primitive.box());
    String descriptor = "(" + primitive.descriptor() + ")" + box.descriptor();
    return new Value(
        box,
        out -> {
          value.push(out);
          out.call(Opcodes.INVOKESTATIC, box.symbol().internalName(), "valueOf", descriptor);
        });
  }

  static Value cast(Value value, Type wanted, Scope scope) {
    Type given = value.type();
    if (wanted instanceof Primitive primitive) {
      Declined.unless(primitive != Primitive.VOID, "a cast to void");
      return Types.is(given, Object.class)
          ? unbox(value, primitive, scope)
          : resize(value, primitive);
    }
    Type.Declared declared = Types.declared(wanted);
    Declined.unless(
        declared.arguments().isEmpty() && areRelated(given, wanted), "this cast of a reference");
    return value.narrowedTo(declared);
  }

  /** Whether one reference may be cast to the other type, or compared with it. */
  static boolean areRelated(Type one, Type other) {
    return isPlainReference(one)
        && isPlainReference(other)
        && (one == Type.NULL
            || other == Type.NULL
            || Types.isSubtype(one, other)
            || Types.isSubtype(other, one));
  }

  private static boolean isPlainReference(Type type) {
    return type == Type.NULL || type instanceof Type.Declared;
  }

  private static Value unbox(Value value, Primitive primitive, Scope scope) {
    Type.Declared box = scope.typeOf(primitive.box());
    Value boxed = value.narrowedTo(box);
    return new Value(
        primitive,
        out -> {
          boxed.push(out);
          out.call(
              Opcodes.INVOKEVIRTUAL,
              box.symbol().internalName(),
              primitive.keyword() + "Value",
              "()" + primitive.descriptor());
        });
  }

  /** The type in which Java computes with an integer. */
  static Primitive promoted(Type type) {
    Declined.unless(type instanceof Primitive it && it.isIntegral(), "no integer");
    return type == Primitive.LONG ? Primitive.LONG : Primitive.INT;
  }

  /** The type in which Java computes with two integers. */
  static Primitive promoted(Type one, Type other) {
    return promoted(one) == promoted(other) ? promoted(one) : Primitive.LONG;
  }

  /** Widens or cuts an integer. */
  static Value resize(Value value, Primitive wanted) {
    if (value.type() == wanted) {
      return value;
    }
    boolean isLong = promoted(value.type()) == Primitive.LONG;
    if (promoted(wanted) == Primitive.LONG) {
      return value.then(Opcodes.I2L, wanted);
    }
    Value word = isLong ? value.then(Opcodes.L2I, Primitive.INT) : value;
    return switch (wanted) {
      case BYTE -> word.then(Opcodes.I2B, wanted);
      case SHORT -> word.then(Opcodes.I2S, wanted);
      case CHAR -> word.then(Opcodes.I2C, wanted);
      default -> new Value(wanted, word.code());
    };
  }

  /** The one type of the results of a conditional or a switch. */
  static Type common(List<Value> results) {
    Type first = results.get(0).type();
    List<Type> types = new ArrayList<>();
    for (Value result : results) {
      Type type = result.type();
      // Java would unbox here, or box.
      Declined.unless(
          type instanceof Primitive == first instanceof Primitive
              && (type == first || !(type instanceof Primitive))
              && type != Primitive.VOID
              && Types.unboxed(type) == null,
          "results of different kinds");
      if (type != Type.NULL && (types.isEmpty() || types.get(0) != type)) {
        types.add(type);
      }
    }
    return types.size() == 1 ? types.get(0) : new Type.AnyOf(types);
  }
}
