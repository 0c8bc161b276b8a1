package dev.jtblgen.lang.internal.syntax;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.internal.base.PoisonedNames;
import dev.jtblgen.lang.internal.base.Symbol;
import dev.jtblgen.lang.internal.syntax.Expression.Instance;
import dev.jtblgen.lang.internal.syntax.Expression.Name;
import dev.jtblgen.lang.internal.syntax.Expression.Range;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The syntax of a statement, or of an item in a record's body. */
public sealed interface Statement {
  /** The place that stands for the statement in messages: its name, or else its keyword. */
  long at();

  /** The statements or items inside this one; an {@link If} has two lists of its own instead. */
  default List<Statement> body() {
    return List.of();
  }

  /**
   * A problem of syntax. It is part of the tree so that all errors come out in source order.
   *
   * @param diagnostic null if the problem follows from one already reported
   * @param lostNames the names that the skipped text may have defined
   */
  record Problem(long at, @Nullable Diagnostic diagnostic, PoisonedNames lostNames)
      implements Statement {}

  record ClassDefinition(
      long at,
      Symbol name,
      List<ParameterDeclaration> parameters,
      List<Instance> parents,
      List<Statement> body)
      implements Statement {}

  record Def(
      long at,
      long keywordAt,
      @Nullable Expression name,
      List<Instance> parents,
      List<Statement> body)
      implements Statement {}

  record MulticlassDefinition(
      long at,
      Symbol name,
      List<ParameterDeclaration> parameters,
      List<Instance> parents,
      List<Statement> body)
      implements Statement {}

  record Defm(long at, @Nullable Expression name, List<Instance> parents) implements Statement {}

  record Defset(long at, Symbol name, TypeName type, List<Statement> body) implements Statement {}

  record Deftype(long at, Symbol name, TypeName type) implements Statement {}

  record Defvar(long at, Symbol name, Expression value) implements Statement {}

  /** A single range that has no last index and no braces may also be a list. */
  record Foreach(
      long at, Name variable, List<Range> ranges, boolean hasBraces, List<Statement> body)
      implements Statement {}

  record If(long at, Expression condition, List<Statement> then, List<Statement> otherwise)
      implements Statement {}

  record LetIn(long at, List<Let> lets, boolean hasBraces, List<Statement> body)
      implements Statement {}

  record Assert(long at, Expression condition, Expression message) implements Statement {}

  record Dump(long at, Expression message) implements Statement {}

  /** {@code let name{bits} = value}, in a body or as one binding of a {@link LetIn}. */
  record Let(long at, Symbol name, Mode mode, List<Range> bits, Expression value)
      implements Statement {
    /** What becomes of the value that the field has so far. */
    public enum Mode {
      REPLACE,
      APPEND,
      PREPEND;

      /** The word that follows {@code let}. */
      public String word() {
        return this == REPLACE ? "" : name().toLowerCase(Locale.ROOT);
      }
    }
  }

  record FieldDeclaration(
      long at, Symbol name, TypeName type, boolean hasFieldKeyword, @Nullable Expression value)
      implements Statement {}

  record ParameterDeclaration(long at, Symbol name, TypeName type, @Nullable Expression fallback) {}
}
