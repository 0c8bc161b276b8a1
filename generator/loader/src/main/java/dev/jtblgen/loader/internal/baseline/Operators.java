package dev.jtblgen.loader.internal.baseline;

import dev.jtblgen.loader.internal.baseline.symbols.Primitive;
import dev.jtblgen.loader.internal.baseline.symbols.Type;
import dev.jtblgen.loader.internal.baseline.symbols.Types;
import dev.jtblgen.loader.internal.baseline.syntax.ClassDeclaration;
import dev.jtblgen.loader.internal.baseline.syntax.Declined;
import java.util.List;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;

/** Compiles the operators on integers, booleans, strings and references. */
final class Operators {
  private static final String BUILDER = "java/lang/StringBuilder";

  /** In the order of the JVM's jumps, where each stands beside its opposite. */
  private static final List<String> COMPARISONS = List.of("==", "!=", "<", ">=", ">", "<=");

  private Operators() {}

  static Value unary(String operator, Value operand) {
    if (operator.equals("!")) {
      Code inner = operand.asBoolean();
      return test((out, when, target) -> inner.jump(out, !when, target));
    }
    Primitive type = Conversions.promoted(operand.type());
    Value promoted = Conversions.resize(operand, type);
    return switch (operator) {
      case "-" -> promoted.then(Opcodes.INEG + MethodWriter.variant(type), type);
      case "~" ->
          arithmetic(Opcodes.IXOR, promoted, new Value(Primitive.INT, out -> out.integer(-1)), 0);
      default -> promoted;
    };
  }

  static Value binary(String operator, Value left, Value right, int line) {
    return switch (operator) {
      case "&&" -> shortCircuit(false, left.asBoolean(), right.asBoolean());
      case "||" -> shortCircuit(true, left.asBoolean(), right.asBoolean());
      case "+" ->
          isString(left) || isString(right)
              ? concatenation(left, right)
              : arithmetic(Opcodes.IADD, left, right, line);
      case "-" -> arithmetic(Opcodes.ISUB, left, right, line);
      case "*" -> arithmetic(Opcodes.IMUL, left, right, line);
      case "/" -> arithmetic(Opcodes.IDIV, left, right, line);
      case "%" -> arithmetic(Opcodes.IREM, left, right, line);
      case "&" -> bitwise(Opcodes.IAND, left, right, line);
      case "|" -> bitwise(Opcodes.IOR, left, right, line);
      case "^" -> bitwise(Opcodes.IXOR, left, right, line);
      case "<<" -> shift(Opcodes.ISHL, left, right, line);
      case ">>" -> shift(Opcodes.ISHR, left, right, line);
      case ">>>" -> shift(Opcodes.IUSHR, left, right, line);
      default -> comparison(COMPARISONS.indexOf(operator), left, right);
    };
  }

  private static Value test(Code.Test test) {
    return new Value(Primitive.BOOLEAN, test);
  }

  /** {@code decisive} is the value of the left side that makes the right one needless. */
  private static Value shortCircuit(boolean decisive, Code left, Code right) {
    return test(
        (out, when, target) -> {
          Label past = new Label();
          left.jump(out, decisive, when == decisive ? target : past);
          right.jump(out, when, target);
          out.place(past);
        });
  }

  private static Value bitwise(int opcode, Value left, Value right, int line) {
    return areBooleans(left, right)
        ? apply(opcode, left, right, line)
        : arithmetic(opcode, left, right, line);
  }

  private static boolean areBooleans(Value left, Value right) {
    return left.type() == Primitive.BOOLEAN && right.type() == Primitive.BOOLEAN;
  }

  private static Value arithmetic(int opcode, Value left, Value right, int line) {
    Primitive type = Conversions.promoted(left.type(), right.type());
    return apply(opcode, Conversions.resize(left, type), Conversions.resize(right, type), line);
  }

  private static Value shift(int opcode, Value left, Value right, int line) {
    Value promoted = Conversions.resize(left, Conversions.promoted(left.type()));
    return apply(opcode, promoted, Conversions.resize(right, Primitive.INT), line);
  }

  private static Value apply(int opcode, Value left, Value right, int line) {
    return new Value(
        left.type(),
        out -> {
          left.push(out);
          right.push(out);
          if (opcode == Opcodes.IDIV || opcode == Opcodes.IREM) {
            out.line(line);
          }
          out.instruction(opcode + MethodWriter.variant(left.type()));
        });
  }

  private static Value comparison(int relation, Value left, Value right) {
    boolean isEquality = relation < 2;
    if (isEquality && !(left.type() instanceof Primitive)) {
      // javac folds constant strings, and so makes some of them one object.
      Declined.unless(
          Conversions.areRelated(left.type(), right.type())
              && (left.type() == Type.NULL
                  || right.type() == Type.NULL
                  || !(isString(left) || isString(right))),
          "this comparison of references");
      return compare(Opcodes.IF_ACMPEQ, relation, left, right);
    } else if (isEquality && areBooleans(left, right)) {
      return compare(Opcodes.IF_ICMPEQ, relation, left, right);
    }
    Primitive type = Conversions.promoted(left.type(), right.type());
    return compare(
        type == Primitive.LONG ? Opcodes.IFEQ : Opcodes.IF_ICMPEQ,
        relation,
        Conversions.resize(left, type),
        Conversions.resize(right, type));
  }

  private static Value compare(int firstJump, int relation, Value left, Value right) {
    return test(
        (out, when, target) -> {
          left.push(out);
          right.push(out);
          if (left.type() == Primitive.LONG) {
            out.instruction(Opcodes.LCMP);
          }
          out.jump(firstJump + (when ? relation : relation ^ 1), target);
        });
  }

  private static boolean isString(Value value) {
    return Types.is(value.type(), String.class);
  }

  private static Value concatenation(Value left, Value right) {
    List<Value> parts = List.of(left, right);
    Declined.unless(left.type() != Primitive.VOID && right.type() != Primitive.VOID, "no value");
    return new Value(
        isString(left) ? left.type() : right.type(),
        out -> {
          out.allocate(BUILDER);
          out.call(Opcodes.INVOKESPECIAL, BUILDER, ClassDeclaration.CONSTRUCTOR, "()V");
          for (Value part : parts) {
            part.push(out);
            String descriptor = "(" + appended(part.type()) + ")L" + BUILDER + ";";
            out.call(Opcodes.INVOKEVIRTUAL, BUILDER, "append", descriptor);
          }
          out.call(Opcodes.INVOKEVIRTUAL, BUILDER, "toString", "()Ljava/lang/String;");
        });
  }

  private static String appended(Type type) {
    if (type == Primitive.BYTE || type == Primitive.SHORT) {
      return "I";
    }
    return type instanceof Primitive ? type.descriptor() : "Ljava/lang/Object;";
  }
}
