package dev.jtblgen.loader.internal.baseline;

import dev.jtblgen.loader.internal.baseline.symbols.ClassSymbol;
import dev.jtblgen.loader.internal.baseline.symbols.MethodSymbol;
import dev.jtblgen.loader.internal.baseline.symbols.SourceClass;
import dev.jtblgen.loader.internal.baseline.symbols.Type;
import dev.jtblgen.loader.internal.baseline.symbols.Types;
import dev.jtblgen.loader.internal.baseline.syntax.Declined;
import dev.jtblgen.loader.internal.baseline.syntax.Expression;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Compiles calls of methods and of constructors. */
final class Calls {
  private Calls() {}

  static Value call(Expression.Call call, Scope scope) {
    Expression receiver = call.receiver();
    if (receiver == null) {
      return unqualified(call, scope);
    } else if (receiver instanceof Expression.Super parent) {
      ClassSymbol symbol = supertype(parent, scope);
      Arguments arguments = bind(call, symbol.type(), /* isOnThis= */ true, scope);
      Declined.unless(!arguments.method().isAbstract(), "an abstract method of 'super'");
      return invoke(Opcodes.INVOKESPECIAL, symbol, scope.self(), arguments, call.line());
    }
    Names.Meaning meaning = Names.meaning(receiver, scope);
    if (meaning instanceof Names.Meaning.OfClass type) {
      return dispatch(type.symbol(), null, bind(call, type.symbol().type(), false, scope), call);
    } else if (meaning instanceof Names.Meaning.OfValue object) {
      Type.Declared type = Types.declared(object.value().type());
      Arguments arguments = bind(call, type, type.symbol() == scope.owner(), scope);
      return dispatch(scope.owner().names().usable(type.symbol()), object.value(), arguments, call);
    }
    throw new Declined("the receiver of " + call.name());
  }

  private static Value unqualified(Expression.Call call, Scope scope) {
    for (SourceClass each = scope.owner(); each != null; each = each.outer()) {
      if (!each.methods(call.name()).isEmpty()) {
        boolean isOwn = each == scope.owner();
        Arguments arguments = bind(call, each.type(), isOwn, scope);
        Value object = isOwn && !arguments.method().isStatic() ? scope.self() : null;
        return dispatch(each, object, arguments, call);
      }
    }
    ClassSymbol imported = scope.owner().names().importerOf(call.name());
    if (imported == null) {
      throw new Declined("the method " + call.name());
    }
    return dispatch(imported, null, bind(call, imported.type(), false, scope), call);
  }

  private static ClassSymbol supertype(Expression.Super parent, Scope scope) {
    Expression qualifier = parent.qualifier();
    if (qualifier == null) {
      return scope.owner().superclass();
    } else if (Names.meaning(qualifier, scope) instanceof Names.Meaning.OfClass type
        && scope.owner().interfaces().contains(type.symbol())) {
      return type.symbol();
    }
    throw new Declined("this 'super'");
  }

  private static Arguments bind(
      Expression.Call call, Type.Declared receiver, boolean isOnThis, Scope scope) {
    List<MethodSymbol> methods = usable(receiver.symbol().methods(call.name()), isOnThis, scope);
    return Arguments.bind(methods, receiver, call.arguments(), scope);
  }

  /** {@code isOnThis} says that the receiver is of the calling class, which may be a subclass. */
  static List<MethodSymbol> usable(List<MethodSymbol> methods, boolean isOnThis, Scope scope) {
    List<MethodSymbol> usable = new ArrayList<>(methods.size());
    for (MethodSymbol method : methods) {
      boolean isProtected = Modifier.isProtected(method.modifiers());
      if ((isProtected && isOnThis) || scope.owner().canUse(method.owner(), method.modifiers())) {
        usable.add(method);
      } else {
        Declined.unless(!isProtected, "a protected overload");
      }
    }
    return usable;
  }

  private static Value dispatch(
      ClassSymbol through, @Nullable Value object, Arguments arguments, Expression.Call call) {
    int opcode = through.isInterface() ? Opcodes.INVOKEINTERFACE : Opcodes.INVOKEVIRTUAL;
    return invoke(
        object == null ? Opcodes.INVOKESTATIC : opcode, through, object, arguments, call.line());
  }

  private static Value invoke(
      int opcode, ClassSymbol through, @Nullable Value object, Arguments arguments, int line) {
    MethodSymbol method = arguments.method();
    Declined.unless(method.isStatic() == (object == null), "this use of a method");
    Value erased =
        new Value(
            method.erasure().result(),
            out -> {
              if (object != null) {
                object.push(out);
              }
              arguments.push(out);
              out.line(line);
              out.visitor()
                  .visitMethodInsn(
                      opcode,
                      through.internalName(),
                      method.name(),
                      method.descriptor(),
                      through.isInterface());
            });
    return erased.restoredTo(arguments.result());
  }

  static Value create(Expression.New creation, Scope scope) {
    Type.Declared type = Types.declared(scope.owner().names().type(creation.type()));
    ClassSymbol symbol = type.symbol();
    if (creation.isAnonymous()) {
      Declined.unless(
          symbol.isInterface()
              && symbol.abstractMethods().isEmpty()
              && creation.arguments().isEmpty(),
          "this anonymous class");
      return new Value(type, new Closure(scope.file(), symbol, List.of()).finish());
    }
    boolean isNested = symbol.internalName().contains("$");
    Declined.unless(
        !Modifier.isAbstract(symbol.modifiers())
            && !symbol.isEnum()
            && (!isNested || Modifier.isStatic(symbol.modifiers())),
        "a class that cannot be made");
    Arguments arguments =
        Arguments.bind(
            usable(symbol.constructors(), false, scope), type, creation.arguments(), scope);
    return new Value(
        type,
        out -> {
          out.allocate(symbol.internalName());
          arguments.push(out);
          out.line(creation.line());
          construct(arguments.method(), out);
        });
  }

  /** Calls a constructor, whose object and arguments are on the stack. */
  static void construct(MethodSymbol constructor, MethodWriter out) {
    out.call(
        Opcodes.INVOKESPECIAL,
        constructor.owner().internalName(),
        constructor.name(),
        EnumMembers.descriptorOf(constructor));
  }
}
