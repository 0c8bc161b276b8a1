package dev.jtblgen.ir;

import java.util.Set;

/** The callee of a call to inline assembly; the call holds the signature. */
public record InlineAsm(String text, String constraints, Set<Option> options) implements Value {
  /** The keywords that may follow {@code asm}, in their order. */
  public enum Option {
    SIDEEFFECT,
    ALIGNSTACK,
    INTELDIALECT,
    UNWIND
  }

  public InlineAsm {
    options = Set.copyOf(options);
  }

  /** Whether it must run even if its results are not used. */
  public boolean hasSideEffects() {
    return options.contains(Option.SIDEEFFECT);
  }

  @Override
  public Type type() {
    return Type.PTR;
  }
}
