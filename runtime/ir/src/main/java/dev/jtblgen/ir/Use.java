package dev.jtblgen.ir;

import org.jspecify.annotations.Nullable;

/** One operand of one instruction. */
public final class Use {
  private final Instruction user;
  private final int index;
  private Value value;
  @Nullable Use previous;
  @Nullable Use next;

  Use(Instruction user, int index, Value value) {
    this.user = user;
    this.index = index;
    this.value = value;
    link();
  }

  /** The instruction that has this operand. */
  public Instruction user() {
    return user;
  }

  /** Which operand of the user this is. */
  public int index() {
    return index;
  }

  public Value value() {
    return value;
  }

  /** Makes the user take another value here. */
  public void set(Value replacement) {
    unlink();
    value = replacement;
    link();
  }

  private void link() {
    if (value instanceof Definition definition) {
      definition.addUse(this);
    }
    if (mayHoldGlobal(value)) {
      user.noteReference();
    }
  }

  private static boolean mayHoldGlobal(Value value) {
    return value instanceof Global
        || value instanceof Constant.Aggregate
        || value instanceof Constant.Expression
        || value instanceof Constant.BlockAddress
        || value instanceof Metadata.Operand;
  }

  void unlink() {
    if (value instanceof Definition definition) {
      definition.removeUse(this);
    }
  }
}
