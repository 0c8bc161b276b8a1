package dev.jtblgen.mc.internal.assemble;

import dev.jtblgen.mc.internal.encode.Value;
import org.jspecify.annotations.Nullable;

/** A label or a variable. A variable that is set again becomes a new symbol. */
final class Symbol {
  final String name;
  boolean isLabel;
  boolean isDeclared;
  boolean isWeak;
  boolean isLocal;
  boolean isFunction;
  long address;

  /** For a label, the section that it is in. */
  @Nullable Section section;

  @Nullable Expression definition;

  /** For the label of an entry in a pool, what the entry holds. */
  Pools.@Nullable Literal literal;

  /** For a label, the instruction that it stands before. */
  Item.@Nullable Instruction instruction;

  /** A variable's value, and the version of the layout in which it had that. */
  @Nullable Value remembered;

  long rememberedIn;
  boolean isBeingEvaluated;

  Symbol(String name) {
    this.name = name;
  }

  boolean isDefined() {
    return isLabel || definition != null;
  }
}
