package dev.jtblgen.lang.internal.term;

import java.util.Arrays;

/** {@code Class<arguments>} as a value. The parts are the arguments as written. */
public final class ClassCall extends Compound {
  public final Entity target;

  /** For each argument, the index of its parameter, or the complement of that if it was named. */
  public final int[] positions;

  public final long at;

  public ClassCall(Entity target, int[] positions, Term[] arguments, long at, int extraFlags) {
    super(Shape.around(OPEN | extraFlags, arguments), arguments);
    this.target = target;
    this.positions = positions;
    this.at = at;
  }

  @Override
  public Type type() {
    return target.template().instanceType;
  }

  @Override
  boolean hasSameHead(Compound other) {
    return other instanceof ClassCall call
        && target == call.target
        && Arrays.equals(positions, call.positions);
  }

  @Override
  int headHash() {
    return target.name.hashCode();
  }
}
