package dev.jtblgen.mc.internal.assemble;

import dev.jtblgen.mc.internal.encode.RelocatableValue;
import dev.jtblgen.mc.internal.encode.Value;

/** Computes how many bytes a fill has where it is now. */
final class FillSizes {
  /** More than any section may have, and too few to overflow a sum. */
  private static final long HUGE = 1L << 40;

  private FillSizes() {}

  static long of(Item.Fill fill, Section section, Evaluator evaluator) {
    Value amount = evaluator.evaluate(fill.amount);
    amount = fill.kind == Item.Fill.Kind.OFFSET ? Evaluator.asTarget(fill.amount, amount) : amount;
    RelocatableValue deferred = amount.deferred();
    if (deferred != null && fill.kind == Item.Fill.Kind.OFFSET && deferred.isAddress()) {
      if (!(deferred.added() instanceof Symbol label) || label.section != section) {
        throw new SourceError(fill.start, fill.start, "this place is in another section");
      }
      amount = Value.address(label.address + deferred.addend());
    }
    long size =
        switch (fill.kind) {
          case COUNT ->
              amount.number() < 0
                  ? amount.number()
                  : Math.min(amount.number(), HUGE) * fill.copyBytes;
          case ALIGNMENT -> -fill.address & (amount.number() - 1);
          case OFFSET ->
              amount.number() + (amount.addresses() == 0 ? section.address : 0) - fill.address;
        };
    String fault = "";
    if (!amount.isKnown()) {
      fault =
          deferred == null
              ? "this size depends on a symbol that is undefined"
              : "this size depends on an address that only the linker knows";
    } else if (size < 0) {
      fault =
          fill.kind == Item.Fill.Kind.OFFSET
              ? "this place is " + -size + " bytes back"
              : "a size cannot be " + size;
    }
    if (!fault.isEmpty()) {
      throw new SourceError(fill.start, fill.start, fault);
    }
    return size > fill.most ? 0 : Math.min(size, HUGE);
  }
}
