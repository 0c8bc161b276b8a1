package dev.jtblgen.lang.internal.term;

import org.jspecify.annotations.Nullable;

/** A known string, with one character for each byte. */
public final class StringTerm extends Term {
  public static final StringTerm EMPTY = of("");

  public final String bytes;
  public final boolean isCode;

  public StringTerm(String bytes, boolean isCode) {
    super(Shape.of(0, 0, 1 + bytes.length() / 16));
    this.bytes = bytes;
    this.isCode = isCode;
  }

  public static StringTerm of(String bytes) {
    return new StringTerm(bytes, false);
  }

  @Override
  public Type type() {
    return Type.STRING;
  }

  @Override
  public boolean equals(@Nullable Object object) {
    return object instanceof StringTerm other
        && isCode == other.isCode
        && bytes.equals(other.bytes);
  }

  @Override
  public int hashCode() {
    return bytes.hashCode();
  }
}
