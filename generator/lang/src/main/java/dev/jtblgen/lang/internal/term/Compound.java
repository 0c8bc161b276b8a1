package dev.jtblgen.lang.internal.term;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A term that is made of other terms. */
public abstract sealed class Compound extends Term
    permits BitsTerm, ListTerm, DagTerm, Operation, FieldOf, ClassCall {
  /** Shared between terms; never written to. */
  public final Term[] parts;

  /**
   * The pass that last rewrote this term, so that a pass does a shared term once. Only unfinished
   * terms are ever marked, and only by the thread of their own load.
   */
  public int rewrittenBy;

  /** What that pass made of it. */
  public @Nullable Term rewritten;

  /** The flags of every term that the pass visited here, including those that folding dropped. */
  public byte visitedFlags;

  private int hash;

  Compound(long shape, Term[] parts) {
    super(shape);
    this.parts = parts;
  }

  /** Whether all but the parts is the same. The other term is of the same class. */
  abstract boolean hasSameHead(Compound other);

  abstract int headHash();

  @Override
  public final boolean equals(@Nullable Object object) {
    return this == object
        || (object instanceof Compound other
            && getClass() == other.getClass()
            && hashCode() == other.hashCode()
            && hasSameHead(other)
            && Arrays.equals(parts, other.parts));
  }

  @Override
  public final int hashCode() {
    int result = hash;
    if (result == 0) {
      result = headHash();
      for (Term part : parts) {
        result = Integer.rotateLeft(result * 0x9E3779B9, 13) + part.hashCode();
      }
      hash = result;
    }
    return result;
  }
}
