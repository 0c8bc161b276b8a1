package dev.jtblgen.ir.link;

import dev.jtblgen.ir.Constant;
import org.jspecify.annotations.Nullable;

/** Looks through the casts and offsets of a constant address. */
final class Addresses {
  private Addresses() {}

  static @Nullable Constant base(@Nullable Constant address) {
    Constant base = address;
    while (base instanceof Constant.Expression expression) {
      base = expression.operands().get(0);
    }
    return base;
  }
}
