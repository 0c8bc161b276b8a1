package dev.jtblgen.mc.instruction;

import dev.jtblgen.mc.ValueType;

/**
 * One access to memory that a {@link MachineInstruction} makes. The selector attaches {@code
 * MemoryUse}s, which also have the address space and the ordering.
 */
public interface MemoryOperand {
  /** What an access does. */
  enum Kind {
    LOAD,
    STORE,
    /** An atomic operation, which both reads and writes. */
    UPDATE
  }

  /** What the access does. */
  Kind kind();

  /** The type in memory. */
  ValueType type();

  /** What the address is known to be a multiple of. */
  long alignment();

  /** Whether the access may not be dropped, repeated or served from a cache. */
  boolean isVolatile();
}
