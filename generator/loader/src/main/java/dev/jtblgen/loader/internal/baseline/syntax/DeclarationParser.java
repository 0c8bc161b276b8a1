package dev.jtblgen.loader.internal.baseline.syntax;

import dev.jtblgen.loader.internal.baseline.syntax.ClassDeclaration.Constant;
import dev.jtblgen.loader.internal.baseline.syntax.ClassDeclaration.Field;
import dev.jtblgen.loader.internal.baseline.syntax.ClassDeclaration.Kind;
import dev.jtblgen.loader.internal.baseline.syntax.ClassDeclaration.Method;
import dev.jtblgen.loader.internal.baseline.syntax.ClassDeclaration.Parameter;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads a file's imports, its class and the members of that. */
final class DeclarationParser {
  private static final TypeName VOID = new TypeName(List.of("void"), List.of());

  private static final Map<String, Kind> KINDS =
      Map.of("class", Kind.CLASS, "interface", Kind.INTERFACE, "enum", Kind.ENUM);

  private static final Map<String, Integer> MODIFIERS =
      Map.of(
          "public", Modifier.PUBLIC,
          "protected", Modifier.PROTECTED,
          "private", Modifier.PRIVATE,
          "static", Modifier.STATIC,
          "final", Modifier.FINAL,
          "default", 0);

  private final Tokens tokens;
  private final ExpressionParser expressions;
  private final StatementParser statements;

  DeclarationParser(Tokens tokens) {
    this.tokens = tokens;
    this.expressions = new ExpressionParser(tokens);
    this.statements = new StatementParser(tokens, expressions);
  }

  CompilationUnit unit() {
    tokens.expect("package");
    List<String> packageName = tokens.dottedName();
    tokens.expect(";");
    Map<String, List<String>> imports = new HashMap<>();
    Map<String, List<String>> staticImports = new HashMap<>();
    while (tokens.accept("import")) {
      boolean isStatic = tokens.accept("static");
      List<String> parts = tokens.dottedName();
      tokens.expect(";");
      int last = parts.size() - 1;
      List<String> earlier =
          isStatic
              ? staticImports.put(parts.get(last), parts.subList(0, last))
              : imports.put(parts.get(last), parts);
      Declined.unless(earlier == null, "two imports of one name");
    }
    ClassDeclaration declaration = classDeclaration(modifiers());
    Declined.unless(tokens.peek(0).kind() == Token.Kind.END, "a second class");
    return new CompilationUnit(packageName, imports, staticImports, declaration);
  }

  private int modifiers() {
    if (tokens.accept("@")) {
      Declined.unless(tokens.name().equals("Override"), "an annotation");
    }
    int modifiers = 0;
    while (MODIFIERS.containsKey(tokens.symbol(0))) {
      modifiers |= MODIFIERS.getOrDefault(tokens.next().text(), 0);
    }
    return modifiers;
  }

  private ClassDeclaration classDeclaration(int modifiers) {
    Kind kind = KINDS.get(tokens.symbol(0));
    if (kind == null) {
      throw tokens.unexpected();
    }
    tokens.next();
    String name = tokens.name();
    TypeName superclass = kind == Kind.CLASS && tokens.accept("extends") ? tokens.type() : null;
    List<TypeName> interfaces = new ArrayList<>();
    if (tokens.accept(kind == Kind.INTERFACE ? "extends" : "implements")) {
      do {
        interfaces.add(tokens.type());
      } while (tokens.accept(","));
    }
    tokens.expect("{");
    List<Constant> constants = kind == Kind.ENUM ? constants() : List.of();
    List<Field> fields = new ArrayList<>();
    List<Method> methods = new ArrayList<>();
    List<ClassDeclaration> classes = new ArrayList<>();
    while (!tokens.accept("}")) {
      int flags = modifiers() | (kind == Kind.INTERFACE ? Modifier.PUBLIC : 0);
      if (KINDS.containsKey(tokens.symbol(0))) {
        classes.add(classDeclaration(flags));
      } else if (tokens.symbol(1).equals("(")) {
        Declined.unless(tokens.name().equals(name), "a method without a result");
        int access = kind == Kind.ENUM ? Modifier.PRIVATE : flags;
        methods.add(method(access, VOID, ClassDeclaration.CONSTRUCTOR));
      } else {
        TypeName type = tokens.type();
        if (tokens.symbol(1).equals("(")) {
          methods.add(method(flags, type, tokens.name()));
        } else {
          fields.add(field(flags, type));
        }
      }
    }
    return new ClassDeclaration(
        kind, modifiers, name, superclass, interfaces, constants, fields, methods, classes);
  }

  private List<Constant> constants() {
    List<Constant> constants = new ArrayList<>();
    while (tokens.isName(0)) {
      Token name = tokens.next();
      List<Expression> arguments =
          tokens.symbol(0).equals("(") ? expressions.arguments() : List.of();
      constants.add(new Constant(name.text(), arguments, name.line()));
      if (!tokens.accept(",")) {
        break;
      }
    }
    if (!tokens.symbol(0).equals("}")) {
      tokens.expect(";");
    }
    return constants;
  }

  private Field field(int modifiers, TypeName type) {
    int line = tokens.peek(0).line();
    String name = tokens.name();
    Expression value = tokens.accept("=") ? expressions.expression() : null;
    tokens.expect(";");
    return new Field(modifiers, type, name, value, line);
  }

  private Method method(int modifiers, TypeName result, String name) {
    List<Parameter> parameters = new ArrayList<>();
    tokens.expect("(");
    if (!tokens.accept(")")) {
      do {
        parameters.add(new Parameter(tokens.type(), tokens.name()));
      } while (tokens.accept(","));
      tokens.expect(")");
    }
    return tokens.accept(";")
        ? new Method(modifiers | Modifier.ABSTRACT, result, name, parameters, null)
        : new Method(modifiers, result, name, parameters, statements.block());
  }
}
