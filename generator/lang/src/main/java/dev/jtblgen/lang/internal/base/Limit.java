package dev.jtblgen.lang.internal.base;

import java.util.Locale;

/** The bounds that turn runaway input into an error. docs/language.md lists them. */
public enum Limit {
  NESTING(20_000, "levels of nesting"),
  RECURSION(20_000, "class instances inside one another"),
  INCLUDE_DEPTH(1_000, "includes inside one another"),
  INCLUDES(100_000, "includes"),
  SOURCE_BYTES(256 << 20, "bytes of source text"),
  BITS_WIDTH(1 << 20, "bits in one value"),
  LIST_LENGTH(1 << 22, "elements in one list or range"),
  STRING_LENGTH(1 << 26, "bytes in one string"),
  VALUE_SIZE(1 << 25, "parts in one value"),
  SUPERCLASSES(100_000, "superclasses of one record"),
  RECORDS(1 << 20, "records"),
  STEPS(50_000_000, "evaluation steps, plus " + Limit.STEPS_PER_BYTE + " for each byte of source"),
  ERRORS(1_000, "errors");

  /** The work allowed grows with the input, so that no legitimate description reaches the limit. */
  public static final int STEPS_PER_BYTE = 40;

  public final int most;
  private final String what;

  Limit(int most, String what) {
    this.most = most;
    this.what = what;
  }

  /** Throws {@link Exceeded} if {@code amount}, read as unsigned, is too much. */
  public void check(long amount) {
    if (amount > most || amount < 0) {
      throw new Exceeded(this);
    }
  }

  public Exceeded exceededAt(long at) {
    return new Exceeded(this).locate(at);
  }

  public String message() {
    return String.format(Locale.ROOT, "this needs more than the limit of %,d %s", most, what);
  }

  /** Ends the load. Whoever catches it knows the place. */
  public static final class Exceeded extends RuntimeException {
    private static final long serialVersionUID = 1;

    public final Limit limit;

    /** The innermost place known so far. */
    public long at = Place.NONE;

    Exceeded(Limit limit) {
      super(null, null, false, false);
      this.limit = limit;
    }

    /** Gives this a place, unless it has one. */
    public Exceeded locate(long place) {
      at = at == Place.NONE ? place : at;
      return this;
    }
  }
}
