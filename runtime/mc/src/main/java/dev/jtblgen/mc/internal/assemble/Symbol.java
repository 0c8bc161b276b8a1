package dev.jtblgen.mc.internal.assemble;

import dev.jtblgen.mc.internal.encode.RelocatableValue;
import dev.jtblgen.mc.internal.encode.Value;
import dev.jtblgen.mc.object.ElfSymbol;
import org.jspecify.annotations.Nullable;

/** A label or a variable. A variable that is set again becomes a new symbol. */
final class Symbol implements RelocatableValue.Anchor {
  /** The argument of {@code .size}, and where it is in the source. */
  record Size(Expression bytes, int start, int end) {}

  final String name;
  boolean isLabel;

  /** Whether {@code .globl} or {@code .extern} names it. */
  boolean isDeclared;

  boolean isGlobal;
  boolean isWeak;
  boolean isLocal;

  /** Such as {@link ElfSymbol#FUNCTION}. */
  int type = ElfSymbol.NO_TYPE;

  int visibility;
  @Nullable Size size;

  /** In an object, the alignment of a common symbol; otherwise 0. */
  long commonAlignment;

  long address;

  /** For a label, the section that it is in. In an object, an exported alias has one too. */
  @Nullable Section section;

  @Nullable Expression definition;

  /** For the label of an entry in a pool, what the entry holds. */
  LiteralPools.@Nullable Literal literal;

  /** For a label, the instruction that it stands before. */
  Item.@Nullable Instruction instruction;

  /** A variable's cached value, which is valid for the layout version {@link #rememberedIn}. */
  @Nullable Value remembered;

  long rememberedIn;
  boolean isBeingEvaluated;

  Symbol(String name) {
    this.name = name;
  }

  /** The symbol that a variable becomes when it is set again. It takes over the binding. */
  Symbol successor() {
    Symbol next = new Symbol(name);
    next.isDeclared = isDeclared;
    next.isGlobal = isGlobal;
    next.isWeak = isWeak;
    next.type = type;
    next.visibility = visibility;
    isGlobal = false;
    isWeak = false;
    return next;
  }

  @Override
  public long offset() {
    return address;
  }

  boolean isDefined() {
    return isLabel || definition != null;
  }

  boolean isFunction() {
    return type == ElfSymbol.FUNCTION;
  }

  boolean isExported() {
    return isGlobal || isWeak;
  }

  /** Whether a definition in another object or library may take this one's place. */
  boolean isPreemptible() {
    return isWeak || (isGlobal && visibility == 0);
  }
}
