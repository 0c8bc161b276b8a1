package dev.jtblgen.lang.internal.term;

import dev.jtblgen.lang.internal.text.ByteStrings;

/**
 * A value, or an expression that has been evaluated as far as it can be.
 *
 * <p>Each term says in its {@link #flags} what it still waits for, and a term's flags include those
 * of its parts. A pass that supplies one kind of thing therefore skips, with one test, everything
 * that does not wait for it, and never enters a finished value. Terms are immutable and shared.
 */
public abstract sealed class Term
    permits UnsetTerm, BitTerm, IntTerm, StringTerm, DefTerm, Variable, BitOf, Compound {
  /** Mentions a template argument or {@code NAME}. */
  public static final int ARGUMENT = 1;

  /** Mentions the variable of a loop or of an operator such as {@code !foreach}. */
  public static final int ITERATOR = 2;

  /** Mentions a field of the record that holds it, or that record's generated name. */
  public static final int FIELD = 4;

  /** Depends on which defs exist, and is decided when its record is finished. */
  public static final int LATE = 8;

  /** Can be simplified by any pass. */
  public static final int REDUCIBLE = 16;

  /** Is not a value yet. */
  public static final int OPEN = 32;

  /** Stands in for something whose error has been reported, and must cause no other. */
  public static final int POISONED = 64;

  public final byte flags;

  /** The height of the tree. */
  public final char depth;

  /** About how many nodes printing visits; sharing can make this far more than the memory used. */
  public final int size;

  /** Takes the three properties as packed by {@link Shape}. */
  Term(long shape) {
    this.flags = (byte) Shape.flags(shape);
    this.depth = (char) Shape.depth(shape);
    this.size = Shape.size(shape);
  }

  public abstract Type type();

  public final boolean has(int anyFlag) {
    return (flags & anyFlag) != 0;
  }

  /** TableGen syntax, as bytes. */
  @Override
  public final String toString() {
    TextSink sink = new TextSink();
    new TermPrinter(sink).print(this);
    return sink.toString();
  }

  /** A short text for a message. */
  public final String describe() {
    if (size > 100_000) {
      return "a large " + type();
    }
    String text = ByteStrings.decode(toString());
    return text.length() <= 100 ? text : text.substring(0, 97) + "...";
  }
}
