package dev.jtblgen.lang.internal.syntax;

import dev.jtblgen.lang.internal.base.Operator;
import dev.jtblgen.lang.internal.base.Place;
import dev.jtblgen.lang.internal.base.Symbol;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The syntax of a value. */
public sealed interface Expression {
  /** The {@link Place} of the whole expression. */
  long at();

  /** A decimal or hexadecimal number, {@code true} or {@code false}. */
  record Numeral(long at, long value) implements Expression {}

  /** {@code 0b101}, whose digits count as its width. */
  record Binary(long at, long value, int width) implements Expression {}

  record Text(long at, String bytes, boolean isCode) implements Expression {
    /** Whether this is written as its value between two quotes. */
    public boolean isPlain() {
      return Place.end(at) - Place.start(at) == bytes.length() + 2;
    }

    /** The place between the quotes of a plain string. */
    public long contentAt() {
      return Place.of(Place.start(at) + 1, Place.end(at) - 1);
    }
  }

  record Unset(long at) implements Expression {}

  record Name(long at, Symbol symbol) implements Expression {}

  /** {@code Class<arguments>}; also a parent in a class, def, defm or multiclass. */
  record Instance(long at, Name name, List<Argument> arguments) implements Expression {}

  record BitSequence(long at, List<Expression> parts) implements Expression {}

  record ListOf(long at, List<Expression> elements, @Nullable TypeName elementType)
      implements Expression {}

  /** The first part is the operator. */
  record Dag(long at, List<DagPart> parts) implements Expression {}

  /**
   * For {@code !cond}, the operands are tests and values in turn. For {@code !switch} they are the
   * key, cases and values in turn, and the default.
   */
  record Bang(long at, Operator operator, @Nullable TypeName type, List<Expression> operands)
      implements Expression {}

  record BitSlice(long at, Expression base, List<Range> ranges) implements Expression {}

  record Subscript(long at, Expression base, List<Range> ranges, boolean endsInComma)
      implements Expression {}

  record Member(long at, Expression base, Name field) implements Expression {}

  record Paste(long at, Expression left, @Nullable Expression right) implements Expression {}

  /** A template argument, with its name if it is given as {@code name = value}. */
  record Argument(@Nullable Expression name, Expression value) {}

  record DagPart(Expression value, @Nullable String name) {}

  /** One index, or the indices from {@code first} to {@code last}. */
  record Range(Expression first, @Nullable Expression last) {}
}
