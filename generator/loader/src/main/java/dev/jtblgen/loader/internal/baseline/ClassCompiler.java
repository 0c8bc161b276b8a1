package dev.jtblgen.loader.internal.baseline;

import dev.jtblgen.loader.internal.baseline.symbols.ClassSymbol;
import dev.jtblgen.loader.internal.baseline.symbols.FieldSymbol;
import dev.jtblgen.loader.internal.baseline.symbols.MethodSymbol;
import dev.jtblgen.loader.internal.baseline.symbols.Primitive;
import dev.jtblgen.loader.internal.baseline.symbols.SourceClass;
import dev.jtblgen.loader.internal.baseline.symbols.Type;
import dev.jtblgen.loader.internal.baseline.symbols.Types;
import dev.jtblgen.loader.internal.baseline.syntax.ClassDeclaration;
import dev.jtblgen.loader.internal.baseline.syntax.Declined;
import dev.jtblgen.loader.internal.baseline.syntax.Expression;
import dev.jtblgen.loader.internal.baseline.syntax.Statement;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;

/** Writes the members of one class. */
final class ClassCompiler {
  private final ClassFile file;
  private final SourceClass symbol;

  private ClassCompiler(ClassFile file) {
    this.file = file;
    this.symbol = file.symbol();
  }

  static void compile(ClassFile file) {
    ClassCompiler compiler = new ClassCompiler(file);
    compiler.fields();
    compiler.methods();
    file.finish();
  }

  private void fields() {
    List<FieldSymbol> fields = symbol.fields();
    int constants = symbol.declaration().constants().size();
    boolean hasStatics = symbol.isEnum();
    for (int index = 0; index < fields.size(); index++) {
      FieldSymbol field = fields.get(index);
      int access = field.modifiers() | (index < constants ? Opcodes.ACC_ENUM : 0);
      file.field(access, field.name(), field.type());
      hasStatics |= field.isStatic();
    }
    for (ClassDeclaration.Field field : symbol.declaration().fields()) {
      Declined.unless(
          Modifier.isStatic(field.modifiers()) == (field.value() != null), "this initializer");
    }
    if (hasStatics) {
      initializer(fields.subList(constants, fields.size()));
    }
  }

  private void initializer(List<FieldSymbol> fields) {
    MethodWriter out = file.method(Opcodes.ACC_STATIC, "<clinit>", "()V", List.of());
    Scope scope = new Scope(file, /* isStatic= */ true);
    if (symbol.isEnum()) {
      EnumMembers members = new EnumMembers(file);
      members.declare();
      members.makeConstants(out, scope);
    }
    for (int index = 0; index < fields.size(); index++) {
      ClassDeclaration.Field written = symbol.declaration().fields().get(index);
      Expression value = written.value();
      if (value != null) {
        Type type = fields.get(index).type();
        // Java sets a constant before any code runs.
        Declined.unless(
            !(type instanceof Primitive) && !Types.is(type, String.class), "a constant field");
        out.line(written.line());
        Expressions.compile(value, type, scope).push(out);
        out.field(Opcodes.PUTSTATIC, symbol, fields.get(index));
      }
    }
    out.returnWith(Primitive.VOID);
    out.finish();
  }

  private void methods() {
    if (symbol.hasDefaultConstructor()) {
      method(symbol.constructors().get(0), List.of(), List.of());
    }
    List<ClassDeclaration.Method> written = symbol.declaration().methods();
    for (int index = 0; index < written.size(); index++) {
      MethodSymbol method = symbol.writtenMethods().get(index);
      List<Statement> body = written.get(index).body();
      if (body == null) {
        Declined.unless(symbol.isInterface(), "a method without a body");
        file.abstractMethod(method);
      } else {
        method(method, written.get(index).parameters(), body);
      }
      if (!method.name().equals(ClassDeclaration.CONSTRUCTOR)) {
        override(method);
      }
    }
  }

  private void method(
      MethodSymbol method, List<ClassDeclaration.Parameter> names, List<Statement> body) {
    Scope scope = new Scope(file, method.isStatic());
    boolean isConstructor = method.name().equals(ClassDeclaration.CONSTRUCTOR);
    List<Local> parameters = new ArrayList<>();
    if (isConstructor && symbol.isEnum()) {
      parameters.add(new Local(scope.typeOf(String.class)));
      parameters.add(new Local(Primitive.INT));
    }
    for (int index = 0; index < names.size(); index++) {
      parameters.add(
          scope.declare(names.get(index).name(), method.erasure().parameters().get(index)));
    }
    MethodWriter out =
        file.method(
            method.modifiers(), method.name(), EnumMembers.descriptorOf(method), parameters);
    List<Statement> rest = isConstructor ? callSuper(body, parameters, out, scope) : body;
    new Statements(out, method.erasure().result(), isConstructor).body(rest, scope);
    out.finish();
  }

  /** Returns the rest of the constructor's body. */
  private List<Statement> callSuper(
      List<Statement> body, List<Local> parameters, MethodWriter out, Scope scope) {
    out.loadThis();
    if (symbol.isEnum()) {
      EnumMembers.callSuper(parameters, out);
      return body;
    }
    Statement.SuperCall call =
        !body.isEmpty() && body.get(0) instanceof Statement.SuperCall first ? first : null;
    ClassSymbol parent = symbol.superclass();
    Arguments arguments =
        Arguments.bind(
            Calls.usable(parent.constructors(), /* isOnThis= */ true, scope),
            parent.type(),
            call == null ? List.of() : call.arguments(),
            scope.withoutThis());
    arguments.push(out);
    Calls.construct(arguments.method(), out);
    return call == null ? body : body.subList(1, body.size());
  }

  /**
   * Checks what a method overrides, since a description chooses some names. One with a narrower
   * result gets a bridge.
   */
  private void override(MethodSymbol method) {
    Set<String> descriptors = new HashSet<>(List.of(method.descriptor()));
    for (ClassSymbol ancestor : symbol.ancestry()) {
      if (ancestor == symbol) {
        continue;
      }
      for (MethodSymbol other : ancestor.passedOn(method.name())) {
        if (other.hasParametersOf(method)) {
          Declined.unless(mayOverride(method, other), "a clash with an inherited method");
          if (descriptors.add(other.descriptor())) {
            bridge(method, other);
          }
        }
      }
    }
  }

  private static boolean mayOverride(MethodSymbol method, MethodSymbol other) {
    Type result = method.erasure().result();
    int own = method.modifiers();
    return !method.isStatic()
        && !other.isStatic()
        && !Modifier.isFinal(other.modifiers())
        && (Modifier.isPublic(own)
            || (Modifier.isProtected(own) && !Modifier.isPublic(other.modifiers())))
        && (result instanceof Primitive
            ? result == other.erasure().result()
            : Types.isSubtype(result, other.erasure().result()));
  }

  private void bridge(MethodSymbol method, MethodSymbol overridden) {
    Declined.unless(!symbol.isInterface(), "a bridge in an interface");
    List<Local> parameters = Local.of(method.erasure().parameters());
    int access = method.modifiers() | Opcodes.ACC_BRIDGE | Opcodes.ACC_SYNTHETIC;
    MethodWriter out = file.method(access, method.name(), overridden.descriptor(), parameters);
    out.loadThis();
    for (Local parameter : parameters) {
      out.load(parameter);
    }
    out.call(Opcodes.INVOKEVIRTUAL, symbol.internalName(), method.name(), method.descriptor());
    out.returnWith(method.erasure().result());
    out.finish();
  }
}
