package dev.jtblgen.loader.internal.baseline;

import dev.jtblgen.loader.internal.baseline.symbols.Inference;
import dev.jtblgen.loader.internal.baseline.symbols.MethodSymbol;
import dev.jtblgen.loader.internal.baseline.symbols.Overloads;
import dev.jtblgen.loader.internal.baseline.symbols.Primitive;
import dev.jtblgen.loader.internal.baseline.symbols.Type;
import dev.jtblgen.loader.internal.baseline.symbols.Types;
import dev.jtblgen.loader.internal.baseline.syntax.Declined;
import dev.jtblgen.loader.internal.baseline.syntax.Expression;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;

/**
 * Compiles lambdas and bound method references. The body becomes a method of the enclosing class,
 * and a {@link Closure} calls that.
 */
final class Functions {
  private final Type.Declared type;
  private final MethodSymbol function;
  private final MethodSymbol.Signature signature;
  private final Scope scope;

  private Functions(Type.Declared type, MethodSymbol function, Scope scope) {
    this.type = type;
    this.function = function;
    this.signature = Inference.signature(function, type);
    this.scope = scope;
  }

  static boolean isFunction(Expression expression) {
    return expression instanceof Expression.Lambda
        || expression instanceof Expression.MethodReference;
  }

  static int arityOf(Expression function) {
    return function instanceof Expression.Lambda lambda
        ? lambda.parameters().size()
        : Overloads.ANY_ARITY;
  }

  static Value compile(Expression expression, Type wanted, Scope scope) {
    Type.Declared type = Types.declared(wanted);
    MethodSymbol function = scope.owner().names().usable(type.symbol()).function();
    if (function == null) {
      throw new Declined("no functional interface");
    }
    Functions functions = new Functions(type, function, scope);
    return expression instanceof Expression.Lambda lambda
        ? functions.lambda(lambda)
        : functions.reference((Expression.MethodReference) expression);
  }

  private Value lambda(Expression.Lambda lambda) {
    Declined.unless(lambda.parameters().size() == signature.parameters().size(), "another arity");
    Set<Local> captured = new LinkedHashSet<>();
    Scope inner = scope.lambda(captured);
    List<Local> own = new ArrayList<>();
    for (String name : lambda.parameters()) {
      own.add(inner.declare(name, signature.parameters().get(own.size())));
    }
    boolean isVoid = signature.result() == Primitive.VOID;
    Declined.unless(!isVoid || lambda.body() instanceof Expression.Call, "not a statement");
    Value body =
        isVoid
            ? Expressions.compile(lambda.body(), inner)
            : Expressions.compile(lambda.body(), signature.result(), inner);
    List<Value> bound = new ArrayList<>();
    List<Local> parameters = new ArrayList<>();
    if (!scope.isStatic()) {
      // As the first parameter, the object is in the slot where the body expects it.
      bound.add(scope.self());
      parameters.add(new Local(scope.owner().type()));
    }
    for (Local local : captured) {
      bound.add(local.value());
      parameters.add(local);
    }
    parameters.addAll(own);
    return close(bound, parameters, body, lambda.line());
  }

  private Value reference(Expression.MethodReference reference) {
    Value object = Expressions.compile(reference.receiver(), scope);
    Value checked =
        new Value(
            object.type(),
            out -> {
              object.push(out);
              out.instruction(Opcodes.DUP);
              String descriptor = "(Ljava/lang/Object;)Ljava/lang/Object;";
              out.call(Opcodes.INVOKESTATIC, "java/util/Objects", "requireNonNull", descriptor);
              out.instruction(Opcodes.POP);
            });
    Scope inner = new Scope(scope.file(), /* isStatic= */ true);
    List<Local> parameters = new ArrayList<>(List.of(inner.declare("object", object.type())));
    List<Expression> arguments = new ArrayList<>();
    for (Type parameter : signature.parameters()) {
      String name = "argument" + arguments.size();
      parameters.add(inner.declare(name, parameter));
      arguments.add(new Expression.Name(name));
    }
    Expression call =
        new Expression.Call(
            new Expression.Name("object"), reference.name(), arguments, reference.line());
    Value body = Expressions.compile(call, signature.result(), inner);
    return close(List.of(checked), parameters, body, reference.line());
  }

  /** The first of the body's parameters take {@code bound}, and the rest are the function's. */
  private Value close(List<Value> bound, List<Local> parameters, Value body, int line) {
    List<Type> types = new ArrayList<>();
    for (Local parameter : parameters) {
      types.add(parameter.type());
    }
    MethodSymbol.Signature whole = new MethodSymbol.Signature(types, signature.result());
    Closure closure = new Closure(scope.file(), type.symbol(), bound);
    MethodWriter out =
        scope
            .file()
            .method(
                Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC,
                closure.bodyName(),
                whole.descriptor(),
                parameters);
    out.line(line);
    body.push(out);
    out.returnWith(signature.result());
    out.finish();
    closure.forward(function, whole);
    return new Value(type, closure.finish());
  }
}
