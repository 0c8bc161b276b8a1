package dev.jtblgen.codegen.spi;

import static dev.jtblgen.mc.select.Synchronization.FULL;
import static dev.jtblgen.mc.select.Synchronization.NONE;

import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.mc.select.Synchronization;

/**
 * How a target orders one atomic instruction: a fence, the access, and a fence. A fence that is
 * {@link Synchronization#NONE} is left out. The instruction {@code fence} has only the first.
 */
public record AtomicSequence(
    Synchronization before, Synchronization access, Synchronization after) {
  /** No fence, and the target's plainest access. */
  public static final AtomicSequence PLAIN = new AtomicSequence(NONE, NONE, NONE);

  /** For a target that has one kind of fence, and no access that orders anything. */
  public static AtomicSequence withFences(Instruction atomic, Synchronization asked) {
    Synchronization.Ordering ordering = asked.ordering();
    return new AtomicSequence(
        ordering.releases() || atomic.is(Opcode.FENCE) ? FULL : NONE,
        NONE,
        ordering.acquires() ? FULL : NONE);
  }
}
