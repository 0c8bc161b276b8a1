package dev.jtblgen.lang.index;

import dev.jtblgen.lang.source.Comments;
import dev.jtblgen.lang.source.Span;
import java.util.List;
import java.util.Optional;

/** Something that a name can stand for. Two of one index are equal if they are the same thing. */
public interface Declaration {
  /** What is declared. */
  enum Kind {
    /** A class. */
    CLASS,
    /** A multiclass. */
    MULTICLASS,
    /** A {@code def} statement. */
    DEF,
    /** A {@code defm} statement. */
    DEFM,
    /** A def whose name no statement spells, because a {@code defm} or a paste made the name. */
    COMPOSED_DEF,
    /** A field. A redeclaration is a declaration of its own. */
    FIELD,
    /** A template argument. */
    TEMPLATE_ARGUMENT,
    /** A {@code defvar}. */
    DEFVAR,
    /** A {@code defset}. */
    DEFSET,
    /** A {@code deftype}. */
    DEFTYPE,
    /** The variable of a {@code foreach} statement. */
    LOOP_VARIABLE,
    /** The variable of an operator such as {@code !foreach}. */
    OPERATOR_VARIABLE,
    /** A macro of the preprocessor. */
    MACRO
  }

  /** What is declared. */
  Kind kind();

  /** The name: empty if there is none, and the expression's text if {@link #isComputed()}. */
  String name();

  /** Whether this is a def or defm whose name is an expression, such as {@code R#i}. */
  boolean isComputed();

  /**
   * The name in the text, or the keyword if there is no name. A composed def has the span of the
   * first of its {@link #makers}.
   */
  Span span();

  /** The class, multiclass or def in which this stands. */
  Optional<Declaration> owner();

  /** The template arguments of a class or multiclass. */
  List<Declaration> parameters();

  /** The type, or the parents of a record; empty if there is none or an error hid it. */
  String type();

  /** The expression of a field, defvar or loop, or the default of a template argument. */
  Optional<Span> value();

  /** The comment above the declaration or after it, as {@link Comments} gives it; or empty. */
  String comment();

  /**
   * The fields of a class or def, inherited ones included; those of the defs of a defm or
   * multiclass; and for anything else, those that may follow its name and a dot.
   */
  List<Declaration> fields();

  /**
   * The head of the declaration as it is written, such as {@code class Reg<int number> : Named}.
   */
  String signature();

  /**
   * For a composed def, the defm statements that made it, the outermost first, and then the def.
   */
  List<Declaration> makers();
}
