package dev.jtblgen.mc.internal.encode;

import dev.jtblgen.mc.instruction.Relocation;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * The value of an expression.
 *
 * @param addresses how many labels were added, less those subtracted: 0 for a plain number
 * @param isKnown false if it depends on a symbol that is not defined, or that a linker places
 * @param deferred in an object, what the linker must compute; otherwise null
 */
public record Value(
    long number, int addresses, boolean isKnown, @Nullable RelocatableValue deferred) {
  public static final Value UNKNOWN = new Value(0, 0, false, null);

  public static Value of(long number) {
    return known(number, 0);
  }

  public static Value address(long address) {
    return known(address, 1);
  }

  public static Value known(long number, int addresses) {
    return new Value(number, addresses, true, null);
  }

  public static Value of(RelocatableValue deferred) {
    return new Value(0, deferred.isAddress() ? 1 : 0, false, deferred);
  }

  public Value plus(long constant) {
    if (deferred != null) {
      return of(deferred.plus(constant));
    }
    return isKnown ? known(number + constant, addresses) : this;
  }

  /** The same value, which the assembler will not compute even if it could. */
  public Value leftToLinker() {
    return deferred == null ? this : of(deferred.near(false));
  }

  /**
   * Applies a relocation for an instruction at {@code start}. A PC-relative relocation takes a
   * plain number as the distance itself.
   */
  public Value part(Relocation relocation, long start) {
    if (relocation.pooledBytes() > 0) {
      throw new OperandMismatch(-1, "stands for steps that need a literal pool; write the steps");
    }
    boolean isDistance = relocation.isRelative() && addresses != 0;
    if (deferred != null) {
      OptionalLong near = deferred.nearOffset();
      return isDistance && near.isPresent()
          ? address(near.getAsLong()).part(relocation, start)
          : of((isDistance ? deferred.from(start) : deferred).then(new Part.Named(relocation)));
    }
    return isKnown
        ? of(relocation.value().applyAsLong(isDistance ? number - start : number))
        : this;
  }
}
