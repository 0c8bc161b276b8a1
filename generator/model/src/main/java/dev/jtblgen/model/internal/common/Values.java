package dev.jtblgen.model.internal.common;

import dev.jtblgen.lang.Value;
import java.util.OptionalLong;

/** Questions that several readers ask of the value of a field. */
public final class Values {
  private Values() {}

  /** The number that an {@code int}, a {@code bit} or fully known {@code bits} stand for. */
  public static OptionalLong number(Value value) {
    if (value instanceof Value.Int integer) {
      return OptionalLong.of(integer.value());
    }
    if (value instanceof Value.Bit bit) {
      return OptionalLong.of(bit.isSet() ? 1 : 0);
    }
    return value instanceof Value.Bits bits ? bits.toLong() : OptionalLong.empty();
  }

  /** The lowest 64 bits as a number, in which a bit that is not known counts as 0. */
  public static long knownOnes(Value.Bits bits) {
    long ones = 0;
    for (int index = 0; index < Math.min(bits.width(), Long.SIZE); index++) {
      if (bits.bits().get(index) instanceof Value.Bit bit && bit.isSet()) {
        ones |= 1L << index;
      }
    }
    return ones;
  }

  /** Whether a pattern has {@code null_frag} in it, and so matches nothing. */
  public static boolean usesNullFrag(Value tree) {
    return tree instanceof Value.Dag dag
        ? usesNullFrag(dag.operator())
            || dag.arguments().stream().anyMatch(it -> usesNullFrag(it.value()))
        : tree instanceof Value.Def def && def.definition().name().equals("null_frag");
  }
}
