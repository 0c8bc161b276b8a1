package dev.jtblgen.loader.internal.baseline;

import dev.jtblgen.loader.internal.baseline.symbols.ClassSymbol;
import dev.jtblgen.loader.internal.baseline.symbols.Inference;
import dev.jtblgen.loader.internal.baseline.symbols.MethodSymbol;
import dev.jtblgen.loader.internal.baseline.symbols.Overloads;
import dev.jtblgen.loader.internal.baseline.symbols.Primitive;
import dev.jtblgen.loader.internal.baseline.symbols.Type;
import dev.jtblgen.loader.internal.baseline.symbols.Types;
import dev.jtblgen.loader.internal.baseline.syntax.Declined;
import dev.jtblgen.loader.internal.baseline.syntax.Expression;
import java.lang.invoke.LambdaMetafactory;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;

/** Compiles lambdas and bound method references, through {@link LambdaMetafactory}. */
final class Functions {
  private static final Handle METAFACTORY =
      new Handle(
          Opcodes.H_INVOKESTATIC,
          "java/lang/invoke/LambdaMetafactory",
          "metafactory",
          "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;"
              + "Ljava/lang/invoke/MethodType;Ljava/lang/invoke/MethodHandle;"
              + "Ljava/lang/invoke/MethodType;)Ljava/lang/invoke/CallSite;",
          false);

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

    List<Local> parameters = new ArrayList<>(captured);
    parameters.addAll(own);
    List<Type> types = new ArrayList<>();
    for (Local parameter : parameters) {
      types.add(parameter.type());
    }
    String name = scope.file().nextLambdaName();
    String descriptor = new MethodSymbol.Signature(types, signature.result()).descriptor();
    int access =
        Opcodes.ACC_PRIVATE | Opcodes.ACC_SYNTHETIC | (scope.isStatic() ? Opcodes.ACC_STATIC : 0);
    MethodWriter out = scope.file().method(access, name, descriptor, parameters);
    out.line(lambda.line());
    body.push(out);
    out.returnWith(signature.result());
    out.finish();

    List<Value> bound = new ArrayList<>(scope.isStatic() ? List.of() : List.of(scope.self()));
    for (Local local : captured) {
      bound.add(local.value());
    }
    return link(handle(scope.owner(), scope.isStatic(), name, descriptor), bound);
  }

  private Value reference(Expression.MethodReference reference) {
    Value object = Expressions.compile(reference.receiver(), scope);
    Type.Declared receiver = Types.declared(object.type());
    List<Overloads.Argument> shapes = new ArrayList<>();
    for (Type parameter : signature.parameters()) {
      shapes.add(new Overloads.Argument.Typed(parameter));
    }
    List<MethodSymbol> methods = receiver.symbol().methods(reference.name());
    MethodSymbol method = Overloads.choose(Calls.usable(methods, false, scope), shapes).method();
    Declined.unless(
        method.owner() == receiver.symbol()
            && !method.isStatic()
            && method.descriptor().equals(signature.descriptor()),
        "a method that must be adapted");
    Value checked =
        new Value(
            receiver,
            out -> {
              object.push(out);
              out.instruction(Opcodes.DUP);
              String descriptor = "(Ljava/lang/Object;)Ljava/lang/Object;";
              out.call(Opcodes.INVOKESTATIC, "java/util/Objects", "requireNonNull", descriptor);
              out.instruction(Opcodes.POP);
            });
    return link(
        handle(method.owner(), false, method.name(), method.descriptor()), List.of(checked));
  }

  private static Handle handle(
      ClassSymbol owner, boolean isStatic, String name, String descriptor) {
    int dispatch = owner.isInterface() ? Opcodes.H_INVOKEINTERFACE : Opcodes.H_INVOKEVIRTUAL;
    return new Handle(
        isStatic ? Opcodes.H_INVOKESTATIC : dispatch,
        owner.internalName(),
        name,
        descriptor,
        owner.isInterface());
  }

  private Value link(Handle implementation, List<Value> bound) {
    return new Value(
        type,
        out -> {
          List<Type> types = new ArrayList<>();
          for (Value value : bound) {
            value.push(out);
            types.add(value.type());
          }
          out.visitor()
              .visitInvokeDynamicInsn(
                  function.name(),
                  new MethodSymbol.Signature(types, type).descriptor(),
                  METAFACTORY,
                  org.objectweb.asm.Type.getMethodType(function.descriptor()),
                  implementation,
                  org.objectweb.asm.Type.getMethodType(signature.descriptor()));
        });
  }
}
