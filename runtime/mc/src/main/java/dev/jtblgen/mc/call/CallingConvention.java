package dev.jtblgen.mc.call;

/** A {@code CallingConv} record. Implementations are generated. */
public interface CallingConvention {
  /** Places the current argument of {@code call}, or returns false if no action applies. */
  boolean assign(CallState call);
}
