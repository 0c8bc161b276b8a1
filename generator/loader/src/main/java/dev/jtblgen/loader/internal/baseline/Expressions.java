package dev.jtblgen.loader.internal.baseline;

import dev.jtblgen.loader.internal.baseline.symbols.Primitive;
import dev.jtblgen.loader.internal.baseline.symbols.Type;
import dev.jtblgen.loader.internal.baseline.syntax.Declined;
import dev.jtblgen.loader.internal.baseline.syntax.Expression;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;

/** Checks expressions, and gives them their code. */
final class Expressions {
  private Expressions() {}

  /** An expression whose type does not depend on its place. */
  static Value compile(Expression expression, Scope scope) {
    if (expression instanceof Expression.Name || expression instanceof Expression.Select) {
      return Names.value(expression, scope);
    } else if (expression instanceof Expression.Literal literal) {
      return literal(literal.value(), scope);
    } else if (expression instanceof Expression.Call call) {
      return Calls.call(call, scope);
    } else if (expression instanceof Expression.New creation) {
      return Calls.create(creation, scope);
    } else if (expression instanceof Expression.Unary unary) {
      return Operators.unary(unary.operator(), compile(unary.operand(), scope));
    } else if (expression instanceof Expression.Binary it) {
      return Operators.binary(
          it.operator(), compile(it.left(), scope), compile(it.right(), scope), it.line());
    } else if (expression instanceof Expression.Parenthesized parenthesized) {
      return compile(parenthesized.inner(), scope);
    } else if (expression instanceof Expression.This) {
      return scope.self();
    } else if (expression instanceof Expression.Cast cast) {
      Type type = scope.owner().names().type(cast.type());
      return Conversions.cast(compile(cast.operand(), scope), type, scope);
    } else if (expression instanceof Expression.Conditional conditional) {
      return conditional(conditional, scope);
    } else if (expression instanceof Expression.Switch choice) {
      return Switches.value(choice, body -> compile(body, scope), scope);
    }
    throw new Declined("a function or 'super' in this place");
  }

  /** An expression that is assigned or returned. */
  static Value compile(Expression expression, Type wanted, Scope scope) {
    if (Functions.isFunction(expression)) {
      return Functions.compile(expression, wanted, scope);
    } else if (expression instanceof Expression.Switch choice) {
      return Switches.value(
          choice, body -> new Value(wanted, compile(body, wanted, scope).code()), scope);
    }
    return Conversions.assign(compile(expression, scope), wanted, scope);
  }

  private static Value literal(@Nullable Object value, Scope scope) {
    if (value == null) {
      return new Value(Type.NULL, out -> out.instruction(Opcodes.ACONST_NULL));
    } else if (value instanceof Integer number) {
      return integer(Primitive.INT, number);
    } else if (value instanceof Boolean truth) {
      return integer(Primitive.BOOLEAN, truth ? 1 : 0);
    } else if (value instanceof Character character) {
      return integer(Primitive.CHAR, character);
    }
    Type type = value instanceof Long ? Primitive.LONG : scope.typeOf(String.class);
    return new Value(type, out -> out.visitor().visitLdcInsn(value));
  }

  private static Value integer(Primitive type, int value) {
    return new Value(type, out -> out.integer(value));
  }

  private static Value conditional(Expression.Conditional conditional, Scope scope) {
    Code test = compile(conditional.test(), scope).asBoolean();
    Value ifTrue = compile(conditional.ifTrue(), scope);
    Value ifFalse = compile(conditional.ifFalse(), scope);
    // Among narrower integers the type depends on which operands are constants.
    return ifTrue.type() == Primitive.LONG || ifFalse.type() == Primitive.LONG
        ? either(
            test,
            Conversions.resize(ifTrue, Primitive.LONG),
            Conversions.resize(ifFalse, Primitive.LONG))
        : either(test, ifTrue, ifFalse);
  }

  private static Value either(Code test, Value ifTrue, Value ifFalse) {
    return new Value(
        Conversions.common(List.of(ifTrue, ifFalse)),
        out -> {
          Label otherwise = new Label();
          Label end = new Label();
          test.jump(out, false, otherwise);
          ifTrue.push(out);
          out.jump(Opcodes.GOTO, end);
          out.place(otherwise);
          ifFalse.push(out);
          out.place(end);
        });
  }
}
