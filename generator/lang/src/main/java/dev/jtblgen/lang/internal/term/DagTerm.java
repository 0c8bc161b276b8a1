package dev.jtblgen.lang.internal.term;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A dag. Part 0 is the operator, and the others are the arguments. */
public final class DagTerm extends Compound {
  /** The name of each part. Shared between terms; never written to. */
  public final @Nullable String[] names;

  public DagTerm(Term[] parts, @Nullable String[] names) {
    super(Shape.around(0, parts), parts);
    this.names = names;
  }

  public Term operator() {
    return parts[0];
  }

  public int argumentCount() {
    return parts.length - 1;
  }

  @Override
  public Type type() {
    return Type.DAG;
  }

  @Override
  boolean hasSameHead(Compound other) {
    return Arrays.equals(names, ((DagTerm) other).names);
  }

  @Override
  int headHash() {
    return Arrays.hashCode(names);
  }
}
