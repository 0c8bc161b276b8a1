package dev.jtblgen.iss.internal.interpret;

import dev.jtblgen.iss.internal.memory.Memory;
import org.jspecify.annotations.Nullable;

/** The state of the processor. */
public final class Core {
  public final Memory memory;

  /** By the number of each cell, zero-extended. */
  public final long[] cells;

  /** Is set before the first instruction runs. */
  public @Nullable Environment environment;

  public long pc;
  public long instructions;
  public long cycles;

  /** Whether the instruction at {@link #pc} is in the delay slot of a jump that was taken. */
  public boolean isInDelaySlot;

  public long afterDelaySlot;

  // What the instruction that ran last asked for.
  public boolean jumps;
  public long target;
  public boolean skips;

  /** Starts with zeros. */
  public Core(Memory memory, int cellCount) {
    this.memory = memory;
    this.cells = new long[cellCount];
  }
}
