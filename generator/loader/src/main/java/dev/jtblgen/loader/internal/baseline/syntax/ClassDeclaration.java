package dev.jtblgen.loader.internal.baseline.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A class, an interface or an enum as it is written. Modifiers are those of reflection. */
public record ClassDeclaration(
    Kind kind,
    int modifiers,
    String name,
    @Nullable TypeName superclass,
    List<TypeName> interfaces,
    List<Constant> constants,
    List<Field> fields,
    List<Method> methods,
    List<ClassDeclaration> classes) {
  /** The name of every constructor. */
  public static final String CONSTRUCTOR = "<init>";

  /** The keyword that declares it. */
  public enum Kind {
    CLASS,
    INTERFACE,
    ENUM
  }

  /** A constant of an enum. */
  public record Constant(String name, List<Expression> arguments, int line) {}

  /** A field, and its initializer if it has one. */
  public record Field(
      int modifiers, TypeName type, String name, @Nullable Expression value, int line) {}

  /** A method or a constructor. An abstract method has no body. */
  public record Method(
      int modifiers,
      TypeName result,
      String name,
      List<Parameter> parameters,
      @Nullable List<Statement> body) {}

  /** A parameter of a method. */
  public record Parameter(TypeName type, String name) {}
}
